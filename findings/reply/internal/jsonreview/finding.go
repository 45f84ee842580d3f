package jsonreview

import (
	"cmp"
	"strings"

	"github.com/gavel/gavel/findings"
	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
	"github.com/gavel/gavel/findings/reply/internal/place"
	"github.com/gavel/gavel/findings/reply/internal/reading"
	"github.com/gavel/gavel/findings/reply/internal/statement"
	"github.com/gavel/gavel/internal/words"
)

// readFinding reads one finding by the table's keys, on top of what its scope says of it.
func readFinding(item jsondoc.Value, s scope) findings.Finding {
	f := findings.Finding{Head: s.head, PreExisting: s.preExisting, Closed: closureOf(item, s.closed)}
	var details, fixes, evidence []string
	rank, kind, isNew := "", "", false
	readPlace(&f, item)
	for member := range item.Children() {
		switch key, text := keyOf(member), member.Prose(); {
		case key.Is(word.PriorityField) && words.IsNumber(strings.TrimSuffix(text, ".0")):
			rank = "P" + strings.TrimSuffix(text, ".0")
		case key.Is(word.SeverityField) && word.Lookup(text).Is(word.PreExistingField):
			// Claude Code's review writes this in the place of "important", for a bug that is older than the change.
			f.PreExisting = true
			reading.Rate(&f, "important")
		case key.Is(word.RatingField):
			reading.Rate(&f, text)
		case key.Is(word.BlockingField) && member.IsTrue():
			reading.Rate(&f, "blocking")
		case member.Named("type"):
			kind = text
		case key.Is(word.TitleField) && f.Title == "":
			f.Title = text
		case key.Is(word.TitleField, word.DetailField):
			details = append(details, text)
		case key.Is(word.FixField):
			fixes = append(fixes, text)
		case key.Is(word.EvidenceField):
			evidence = append(evidence, text)
		case key.Is(word.QuoteField):
			f.Quote = cmp.Or(f.Quote, text)
		case key.Is(word.RuleField):
			f.Rule = cmp.Or(f.Rule, member.Text())
		case key.Is(word.BriefField):
			f.BriefRef = cmp.Or(f.BriefRef, text)
		case key.Is(word.PreExistingField):
			isNew = isNew || !member.IsTrue() // A second spelling of the key cannot excuse the finding.
			f.PreExisting = !isNew
		}
	}
	f.Detail, f.Fix, f.Evidence = reading.Paragraphs(details...), reading.Paragraphs(fixes...), reading.Paragraphs(evidence...)
	f.File = cmp.Or(f.File, s.file)
	rateByTag(&f)
	if f.Level == "" {
		reading.Rate(&f, rank) // A word outranks a number, whose scale nothing states.
	}
	if reading.Rate(&f, s.level); f.Level == "" {
		reading.Rate(&f, cmp.Or(openingSeverity(kind+":"), openingSeverity(cmp.Or(f.Title, f.Detail))))
	}
	return f
}

// openingSeverity returns the severity that labels a text, as in "**Nit:** a vague name". "Error:" may be a quoted message.
func openingSeverity(text string) string {
	name, _, isLabelled := strings.Cut(text, ":")
	if label, _ := statement.ReadLabel(name); isLabelled && !label.Is(word.TagOnly) {
		return label.Level
	}
	return ""
}

// rateByTag reads a tag such as "[P1]" at the front of a finding's title, which loses it, or of its untitled text.
func rateByTag(f *findings.Finding) {
	tag, rest, isClosed := strings.Cut(strings.TrimLeft(cmp.Or(f.Title, f.Detail), "*"), "]")
	tag, isOpened := strings.CutPrefix(tag, "[")
	if isOpened && isClosed && findings.ParseSeverity(tag) != findings.Unknown {
		reading.Rate(f, tag)
		if f.Title != "" {
			f.Title = strings.TrimSpace(rest)
		}
	}
}

