package reply

import (
	"fmt"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/reply/internal/cut"
	"github.com/gavel/gavel/findings/reply/internal/jsonreview"
	"github.com/gavel/gavel/findings/reply/internal/prose"
	"github.com/gavel/gavel/findings/reply/internal/reading"
	"github.com/gavel/gavel/findings/reply/internal/statement"
	"github.com/gavel/gavel/internal/words"
)

// readParts cuts a text into parts, and gives each to its reader. Whatever no reader of JSON takes is prose.
func readParts(text string, role reading.Role, limit *budget) (reading.Result, error) {
	p := newParts(text, 0)
	var thinking []reading.Text
	unclosed, err := cut.Parts(text, func(part *cut.Part) bool {
		switch part.Kind {
		case cut.JSON:
			limit.charge(p.readJSON(part))
		case cut.EndOfThinking:
			thinking = append(thinking, reading.Text{Role: reading.Thinking, Body: text[p.start:part.Start]})
			p = newParts(text, part.End)
			limit.charge(textCost)
		default:
			p.result.Quote(reading.Thinking, part.Inside)
			p.takeOut(part, "")
		}
		return !limit.isSpent() && len(p.result.Findings) <= MaxFindings
	})
	if err != nil {
		return reading.Result{}, err
	}
	if unclosed != "" {
		p.result.Flag(findings.Truncated, "the reply ends inside "+unclosed)
	}
	p.finish(role, limit)
	p.result.Texts = append(thinking, p.result.Texts...)
	return p.result, nil
}

// parts gathers what the parts of one text say.
type parts struct {
	text    string
	streams []stream
	result  reading.Result
	// prose holds the text from start to proseEnd, less the parts that were taken out.
	prose           strings.Builder
	start, proseEnd int
	unknown         unknownValues
	// approval is a value that approves and has no list. It is the review if nothing else is.
	approval *reading.Result
}

// unknownValues is what is known of the JSON values that start a line and are in no format.
type unknownValues struct {
	bare   int // those that are printed as a program's output is
	events int // of those, the ones that have a type
	// failure is the first that reports an error.
	failure reading.Failure
	// said and loose hold what is in those that are taken out of the prose.
	said  []reading.Text
	loose []findings.LooseText
}

func newParts(text string, start int) *parts {
	return &parts{text: text, streams: newStreams(), start: start, proseEnd: start}
}

// takeOut keeps a part out of the prose, and leaves a mark there.
func (p *parts) takeOut(part *cut.Part, mark string) {
	before := p.text[p.proseEnd:part.Start]
	if strings.TrimSpace(before) != "" || mark != "" {
		p.prose.WriteString(before)
		if !part.At.StartsLine || strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:]) != "" {
			p.prose.WriteString("\n")
		}
		p.prose.WriteString(mark + "\n")
	}
	p.proseEnd = part.End
}

// readJSON reads a value in a known format or as a model's, and returns the pieces that this cost.
func (p *parts) readJSON(part *cut.Part) (pieces int) {
	v := part.Value
	if part.At.InCode && !v.Whole() && !v.Cut() {
		return 1 // Code in another language.
	}
	if p.readKnownFormat(part) {
		return 0
	}
	result := jsonreview.Read(v)
	mayBeReview := !part.At.InCode && (part.At.Key != "" || part.At.StartsLine)
	if mayBeReview && jsonreview.IsBrokenList(v, part.At.Key) {
		p.refuse(part.End)
	}
	isEmpty := len(result.Findings) == 0 && result.Lost == findings.LostNothing
	isUnknown := !result.Reviewed && part.At.StartsLine && !part.At.InCode
	if isUnknown && isEmpty && !part.At.InDiff { // the answers about criteria may come in a block of their own
		p.result.Criteria, result.Criteria = append(p.result.Criteria, result.Criteria...), nil
	}
	isWhole := !result.Reviewed && part.End-part.Start == len(p.text)
	approves := (isUnknown || isWhole) && jsonreview.Approves(v, isWhole)
	switch {
	case approves && isWhole:
		p.approval, isUnknown = new(result), false
		p.takeOut(part, "")
	case result.Reviewed, !isEmpty, isUnknown && result.Status != "":
		p.add(part, &result, prose.ReviewMark)
	case isUnknown && part.At.Bare && v.Whole():
		p.unknown.said = append(p.unknown.said, result.Texts...)
		p.unknown.loose = append(p.unknown.loose, result.Loose...)
		p.takeOut(part, "")
	case approves && part.At.Alone && p.isGiven(part, &reading.Result{}):
		p.approval = new(result)
	case isUnknown && result.Stance == findings.Objects && !part.At.InDiff: // It may be a verdict, or a sample of data.
		p.result.Loose = append(p.result.Loose, findings.LooseText{Text: result.Objection, Doubt: findings.Reservation})
	}
	if isUnknown {
		p.unknown.note(part)
	}
	if isEmpty {
		return 1
	}
	return 0
}

