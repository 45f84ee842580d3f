package git

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTakeReplacesFilesAndDirectoriesThatAreInTheWay(t *testing.T) {
	old, fresh := entry{id: "old"}, entry{id: "new"}
	l := Listing{"link": old, "dir/a": old, "dir2/a": old, "kept": old}
	l.Take(Listing{"link/a": fresh, "dir": fresh, "kept": fresh}, []string{"link/a", "dir", "absent"})
	assert.Equal(t, Listing{"link/a": fresh, "dir": fresh, "dir2/a": old, "kept": old}, l)
}