// closureOf reads whether a finding's status, or failing that the name of its list, is exactly a word for closed.
// "Fixed in 3fa2c1d" and `"resolved": true` count as prose does. Any other status keeps it open.
// "Rejected" as a verdict may be about the change, so it closes nothing.
func closureOf(item jsondoc.Value, inClosedList bool) (closure findings.Closure) {
	if inClosedList {
		closure = findings.ClosedByStatus
	}
	for member := range item.Children() {
		key, status := keyOf(member), word.Lookup(member.Text())
		mayRefuseChange := key.Is(word.VerdictField) && status.Is(word.Refusal)
		switch {
		case key.Is(word.Closed) && member.IsTrue():
			closure = max(closure, findings.ClosedInProse)
		case !key.Is(word.StatusField) || !member.Filled():
		case mayRefuseChange:
			return findings.Open
		case status.Is(word.Closed) && status.Is(word.Refusal) && statement.SaysStillOpen(item.Prose()): // the fix may be what is rejected
			closure = findings.ClosedInProse
		case status.Is(word.Closed):
			closure = findings.ClosedByStatus
		case statement.SaysClosed(status.Text):
			closure = max(closure, findings.ClosedInProse)
		case member.Named("status") || !strings.Contains(status.Text, " "):
			return findings.Open
		}
	}
	return closure
}

// findingInText makes a finding of a text, whose place is in its words.
func findingInText(text string, s scope) findings.Finding {
	f := findings.Finding{Detail: text, Head: s.head}
	place.Offer(&f, place.Find(text))
	reading.Rate(&f, s.level)
	return f
}

// readPlace fills in whatever f lacks of its place, from a string, an object or the first of a list.
func readPlace(f *findings.Finding, v jsondoc.Value) {
	switch {
	case v.IsList():
		readPlace(f, v.First())
	case v.IsString() && f.File == "":
		at := place.Split(v.Text())
		f.File = at.File
		reading.SetLines(f, at.Line, at.EndLine)
	case v.IsObject():
		// A key for the line outranks an ending on the path, and a key for the file outranks a looser one.
		fields := [...]word.Meaning{word.LineField, word.EndLineField, word.FileField, word.LocationField}
		var members [len(fields)][]jsondoc.Value
		for member := range v.Children() {
			key := keyOf(member)
			for i, field := range fields {
				if key.Is(field) {
					members[i] = append(members[i], member)
				}
			}
		}
		for i, field := range fields {
			for _, member := range members[i] {
				readPlaceField(f, field, member)
			}
		}
		if v.Key() != "" {
			readLines(f, v)
		}
	}
}

func readPlaceField(f *findings.Finding, field word.Meaning, v jsondoc.Value) {
	switch {
	case field == word.LineField:
		readLines(f, v)
	case field == word.EndLineField:
		if end, _ := place.Lines(v.Text()); end > f.Line && f.Line > 0 {
			f.EndLine = end
		}
	case f.File == "" || !v.IsString():
		readPlace(f, v)
	default:
		// A second key, such as "location": "line 12" beside "file".
		at := place.Split(v.Text())
		if at.File != f.File {
			at.Line, at.EndLine = place.Lines(v.Text())
		}
		reading.SetLines(f, at.Line, at.EndLine)
	}
}

// readLines reads a number, a text such as "L12-14", a list of them, or an object with a start and an end.
func readLines(f *findings.Finding, v jsondoc.Value) {
	switch {
	case v.IsObject():
		reading.SetLines(f, lineOf(cmp.Or(v.Get("start"), v.Get("begin"))), lineOf(v.Get("end")))
	case v.First().IsContainer():
		readLines(f, v.First())
	default:
		text := v.Text()
		if v.IsList() {
			text = strings.NewReplacer(`"`, "", "[", "", "\n", "").Replace(v.Raw())
		}
		line, end := place.Lines(strings.TrimSpace(text))
		reading.SetLines(f, line, end)
	}
}

func lineOf(v jsondoc.Value) int {
	if v.IsObject() {
		v = v.Get("line")
	}
	line, _ := place.Lines(v.Text())
	return line
}
