package coordinator

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
)

// groupID is a Group's id before it is spelled in hexadecimal.
type groupID [6]byte

func (id groupID) String() string {
	var text [2 * len(id)]byte
	hex.Encode(text[:], id[:])
	return string(text[:])
}

func newGroupID(data []byte) groupID {
	sum := sha256.Sum256(data)
	return groupID(sum[:])
}

// identify derives each cluster's id from its file, its rule or else its words, and the text of its line.
// Line numbers play no part, so an id survives shifts; lines with the same text are told apart by their order.
func (d *docket) identify() {
	copies := d.copiesBefore()
	var data []byte
	for i := range d.clusters {
		c := &d.clusters[i]
		lead, at := c.members[0], c.anchor
		data = appendFields(data[:0], d.path, lead.rule, string(at.miss))
		if lead.rule == "" || at.miss != "" || at.side == nowhere {
			data = appendFields(data, lead.Title, lead.Detail)
		}
		if at.side >= inLines {
			data = appendFields(data, d.textOf(at.side).Key(at.First))
		}
		if at.side == inLines {
			data = binary.AppendUvarint(data, uint64(copies[at.First]))
		}
		c.id = newGroupID(data)
	}
}

// copiesBefore counts, for each line that a cluster starts on, the earlier lines with the same text.
func (d *docket) copiesBefore() []int32 {
	last := 0
	slots := make(map[string]int, len(d.clusters))
	// likely marks a trait of each cited line, which rules out most others without hashing them.
	var likely [1 << 12]bool
	trait := func(key string) int {
		if key == "" {
			return 0
		}
		return (len(key)<<6 ^ int(key[len(key)/2])<<3 ^ int(key[len(key)*7/8])) % len(likely)
	}
	for _, c := range d.clusters {
		if at := c.anchor; at.side == inLines {
			key := d.text().Key(at.First)
			slots[key], likely[trait(key)], last = at.First, true, max(last, at.First)
		}
	}
	copies, seen := make([]int32, last+1), make([]int32, last+1)
	for line := 1; line <= last; line++ {
		if key := d.text().Key(line); likely[trait(key)] {
			if slot, cited := slots[key]; cited {
				copies[line] = seen[slot]
				seen[slot]++
			}
		}
	}
	return copies
}

func appendFields(data []byte, fields ...string) []byte {
	for _, field := range fields {
		data = append(append(data, field...), 0)
	}
	return data
}

// separateIDs gives a new id to each cluster whose own is taken, as when one claim was judged in two ways.
func (h *hearing) separateIDs() {
	total := 0
	for _, d := range h.sorted {
		total += len(d.clusters)
	}
	uses := make(map[uint64]uint32, total)
	key := func(id groupID) uint64 {
		return uint64(binary.BigEndian.Uint32(id[:]))<<16 | uint64(binary.BigEndian.Uint16(id[4:]))
	}
	for _, d := range h.sorted {
		for i := range d.clusters {
			for id := &d.clusters[i].id; ; {
				n := uses[key(*id)]
				if uses[key(*id)] = n + 1; n == 0 {
					break
				}
				*id = newGroupID(binary.BigEndian.AppendUint32(id[:len(id):len(id)], n))
			}
		}
	}
}
