package coordinator_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
)

func sayingOf(id string, status findings.PreviousStatus, reported ...findings.Finding) findings.Reply {
	reply := model("a", reported...)
	reply.Previous = []findings.PreviousAnswer{{ID: id, Status: status}}
	return reply
}

func TestGoingBackFromAFailedFixIsNoFix(t *testing.T) {
	first := withOrders(ordersFile()).complete(t, replies(model("a", injection())))
	id := only(t, coordinator.Decide(first)).ID
	for name, failed := range map[string][]fixture{
		"its line":       {ordersEdited("prefix+id", "prefix+trim(id)")},
		"the line above": {ordersEdited("statement()", "text()")},
		"twice":          {ordersEdited("statement()", "text()"), ordersEdited("statement()", "words()")},
	} {
		for _, reply := range []findings.Reply{model("a", injection()), sayingOf(id, findings.StillOpen)} {
			last := first
			for _, attempt := range failed {
				last = next(t, last, attempt, reply)
				require.NotEqual(t, coordinator.Allow, coordinator.Decide(last).Verdict, name)
			}
			for _, back := range append([]fixture{withOrders(ordersFile()), ordersEdited("end3", "last")}, failed...) {
				undone := next(t, last, back.with("notes.txt", "new\n"), model("a"))
				d := coordinator.Decide(undone)
				assert.Equal(t, []string{"not_reported_again BLOCKER"}, gapsOf(d), name)
				assert.Empty(t, d.Resolved, name)
				assert.Equal(t, coordinator.Allow, coordinator.Decide(next(t, undone, ordersEdited(query, "\trows := bound(id)\n"), model("a"))).Verdict, name)
			}
			fixed := coordinator.Decide(next(t, last, ordersEdited(query, "\trows := bound(id)\n"), model("a")))
			assert.Equal(t, coordinator.Allow, fixed.Verdict, name)
			require.Len(t, fixed.Resolved, 1, name)
			assert.Len(t, fixed.Resolved[0].Sources, 1, name)
		}
	}
}

func TestAQuotedFixCountsAfterAFailedOneIsTakenBack(t *testing.T) {
	first := withOrders(ordersFile()).complete(t, replies(model("a", injection())))
	second := next(t, first, ordersEdited("prefix+id", "prefix+trim(id)"), model("a", injection()))
	fixed := withOrders(ordersFile()).with("router.go", "id := digitsOnly(raw)\n")
	for quote, want := range map[string]coordinator.Verdict{"id := digitsOnly(raw)": coordinator.Allow, query: coordinator.NotProven} {
		file := "router.go"
		if quote == query {
			file = "orders.go"
		}
		assert.Equal(t, want, coordinator.Decide(next(t, second, fixed, callingFixed(t, second, file, quote))).Verdict, quote)
	}
}

func TestAnEditResolvesNothingThatItsReviewerStillSees(t *testing.T) {
	first := withOrders(ordersFile()).complete(t, replies(model("a", injection())))
	id, lowered := only(t, coordinator.Decide(first)).ID, injection(func(f *findings.Finding) { f.Severity = findings.Major })
	alsoFixed := sayingOf("0000", findings.StillOpen)
	alsoFixed.Previous = append(alsoFixed.Previous, findings.PreviousAnswer{ID: id, Status: findings.Fixed})
	for name, c := range map[string]struct {
		replies []findings.Reply
		want    coordinator.Verdict
	}{
		"silence":                      {[]findings.Reply{model("a")}, coordinator.Allow},
		"open":                         {[]findings.Reply{sayingOf(id, findings.StillOpen)}, coordinator.NotProven},
		"open, with a shortened id":    {[]findings.Reply{sayingOf(id[:7], findings.StillOpen)}, coordinator.NotProven},
		"fixed, with a shortened id":   {[]findings.Reply{sayingOf(id[:7], findings.Fixed)}, coordinator.Allow},
		"fixed, beside an unknown id":  {[]findings.Reply{alsoFixed}, coordinator.Allow},
		"at a lower severity":          {[]findings.Reply{model("a", lowered)}, coordinator.NotProven},
		"as a suggestion":              {[]findings.Reply{model("a", injection(func(f *findings.Finding) { f.Severity = findings.Suggestion }))}, coordinator.NotProven},
		"lower, and called fixed":      {[]findings.Reply{sayingOf(id, findings.Fixed, lowered)}, coordinator.Warn},
		"lower, from another reviewer": {[]findings.Reply{model("a"), model("b", lowered)}, coordinator.Warn},
	} {
		d := coordinator.Decide(next(t, first, ordersEdited("statement()", "text()"), c.replies...))
		assert.Equal(t, c.want, d.Verdict, name)
		assert.Equal(t, c.want == coordinator.NotProven, len(d.Resolved) == 0, name)
	}
}

func TestABlockerThatIsRewrittenInAnotherFileAndLoweredStaysOpen(t *testing.T) {
	first := withOrders(ordersFile()).complete(t, replies(model("a", injection())))
	moved := ordersEdited(query, "").with("store.go", "return conn.Run(head + key)\n")
	for title, want := range map[string]coordinator.Verdict{
		injection().Title: coordinator.NotProven, "SQL injection is still possible": coordinator.NotProven, "The error is not wrapped": coordinator.Warn,
	} {
		there := findings.Finding{Severity: findings.Major, File: "store.go", Line: 1, Title: title}
		assert.Equal(t, want, coordinator.Decide(next(t, first, moved, model("a", there))).Verdict, title)
	}
}

func TestAnAnswerMayShortenItsID(t *testing.T) {
	first := withOrders(ordersFile()).complete(t, replies(model("a", injection())))
	fixed := withOrders(ordersFile()).with("router.go", "id := digitsOnly(raw)\n")
	reply := callingFixed(t, first, "router.go", "id := digitsOnly(raw)")
	id := reply.Previous[0].ID
	for written, want := range map[string]coordinator.Verdict{id[:7]: coordinator.Allow, "#" + id: coordinator.Allow, id[:3]: coordinator.NotProven} {
		reply.Previous[0].ID = written
		assert.Equal(t, want, coordinator.Decide(next(t, first, fixed, reply)).Verdict, written)
	}
}

func TestALesserFindingInOtherWordsMayBeTheBlocker(t *testing.T) {
	first := withOrders(ordersFile()).complete(t, replies(model("a", injection())))
	id, edited := only(t, coordinator.Decide(first)).ID, ordersEdited("prefix+id", "prefix+lower(id)")
	for title, want := range map[string]coordinator.Verdict{
		"Lowercasing does not stop SQL injection": coordinator.NotProven,
		"Quotes still get through":                coordinator.NotProven,
		"The error is not wrapped":                coordinator.Warn,
	} {
		lesser := injection(func(f *findings.Finding) { f.Severity, f.Rule, f.Title, f.Detail = findings.Major, "", title, "" })
		second := next(t, first, edited, model("a", lesser))
		assert.Equal(t, want, coordinator.Decide(second).Verdict, title)
		assert.Equal(t, want, coordinator.Decide(next(t, second, edited.with("notes.txt", "new\n"), model("a", lesser))).Verdict, "again: "+title)
		assert.Equal(t, coordinator.Warn, coordinator.Decide(next(t, first, edited, sayingOf(id, findings.Fixed, lesser))).Verdict, title)
	}
}
