package posting

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/gavel/gavel/findings/change"
)

// Files holds, by path, a digest of what a change adds to each file and removes from it.
type Files map[string]string

func filesOf(c change.Change) Files {
	files := Files{}
	for _, f := range c.Files {
		edits := fmt.Appendln(nil, f.Status, f.Mode, f.OldPath)
		if f.Binary || f.NotShown != "" { // nothing shows that it is the same in another change
			edits = append(edits, c.ID...)
		}
		for line := range f.Lines() {
			if line.Op != change.Keep {
				edits = append(append(append(edits, byte(line.Op)), line.Text...), '\n')
			}
		}
		sum := sha256.Sum256(edits)
		files[f.Path] = hex.EncodeToString(sum[:8])
	}
	return files
}

func (f Files) overlaps(other Files) bool {
	for path := range f {
		if other[path] != "" {
			return true
		}
	}
	return false
}
