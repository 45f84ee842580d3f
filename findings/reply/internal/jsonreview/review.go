// Package jsonreview reads a model's JSON. Every member of it is accounted for: as a finding, as something that the review
// says of itself, or as a text to be read in turn.
package jsonreview

import (
	"slices"

	"github.com/gavel/gavel/findings"
	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
	"github.com/gavel/gavel/findings/reply/internal/place"
	"github.com/gavel/gavel/findings/reply/internal/reading"
	"github.com/gavel/gavel/findings/reply/internal/statement"
)

// Read reads any JSON. The result is Reviewed when v is a review. Anything else is read for its findings and its texts.
func Read(v jsondoc.Value) reading.Result {
	r := reader{}
	r.Reviewed = isReview(v)
	if v.IsList() {
		r.list(v, scope{inList: r.Reviewed, isReview: r.Reviewed})
	} else {
		r.value(v, scope{isReview: r.Reviewed || isVoidReview(v)})
	}
	if r.Reviewed {
		v.NoteRepeats()
	}
	if r.Reviewed && isForeignEvent(v) {
		r.Flag(findings.Malformed, "the reply is a stream of events in a format that gavel does not read")
	}
	if !r.Reviewed && v.Get("status").Is("unable") {
		r.Fail(FailureOf(v))
	}
	r.ByModel = v.Filled() && (r.Reviewed || len(r.Findings) > 0)
	return r.Result
}

// Approves reports whether v is an object that approves in words, as {"verdict": "approve"} does. With no list
// it is no review, but it says as much as the same words in prose would.
// Unless v is the whole reply it may be a code sample, so it needs a plain verdict, and a key such as "summary" or "suggestions".
func Approves(v jsondoc.Value, isWholeReply bool) bool {
	approves := func(member jsondoc.Value) bool {
		key := keyOf(member)
		if member.IsTrue() {
			return key.Is(word.VerdictField)
		}
		isVerdict := key.Is(word.VerdictField) || isWholeReply && key.Is(word.LooseVerdictField)
		return isVerdict && statement.ReadPossibleVerdict(member.Text()) == statement.Approves
	}
	isOfReview := isWholeReply || v.Any(func(member jsondoc.Value) bool { return keyOf(member).Is(word.Summary, word.Severity) })
	return isOfReview && v.Any(approves) && isSound(v)
}

// isSound reports whether v tells of no failure, and has no filled list under a key that names trouble.
func isSound(v jsondoc.Value) bool {
	listsTrouble := func(member jsondoc.Value) bool { return member.IsList() && isNegative(member) }
	return FailureOf(v).Cause == "" && !isVoidReview(v) && !v.Any(listsTrouble)
}

// isVoidReview reports whether v has the key of a review, and something other than a list under it.
func isVoidReview(v jsondoc.Value) bool {
	list := v.Get("findings")
	return list.IsNull() || list.IsObject()
}

// isForeignEvent reports whether v is an event of a stream such as CodeRabbit's, where an empty list shows nothing.
func isForeignEvent(v jsondoc.Value) bool {
	return slices.Contains([]string{"complete", "status", "error", "review_context", "tool_use", "tool_result"}, v.Get("type").Text())
}

type reader struct{ reading.Result }

// A scope is what the keys and objects around a value say of it.
type scope struct {
	// level, file, head and preExisting pass to the findings inside.
	level, file, head string
	preExisting       bool
	// closed is set right under a key such as "rejected".
	closed bool
	// inList is set for the items of a list of findings, each of which is one whatever its shape.
	inList bool
	// isReview is set where an object speaks for the whole review.
	isReview bool
	// harmless is set under a key such as "strengths", where only an object with a severity is a finding.
	harmless bool
	// inFinding is set inside a finding, which has read its own fields.
	inFinding bool
}

// insideFinding returns the scope in which only an object with a severity counts, and no text is loose.
func (s scope) insideFinding() scope { return scope{head: s.head, harmless: true, inFinding: true} }

func (r *reader) list(list jsondoc.Value, s scope) {
	if s.inList {
		r.Expect(list.Count())
	}
	for item := range list.Children() {
		if !s.inFinding && !s.inList {
			r.readValue(item)
		}
		r.value(item, s)
	}
}

