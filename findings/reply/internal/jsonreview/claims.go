package jsonreview

import (
	"cmp"
	"strings"

	"github.com/gavel/gavel/findings"
	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
	"github.com/gavel/gavel/findings/reply/internal/reading"
	"github.com/gavel/gavel/findings/reply/internal/statement"
)

// readClaims reads what a review says of itself. It returns the review's head, or else that of the review around it.
func (r *reader) readClaims(v jsondoc.Value, head string) string {
	r.Fail(FailureOf(v))
	addHead := func(member jsondoc.Value) {
		if member.Text() != "" {
			head = member.Text()
			r.Heads = append(r.Heads, head)
		}
	}
	for member := range v.Children() {
		switch key := keyOf(member); {
		case key.Is(word.VerdictField) && !member.IsNull():
			r.readVerdict(member)
		case key.Is(word.HeadField), reading.IsCommit(member):
			addHead(member)
		case key.Is(word.FilesReviewedField) && member.IsList():
			r.readFilesReviewed(member)
		case member.Named("previous"):
			r.readPrevious(member)
		case key.Is(word.SeverityField) && statement.IsBlocker(member.Text()):
			r.Announced = quote(member)
		}
	}
	if isOpenCodeReview(v) {
		addHead(v.Get("manifest", "input", "resolved_head"))
	}
	return head
}

// isReadAsClaim reports whether readClaims has read all that a member says. A verdict or a status of several words may say more.
func isReadAsClaim(member jsondoc.Value) bool {
	key := keyOf(member)
	isOutcome := key.Is(word.VerdictField) || member.Named("status")
	isOneWord := member.IsString() && !strings.ContainsAny(member.Text(), " :")
	return key.Is(word.HeadField, word.FilesReviewedField) || isOutcome && isOneWord
}

// readVerdict reads a key that can only be a verdict. Whatever is not a known approval objects.
func (r *reader) readVerdict(v jsondoc.Value) {
	text := v.Prose()
	switch verdict := statement.ReadVerdict(text); {
	case v.Named("overall_correctness") && text == "":
		// Codex puts an empty review in the place of one that it could not parse.
		r.Fail(reading.Failure{Cause: "Codex could not read its model's review"})
	case verdict == statement.Unfinished:
		r.Fail(reading.Failure{Cause: "the reviewer gave no verdict", Words: text})
	case verdict == statement.Approves:
		r.Take(findings.Approves)
	case verdict == statement.Objects:
		r.Take(findings.Objects)
	case text != "":
		r.InferObjection(quote(v))
	}
}

// readValue reads a member or an item, at any depth outside the findings, that may say that the change is not in order.
func (r *reader) readValue(v jsondoc.Value) {
	key := keyOf(v)
	saysNo := key.Is(word.PassedField) && (v.IsFalse() || v.Is("no"))
	saysFailed := key.Is(word.FailedField) && v.IsTrue()
	isTag := v.Key() == "" && word.Lookup(v.Text()).Is(word.Blocking) // In a list it may name a topic, and is only a reservation.
	said := asSentence(v)
	switch {
	case statement.FirstHold(said, statement.Denied) != "":
		r.InferObjection(said)
		r.Remarks = append(r.Remarks, said)
	case statement.ScoresLow(said):
		r.InferObjection(quote(v))
	case saysNo, saysFailed:
		r.Take(findings.Objects)
	case key.Is(word.NameField):
	case !isTag && statement.ReadPossibleVerdict(v.Text()) == statement.Objects, key.Is(word.Outstanding) && affirms(v):
		r.InferObjection(quote(v))
	case isNegative(v):
		r.Loose = append(r.Loose, findings.LooseText{Text: quote(v), Doubt: findings.Reservation})
	}
	label, namesFindings := labelOf(v)
	countsSome := namesFindings && (v.IsTrue() || v.Integer(0) > 0)
	if countsSome && statement.IsBlocker(label.Level) {
		r.Announced = quote(v)
	}
	if countsSome || word.Lookup(v.Text()).Is(word.HasFindings) && key.Is(word.LooseVerdictField) {
		r.Counted = quote(v)
	}
}

