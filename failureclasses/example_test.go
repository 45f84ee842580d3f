package failureclasses_test

import (
	"fmt"
	"log"

	"github.com/gavel/gavel/failureclasses"
	"github.com/gavel/gavel/findings/change"
)

const registry = `## FC-01 A retry repeats its side effect
- User saw: two charges for one booking.
- Law: a retry changes nothing twice.
- Siblings: mail/confirm.go
- Mechanism: this stage only.
- Guard: ` + "`retry\\.Do\\(` in `*.go`\n"

func ExampleLint() {
	r, err := failureclasses.Parse([]byte(registry))
	if err != nil {
		log.Fatal(err)
	}
	report := failureclasses.Lint(r, "FAILURE-CLASSES.md", nil)
	fmt.Println(report.Result)
	for _, p := range report.Problems {
		fmt.Printf("%s:%d: %s (%s)\n", p.File, p.Line, p.Code, p.Answer)
	}
	// Output:
	// REJECT
	// FAILURE-CLASSES.md:1: missing_answer (fixture)
	// FAILURE-CLASSES.md:5: local_patch (mechanism)
}

func ExampleGuardHits() {
	r, err := failureclasses.Parse([]byte(registry))
	if err != nil {
		log.Fatal(err)
	}
	later := change.Change{Files: []change.File{{
		Path: "sms/send.go", Status: change.Modified, Hunks: []change.Hunk{{Old: 7, New: 7, Text: "-send(m)\n+retry.Do(send, m)\n"}},
	}}}
	reply, err := failureclasses.GuardHits(r.Guards("FAILURE-CLASSES.md"), later)
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range reply.Findings {
		fmt.Printf("%s %s:%d %s\n", f.Severity, f.File, f.Line, f.Title)
	}
	// Output: MAJOR sms/send.go:7 Failure class FC-01 may be back: A retry repeats its side effect
}