// value reads a list's item, or a member that is not one of the review's own fields.
func (r *reader) value(v jsondoc.Value, s scope) {
	shape := shapeOf(v)
	switch {
	case s.takes(shape):
		f := readFinding(v, s)
		r.Keep(v, &f)
		r.object(v, s.insideFinding())
	case shape.list:
		r.object(v, s)
	case s.inList:
		r.keepText(v, s)
	case v.IsObject():
		r.object(v, s)
	case v.IsList():
		r.list(v, s)
	case !v.IsString(), s.inFinding:
	case s.closed:
		r.Quote(reading.Thinking, v.Text())
	case keyOf(v).Is(word.NameField):
		r.Quote(reading.Aside, v.Text())
	default:
		r.Quote(reading.Remark, v.Text())
	}
}

// takes reports whether an object of that shape is a finding here.
func (s scope) takes(shape shape) bool {
	switch {
	case shape.list:
		// An object with findings of its own is one file's or one reviewer's, unless it is plainly a finding too.
		if shape.rated && shape.worded {
			return shape.placed || s.inList && !s.isReview
		}
		return s.inList && shape.lined
	case shape.isFinding():
		return true
	case s.inList, s.level != "":
		return shape.hasFindingKey()
	}
	claimsLine := shape.placed && shape.lined && shape.worded
	return claimsLine && !s.harmless
}

// keepText keeps a list's item that has none of a finding's keys. Under a severity's key, a text is a finding of that severity.
func (r *reader) keepText(item jsondoc.Value, s scope) {
	switch {
	case s.level == "" || !item.IsString():
		r.KeepUnreadable(item)
		r.value(item, s.insideFinding())
	case !statement.SaysNone(item.Text()) || len(place.Find(item.Text())) > 0:
		f := findingInText(item.Text(), s)
		r.Keep(item, &f)
	}
}

// object reads the members of an object that is no finding, or looks for findings inside one that is.
func (r *reader) object(v jsondoc.Value, s scope) {
	var own findings.Finding
	readPlace(&own, v)
	isAboutOneFile := own.Line > 0 || own.File != "" && s.inList
	if s.isReview = s.isReview && !isAboutOneFile; s.isReview {
		s.head = r.readClaims(v, s.head)
	} else if own.File != "" {
		s.file = own.File
	}
	if own.Line > 0 && own.File != "" && !s.inFinding {
		r.Loose = append(r.Loose, findings.LooseText{Text: v.Raw(), Citations: []findings.Place{{File: own.File, Line: own.Line, EndLine: own.EndLine}}})
	}
	for member := range v.Children() {
		if !s.inFinding {
			r.readValue(member)
		}
		if s.isReview {
			r.doubtUnknown(member)
		}
		r.member(v, member, s)
	}
}

func (r *reader) member(parent, v jsondoc.Value, around scope) {
	key := keyOf(v)
	label, namesFindings := labelOf(v)
	s := around
	s.level, s.closed, s.inList = statement.Higher(s.level, label.Level), key.Is(word.Closed), false
	s.preExisting = s.preExisting || key.Is(word.PreExistingField)
	s.harmless = s.harmless || key.Is(word.HarmlessField)
	holdsReview := HasList(v) || v.Named("review") || v.Named("reviews")
	s.isReview = around.isReview && holdsReview
	isSerious := label.Level != "" && findings.ParseSeverity(label.Level) >= findings.Major
	switch {
	case around.inFinding, key.Is(word.AnswerField):
		if v.Named("criteria") && !around.inFinding {
			r.readCriteria(v)
		}
		r.value(v, s.insideFinding())
	case around.isReview && isReadAsClaim(v), v.Named("warnings") && isOpenCodeReview(parent):
	case v.Named("security_concerns") && v.IsString():
		r.readSecurityConcerns(v, s)
	case v.IsList():
		holdsObjects := v.First().IsObject() && namesFindings && !s.harmless
		isNamedForFindings := (isSerious || holdsObjects) && !s.closed
		s.inList = key.Is(word.ListField) || isNamedForFindings
		r.list(v, s)
	case v.IsString() && isSerious:
		r.keepText(v, s)
	default:
		if around.isReview && v.Named("findings") {
			r.Flag(findings.Malformed, `"findings" is not a list`)
		}
		r.value(v, s)
	}
}

// readSecurityConcerns reads pr-agent's prose field, which has no severity and often no place.
func (r *reader) readSecurityConcerns(v jsondoc.Value, s scope) {
	if !v.Filled() || statement.SaysNone(v.Text()) && !place.Cites(v.Text()) {
		r.Quote(reading.Remark, v.Text())
		return
	}
	f := findingInText(v.Text(), s)
	f.Title = "Security concern"
	r.Keep(v, &f)
}
