package coordinator

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
)

// groupID is a Group's id before it is spelled in hexadecimal. Users store ids, so how one is derived must not change.
type groupID [6]byte

func (id groupID) String() string { return hex.EncodeToString(id[:]) }

func newGroupID(data []byte) groupID {
	sum := sha256.Sum256(data)
	return groupID(sum[:])
}

// assignIDs derives the id of each of a file's clusters from its path, its rule or else its words, and the text of its
// line. Line numbers play no part, so an id survives shifts; lines with the same text are told apart by their order.
func assignIDs(t *fileText, clusters []*cluster) {
	copies := copiesBefore(t, clusters)
	var data []byte
	for _, c := range clusters {
		lead, at := c.lead(), c.bestLocated
		data = appendFields(data[:0], t.path, lead.ruleKey, string(at.locateFailure))
		if lead.ruleKey == "" || !at.isLocated() || at.side == nowhere {
			data = appendFields(data, lead.Title, lead.Detail)
		}
		if at.hasLines() {
			data = appendFields(data, t.textOf(at.side).Key(at.First))
		}
		if at.side == inLines {
			data = binary.AppendUvarint(data, uint64(copies[at.First]))
		}
		c.id = newGroupID(data)
	}
}

// copiesBefore counts, for each line that a cluster starts on, the earlier lines with the same text.
func copiesBefore(t *fileText, clusters []*cluster) (byLine []int32) {
	seen, last := make(map[string]int32, len(clusters)), 0
	for _, c := range clusters {
		if at := c.bestLocated; at.side == inLines {
			seen[t.lines().Key(at.First)], last = 0, max(last, at.First)
		}
	}
	byLine = make([]int32, last+1)
	for line := 1; line <= last; line++ {
		text := t.lines().Key(line)
		if n, cited := seen[text]; cited {
			byLine[line], seen[text] = n, n+1
		}
	}
	return byLine
}

func appendFields(data []byte, fields ...string) []byte {
	for _, field := range fields {
		data = append(append(data, field...), 0)
	}
	return data
}

// separateIDs gives a new id to each cluster whose own is taken, as when one claim was judged in two ways.
func separateIDs(clusters []*cluster) {
	uses := make(map[groupID]uint32, len(clusters))
	for _, c := range clusters {
		for n := uses[c.id]; n > 0; n = uses[c.id] {
			uses[c.id]++
			c.id = newGroupID(binary.BigEndian.AppendUint32(c.id[:], n))
		}
		uses[c.id] = 1
	}
}
