package git

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEditedFilesAreKnownBeforeThePatch(t *testing.T) {
	const records = "1 2\n:100644 100644 a b M\x00edited\x00:000000 100644 0 c A\x00added\x00:100644 100755 d d M\x00mode\x00\x00"
	d := Differ{out: patchBuffer{records: make(chan string, 1)}}
	for _, b := range []byte(records + "diff \x00\x00") {
		_, err := d.out.Write([]byte{b})
		require.NoError(t, err)
	}
	assert.Equal(t, []string{"edited"}, d.Edited())
}
