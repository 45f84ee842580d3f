package packet

import (
	"strings"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/internal/criteria"
)

const aboutCriteria = `The brief's criteria are listed below, each after its id. Add the key criteria to your JSON object: a list with one
object for each of them. They are not findings, so do not report an unmet criterion again as one.

| Key | Value |
|---|---|
| id | the criterion's id, as it is below |
| status | "met" if you can point to the code that meets it; "unmet" if the change breaks it or leaves it out, which blocks the change; otherwise "unsure" |
| file, line | where that code is after the change; never the brief itself |
| quote | a line or two of that code, copied exactly, which are in the file only once; a comment or a document counts only where the criterion asks for nothing else, a test where it asks for tests, and a removed line where it asks that something be gone |
| test | the name of one test that shows it, as its runner prints it, after its file and :: if another file has one of that name; leave it out if no test does |
| detail | why, in one sentence |

A tick in the brief is not evidence. If your diff is one part of the change, answer "unsure" for a criterion that another
part could meet, and "unmet" only with the file, line and quote of code that breaks it.`

// criteriaSection asks about each criterion. They are read from the redacted brief, as the coordinator reads them.
func criteriaSection(brief string) string {
	var items []string
	for _, c := range criteria.Read(record.Redact(brief)) {
		items = append(items, oneLine(c.ID)+": "+oneLine(c.Text))
	}
	var out strings.Builder
	writeList(&out, "Criteria", aboutCriteria, items)
	return out.String()
}