// asSentence writes a member with a value of one word as a label and its answer, so that "safe_to_merge": false and
// "verdict": "DO_NOT_MERGE" are read as the same words in prose are. Any other member gives "".
func asSentence(v jsondoc.Value) string {
	switch text := v.Text(); {
	case v.Key() == "", keyOf(v).Is(word.NameField), strings.Contains(text, " "), word.Lookup(text).Is(word.RequestsChanges):
		return ""
	case v.IsFalse():
		return spacedKey(v) + ": no"
	case v.IsTrue():
		return spacedKey(v) + ": yes"
	case v.IsString():
		return spacedKey(v) + ": " + text
	}
	return ""
}

// isNegative reports whether a value is bad news: it affirms a key that names trouble, denies any other, or gives no result.
func isNegative(v jsondoc.Value) bool {
	key := keyOf(v)
	_, namesFindings := labelOf(v)
	switch {
	case key.Is(word.ListField, word.Closed), namesFindings && v.Integer(0) > 0:
		return false
	case namesTrouble(v):
		isMild := word.Lookup(v.Text()).Is(word.Minor, word.Approval, word.Finished) && !v.IsTrue() && !v.Is("yes")
		return affirms(v) && !v.IsObject() && !isMild
	case key.Is(word.ChecksField):
		return v.Any(isNoPass)
	case word.Split(spacedKey(v)).Ends(word.GradeField):
		return word.Lookup(v.Text()).Is(word.BadGrade)
	case key.Is(word.ConfidenceField):
		const even = 0.5
		return v.Is("low") || 0 < v.Amount() && v.Amount() < even
	}
	isBadResult := word.Lookup(v.Text()).Is(word.NoVerdict, word.Blocker, word.Major) && !key.Is(word.Measure)
	return v.IsFalse() || v.Is("no") || isBadResult
}

func namesTrouble(member jsondoc.Value) bool {
	name := spacedKey(member)
	isOfFailure := keyOf(member).Is(word.FailedField, word.UnfinishedField, word.ErrorField, word.PreExistingField)
	return isOfFailure || word.Split(name).Opens(word.Needs) || statement.Doubts(name) != nil
}

// isNoPass reports whether a check's result is null, a 0 that counts no trouble, or words that are no known way to pass.
func isNoPass(check jsondoc.Value) bool {
	result := cmp.Or(check.Get("status"), check.Get("result"), check.Get("outcome"), check)
	if _, namesFindings := labelOf(result); result.IsNull() || result.Is("0") {
		isCount := namesFindings || namesTrouble(result) || result.Key() == "total"
		return !isCount && !keyOf(result).Is(word.HarmlessField)
	}
	isResult := result.IsString() && result.Key() != ""
	passes := statement.ReadVerdict(result.Text()) == statement.Approves || word.Lookup(result.Text()).Is(word.Finished, word.Satisfied)
	return isResult && !passes && affirms(result)
}

func affirms(v jsondoc.Value) bool { return saysSomething(v) && !v.IsFalse() }

func (r *reader) readFilesReviewed(list jsondoc.Value) {
	if r.FilesReviewed == nil {
		r.FilesReviewed = []string{}
	}
	for item := range list.Children() {
		var f findings.Finding
		if readPlace(&f, item); f.File != "" {
			r.FilesReviewed = append(r.FilesReviewed, f.File)
		}
		r.value(item, scope{}.insideFinding())
	}
}