// add takes in what a format made of a value. An empty review that is only mentioned stays in the prose, and shows nothing.
func (p *parts) add(part *cut.Part, result *reading.Result, mark string) {
	p.checkSyntax(part)
	if part.At.InDiff {
		*result = restrict(*result, reading.Thinking) // The text of a diff is the change's, and not the reviewer's.
	}
	if result.Reviewed && len(result.Findings) == 0 && !p.isGiven(part, result) {
		if !part.At.StartsLine || part.At.InCode {
			return
		}
		result.Reviewed, result.Heads, result.FilesReviewed, result.Previous = false, nil, nil, nil
	}
	p.result.Add(result)
	p.takeOut(part, mark)
}

// checkSyntax refuses a value that was read though it is broken or repeats a key.
func (p *parts) checkSyntax(part *cut.Part) {
	v := part.Value
	if isBroken := !v.Whole() && !v.Cut(); isBroken && (part.At.StartsLine || strings.Contains(v.Raw()[1:], "{")) {
		p.refuse(part.End)
	}
	if key := v.RepeatedKey(); key != "" {
		p.result.Flag(findings.Malformed, fmt.Sprintf("the key %q is repeated", key))
	}
}

// isGiven reports whether a review with no findings is the reviewer's answer, rather than a mention or an example of one.
func (p *parts) isGiven(part *cut.Part, result *reading.Result) bool {
	const endOfSentence = " \n.!`*"
	before, isLast := p.text[p.proseEnd:part.Start], len(strings.TrimLeft(p.text[part.End:], endOfSentence)) == 0
	switch {
	case len(result.Texts) > 0 && !result.ByModel:
		return true // An envelope's own answer decides.
	case part.Value.IsList() && part.At.Bare && !isLast:
		return false
	case part.At.Alone:
		return part.At.BlockStart <= p.proseEnd || !statement.IntroducesExample(p.text[p.proseEnd:part.At.BlockStart])
	}
	isQuoted := words.HasAnyPrefix(strings.TrimSpace(p.text[min(part.At.BlockStart, part.Start):part.Start]), ">", "+", "-")
	isOwnWord := !isQuoted && !part.At.InCode && !statement.IsConditional(before)
	return len(result.Heads) > 0 && isLast && isOwnWord
}

// refuse records a review that stops being JSON at offset.
func (p *parts) refuse(offset int) {
	if p.result.Status == "" { // Counting lines for each of many errors would take quadratic time.
		p.result.Flag(findings.Malformed, fmt.Sprintf("the review is not valid JSON, near line %d", 1+strings.Count(p.text[:offset], "\n")))
	}
}

func (u *unknownValues) note(part *cut.Part) {
	if part.At.Bare {
		u.bare++
		if part.Value.Get("type").IsString() {
			u.events++
		}
	}
	if u.failure.Cause == "" {
		u.failure = jsonreview.FailureOf(part.Value)
	}
}

// finish ends each stream, settles the values in no format, and reads the prose.
func (p *parts) finish(role reading.Role, limit *budget) {
	p.prose.WriteString(p.text[p.proseEnd:])
	rest := p.prose.String()
	hasProse := hasWords(rest)
	for _, s := range p.streams {
		result := s.End(hasProse)
		p.result.Add(&result)
	}
	p.judgeUnknown(hasProse)
	result := prose.Read(limit.chargeProse(rest), p.result.Reviewed || role != reading.Answer)
	p.result.Add(&result)
	if p.approval != nil && !p.result.Reviewed {
		p.approval.Reviewed, p.approval.Unstructured = true, true
		p.result.Add(p.approval)
	}
	if role == reading.Answer && !p.result.Reviewed {
		p.result.Flag(findings.Malformed, "the reply holds no review in JSON, no verdict and no list of findings")
	}
}

// judgeUnknown settles the values in no format. Among prose they are code samples. Otherwise they are
// the reply itself, in a format that gavel does not know, and a clean review among them shows nothing.
func (p *parts) judgeUnknown(hasProse bool) {
	u := p.unknown
	if p.result.Streamed && u.events == u.bare {
		return // A known stream may open with events of unknown types.
	}
	for _, text := range u.said {
		p.result.Quote(reading.Thinking, text.Body)
	}
	p.result.Loose = append(p.result.Loose, u.loose...)
	if u.events > 1 || !hasProse && u.bare > 0 {
		p.result.Flag(findings.Malformed, "the reply holds JSON that is neither a list of findings nor a format that gavel reads")
	}
	if !hasProse && (u.bare > 0 || !p.result.Reviewed) {
		p.result.Fail(u.failure)
	}
}

// hasWords reports whether text has a letter or a digit, apart from the language of a fence.
func hasWords(text string) bool {
	for line := range strings.Lines(text) {
		if !words.HasAnyPrefix(strings.TrimSpace(line), "```", "~~~") && strings.ContainsFunc(line, words.IsAlphanumeric) {
			return true
		}
	}
	return false
}
