package commandfiles

// File is a path that a reviewer runs, imports or names. There need be no file at one that it only names.
type File struct {
	// Name is the path from the checkout's root, or for a file outside it, the name by which it was found.
	Name, Path string
	IsProgram  bool
	// IsRelative is set if it is only named from the directory that the reviewer starts in.
	// IsBesideScript is set if a script may mean the file beside itself.
	IsRelative, IsBesideScript bool
	// MayBeReviewed is set for one of the project's that may be its work or the reviewer's output, and no instruction:
	// a script only lists its directory, mentions it or writes it.
	MayBeReviewed bool
	// isOutputDir is set for a directory that stands for all of its files, since a reviewer may add some in every run.
	isOutputDir bool
	// members is not nil for a directory of installed code, and lists the files under it that it stands for.
	members []string
	// isListed is set for one that is only known to be in a directory that counts whole.
	isListed bool
	// isWritten is set for a file that a script writes.
	isWritten bool
}

// Found is all that makes a command the reviewer that it is.
type Found struct {
	Files []File
	// Unsearched names where the search met one of its limits, or what it could not find or follow. Files may then lack some.
	Unsearched string
	// MayReadProject is set if it runs the project's own code or tasks, git, or a program that gavel does not know.
	// Those can reach any of the project's files, in more ways than a search can follow.
	MayReadProject bool
	// text holds the command and the code of its programs, and prompts the text of the other files that were searched.
	text, prompts string
	// languages holds those whose interpreters it may start.
	languages map[*language]bool
	// hasUnsearchedProgram is set if it runs a compiled program or an installed package, which may read any variable.
	hasUnsearchedProgram bool
}
