package record

import "github.com/gavel/gavel/contracts/receipt"

// The names of a run's files.
const (
	RecordFile   = "run.json"
	DecisionFile = "decision.json"
	PRBodyFile   = "pr-body.md"
	ReceiptFile  = "receipt.json"
)

// Run is the contents of a run's directory. A file that is missing is nil.
type Run struct {
	Record, Decision, PRBody, Receipt []byte
}

// File is one file of a run. Data points into the Run that it came from.
type File struct {
	Name string
	Data *[]byte
}

// Files returns the run's files, the record first and the receipt last.
func (r *Run) Files() []File {
	return []File{{RecordFile, &r.Record}, {DecisionFile, &r.Decision}, {PRBodyFile, &r.PRBody}, {ReceiptFile, &r.Receipt}}
}

func (r *Run) digests() receipt.Files {
	return receipt.Files{Run: receipt.DigestOf(r.Record), Decision: receipt.DigestOf(r.Decision), PRBody: receipt.DigestOf(r.PRBody)}
}