// doubtUnknown marks a member of a review that says something under a key that gavel does not know.
func (r *reader) doubtUnknown(member jsondoc.Value) {
	key := keyOf(member)
	isKnown := key.Is(word.ListField, word.VerdictField, word.HeadField, word.FilesReviewedField, word.ErrorField, word.PassedField, word.FailedField,
		word.FinishedField, word.UnfinishedField, word.HarmlessField, word.AnswerField, word.Closed, word.BlockingField) || member.Named("status")
	verdict := statement.ReadVerdict(member.Text())
	isMildVerdict := key.Is(word.LooseVerdictField) && (verdict == statement.Approves || verdict == statement.Neutral)
	if !isKnown && !isMildVerdict && saysSomething(member) {
		r.Loose = append(r.Loose, findings.LooseText{Text: quote(member), Doubt: findings.UnknownKey})
	}
}

// saysSomething reports whether v holds anything but null, 0, "none", and reviews, whose members are doubted one by one.
func saysSomething(v jsondoc.Value) bool {
	switch {
	case v.IsContainer():
		return !HasList(v) && v.Any(saysSomething)
	case v.IsString():
		return v.Text() != "" && !statement.IsOnlyNone(v.Text())
	}
	return v.IsFalse() || v.Filled() && !v.Is("0.0")
}

func quote(v jsondoc.Value) string {
	if v.Key() == "" {
		return v.Raw()
	}
	return `"` + v.Key() + `": ` + v.Raw()
}

// FailureOf looks through a review, or what came in its place, for each way of saying that it did not finish.
func FailureOf(v jsondoc.Value) reading.Failure {
	if !v.IsObject() {
		return reading.Failure{}
	}
	for member := range v.Children() {
		if f := failureIn(v, member); f.Cause != "" {
			return f
		}
	}
	return reading.Failure{}
}

func failureIn(review, member jsondoc.Value) reading.Failure {
	failed := false
	switch key := keyOf(member); {
	case key.Is(word.ErrorField) && isError(member):
		return reading.ErrorIn(member)
	case member.Named("status") || member.Named("terminal_state"):
		if member.Filled() && !isFinished(member.Text()) {
			reason := cmp.Or(review.Get("reason"), review.Get("message"), review.Get("error"), review.Get("summary"))
			return reading.Failure{Cause: "the reviewer's status is " + cmp.Or(member.Text(), member.Raw()), Words: reason.Text()}
		}
	case key.Is(word.UnfinishedField):
		failed = member.IsTrue() || member.Named("unreviewedFileCount") && member.Filled()
	case key.Is(word.FinishedField):
		failed = member.IsFalse()
	case member.Named("tool_calls"):
		failed = member.Get("failure_by_tool", "code_comment").Filled()
	case member.Named("coverage"):
		failed = review.Named("manifest") && member.Get("failed").Filled()
	case member.Named("summary"):
		// Here "errors" and "status" may be about the code.
		failed = member.Get("budget_exceeded").IsTrue() || member.Get("review_completed").IsFalse()
	case member.Named("analysis_summary") || member.Named("manifest"):
		return FailureOf(member)
	}
	if failed {
		return reading.Failure{Cause: "the reviewer says that it did not finish", Words: member.Key() + " is " + member.Raw()}
	}
	return reading.Failure{}
}

// isError tells a report of an error from a count or a list of findings at that level.
func isError(v jsondoc.Value) bool {
	if v.IsList() {
		return !v.Any(func(item jsondoc.Value) bool { return shapeOf(item).rated || shapeOf(item).placed })
	}
	return v.Named("error") || v.Integer(-1) < 0
}

// isFinished reports whether a review's status means that it ran to its end. An unknown status does not,
// nor does one that may be about the reviewer as well as the change, such as "failed".
func isFinished(status string) bool {
	term := word.Lookup(status)
	return term.Is(word.Finished, word.HasFindings, word.Approval, word.PlainApproval, word.PlainRefusal) ||
		statement.ReadPossibleVerdict(status) >= statement.Approves && !term.Is(word.FailedField, word.Unsuccessful)
}
