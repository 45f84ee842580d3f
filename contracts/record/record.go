// Package record is the way into gavel as a library. Review takes a patch, a tree and reviewers' replies, and returns
// an Evaluation: the decision, and a Run that can be stored.
//
// A run's Record holds every input of the review, so that it can be derived again with no repository and no clock.
// Evaluate is the one way from a Record to its decision, PR body and receipt, for a live review and a replay alike.
// Verify checks a stored run, and Open opens one for a further round or a dismissal.
package record

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gavel/gavel/contracts"
	"github.com/gavel/gavel/contracts/record/internal/redact"
	"github.com/gavel/gavel/contracts/render"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
)

// Engine is raised whenever the same record would be decided or rendered differently.
const Engine = 2

const (
	schemaPrefix  = "gavel.run/v"
	schemaVersion = 1
)

// Record is the contents of run.json. Review makes one. To make one by hand, fill in the inputs, then call Seal.
type Record struct {
	Schema string `json:"schema"`
	// Engine is that of the gavel which made the run.
	Engine int `json:"engine"`

	coordinator.Facts
	Replies []Recording `json:"replies"`
	// GuardHits holds what the base's guards found. They search the change before its secrets are redacted,
	// so their hits are recorded, like a check's result.
	GuardHits []GuardHit `json:"guard_hits,omitempty"`
	// LeftOut lists the run's own inputs and outputs under the tree's root, which are not part of the change.
	LeftOut []string `json:"left_out,omitempty"`
	// RulingsFiles lists the files of rulings under that root. Their uncommitted edits are not part of it either.
	RulingsFiles []string `json:"rulings_files,omitempty"`

	Change   change.Change   `json:"change"`
	Snapshot change.Snapshot `json:"snapshot"`

	prefetched change.Snapshot
	// hasNoSecret is set for the files in which ReadAhead found none.
	hasNoSecret map[string]bool
	// unmasked holds the hunks and cited files as each file alone redacts them. A record may be sealed again with another last round.
	unmasked *coordinator.Input
	// last is the record of the last round, if Follow was given one.
	last *Record
	// repeats holds what has been redacted so far, and sources what SetSources was given.
	repeats redact.Repeats
	sources Sources
	// searched holds what was found in each file that is not shown, so that the search for a packet serves for the run.
	searched map[searchedFile]secretLines
	// masks holds, in order, each mask that Seal has applied to the texts beside the code.
	masks []func(string) string
}

// ErrFutureFormat reports a run that a later gavel wrote in a format which this one cannot read.
var ErrFutureFormat = errors.New("it is in a future format version; upgrade gavel to read it")

// Decode reads run.json, strictly. What an earlier engine recorded keeps the meaning that it had then.
func Decode(data []byte) (*Record, error) {
	var r Record
	if err := json.Unmarshal(data, &r, json.RejectUnknownMembers(true)); err != nil || r.Schema != schemaName() {
		if format, engine := versions(data); format > schemaVersion || engine > Engine {
			return nil, fmt.Errorf("%s is %s%d from engine %d: %w", RecordFile, schemaPrefix, format, engine, ErrFutureFormat)
		}
		if err != nil {
			return nil, fmt.Errorf("%s is cut or damaged: %s", RecordFile, describeJSONError(err))
		}
	}
	if err := contracts.Validate(contracts.Run, data); err != nil {
		return nil, fmt.Errorf("%s is not a run record: %w", RecordFile, err)
	}
	r.migrate()
	return &r, nil
}

func schemaName() string { return schemaPrefix + strconv.Itoa(schemaVersion) }

// versions returns the format version and the engine that a record names, or 0.
func versions(data []byte) (format, engine int) {
	var head struct {
		Schema string `json:"schema"`
		Engine int    `json:"engine"`
	}
	_ = json.Unmarshal(data, &head) // they come first, so they are read even from a damaged file
	format, _ = strconv.Atoi(strings.TrimPrefix(head.Schema, schemaPrefix))
	return format, head.Engine
}

// describeJSONError says where reading failed, and quotes nothing: a damaged run must not get to show a verdict.
func describeJSONError(err error) string {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Sprintf("it is not valid JSON at byte %d", syntax.ByteOffset)
	}
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		return fmt.Sprintf("it has an unknown field or a wrong value at byte %d", semantic.ByteOffset)
	}
	return "it is not JSON"
}

// Encode returns the record as run.json.
func (r *Record) Encode() ([]byte, error) { return encode(r) }

func encode(v any) ([]byte, error) {
	var out bytes.Buffer
	err := render.JSON(&out, v)
	return out.Bytes(), err
}
