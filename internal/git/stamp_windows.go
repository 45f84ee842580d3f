package git

// stampOf returns the zero stamp, since git keeps a file's creation time in place of its ctime on Windows.
func stampOf(string) stamp { return stamp{} }
