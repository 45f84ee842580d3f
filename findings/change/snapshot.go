package change

// Snapshot holds what a decision needs to know about the tree after the change, and no more.
type Snapshot struct {
	// Files maps each text file that was read to its contents.
	Files map[string]string `json:"files,omitempty"`
	// Binary lists cited paths that exist and hold no text, such as images and submodules.
	Binary []string `json:"binary,omitempty"`
	// Paths lists other files that exist and share a name with a cited one, which could make a path ambiguous.
	Paths []string `json:"paths,omitempty"`
	// Absent lists the paths that were looked for and are not there.
	Absent []string `json:"absent,omitempty"`
	// HunksChecked is set when Files has each changed file whose hunks alone would mislead about which added lines are comments.
	HunksChecked bool `json:"hunks_checked,omitzero"`
}
