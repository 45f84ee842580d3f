package reply

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
)

// A failure is a reply's own word that it did not finish. The zero value is none.
type failure struct {
	cause, words string
	provider     bool
}

func (r *reading) failWith(f failure) {
	if f.cause == "" {
		return
	}
	r.fail(f.cause, f.words)
	if f.provider {
		r.blameProvider()
	}
}

// failureOf looks through a review, or what came in its place, for each way of saying that it did not finish.
func failureOf(v value) failure {
	const unfinished = "the reviewer says that it did not finish"
	if !v.isObject() {
		return failure{}
	}
	for member := range v.children() {
		failed := false
		switch fold(member.key()) {
		case "error", "errors", "runfailure":
			if isError(member) {
				return errorFailure(member)
			}
		case "status", "terminalstate":
			if member.filled() && !isFinished(member.text()) {
				reason := cmp.Or(v.get("reason"), v.get("message"), v.get("error"), v.get("summary")).text()
				return failure{cause: "the reviewer's status is " + cmp.Or(member.text(), member.raw()), words: reason}
			}
		case "iserror", "budgetexceeded", "truncated", "incomplete", "partial", "timedout", "skipped":
			failed = member.isTrue()
		case "reviewcompleted", "completed", "complete", "finished", "success":
			failed = member.isFalse()
		case "unreviewedfilecount":
			failed = member.filled()
		case "toolcalls":
			failed = member.get("failure_by_tool", "code_comment").filled()
		case "coverage":
			failed = v.named("manifest") && member.get("failed").filled()
		case "analysissummary", "summary", "manifest":
			if inner := summaryFailure(member); inner.cause != "" {
				return inner
			}
		}
		if failed {
			return failure{cause: unfinished, words: member.key() + " is " + member.raw()}
		}
	}
	return failure{}
}

// summaryFailure is failureOf for a part of a review, where "errors" and "status" may be about the code.
func summaryFailure(v value) failure {
	if v.named("summary") && !v.get("budget_exceeded").isTrue() && !v.get("review_completed").isFalse() {
		return failure{}
	}
	return failureOf(v)
}

// isError tells a report of an error from a count or a list of findings at that level.
func isError(v value) bool {
	if v.isList() {
		return v.filled() && !anyChild(v, func(item value) bool { return shapeOf(item).marksList() })
	}
	return v.filled() && (v.named("error") || v.integer(-1) < 0) && !v.is("none")
}

// errorFailure reads an error field: a message, or an object with a message and codes.
func errorFailure(v value) failure {
	f := failure{cause: "the reviewer reported an error", words: cmp.Or(v.get("message").text(), v.prose())}
	for _, field := range [...]string{"type", "code", "status"} {
		f.provider = f.provider || isProviderCode(v.get(field))
	}
	return f
}

// isProviderCode reports whether an error's code or type, which is never free text, points at the model's service.
func isProviderCode(v value) bool {
	const geminiSignIn = 41
	if n := v.integer(0); n != 0 {
		return n == geminiSignIn || n >= 400 && n < 600
	}
	return slices.Contains([]string{
		"overloaded", "ratelimit", "ratelimitexceeded", "authentication", "authenticationfailed", "fatalauthentication",
		"billing", "insufficientquota", "invalidapikey", "permission", "server", "api", "resourceexhausted", "unavailable",
	}, strings.TrimSuffix(fold(v.text()), "error"))
}

// isFinished reports whether a review's status means that it ran to its end. An unknown status does not.
func isFinished(status string) bool {
	switch said := phrase(status); said {
	case "complete", "completed", "success", "succeeded", "successful", "ok", "done", "finished", "reviewed",
		"completed with warnings", "issues found", "findings", "has findings", "warn", "warning":
		return true
	case "fail", "failed", "blocked":
		return false
	default:
		return exactStance(said) != findings.NoStance
	}
}
