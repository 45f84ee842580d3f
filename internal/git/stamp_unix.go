//go:build unix

package git

import (
	"time"

	"golang.org/x/sys/unix"
)

// stampOf returns a file's stamp as it is now, or the zero stamp.
func stampOf(path string) stamp {
	var stat unix.Stat_t
	if unix.Lstat(path, &stat) != nil {
		return stamp{}
	}
	return stamp{changed: time.Unix(stat.Ctim.Unix()), inode: uint32(stat.Ino), size: uint32(stat.Size)}
}
