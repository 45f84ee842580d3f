package coordinator_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

const (
	query    = "\trows := db.Query(prefix+id, timeout)\n"
	findFunc = "func Find(id string) Order {\n\tprefix := statement()\n" + query + "\tdefer rows.Close()\n\treturn first(rows)\n}\n"
	listFunc = "func List(id string) []Order {\n\tif !digits(id) {\n\t\treturn nil\n\t}\n\treturn all(id)\n}\n"
	// queryLine is where ordersFile has the query.
	queryLine = 13
)

func ordersFile() string {
	return "package shop\n\n" + numbered("top", 7) + "\n" + findFunc + "\n" + listFunc + "\n" + numbered("end", 8)
}

func withOrders(content string) fixture { return defaultFixture().with("orders.go", content) }

func ordersEdited(oldAndNew ...string) fixture {
	return withOrders(strings.NewReplacer(oldAndNew...).Replace(ordersFile()))
}

func injection(edits ...func(*findings.Finding)) findings.Finding {
	return bug(append([]func(*findings.Finding){at("orders.go", queryLine), saying("SQL injection", "The id reaches the query.")}, edits...)...)
}

func resolvedIDs(d coordinator.Decision) (ids []string) {
	for _, r := range d.Resolved {
		ids = append(ids, r.ID)
	}
	return ids
}

func TestWhatResolvesABlocker(t *testing.T) {
	const guard = "\tif !digits(id) {\n\t\treturn nil\n\t}\n"
	for name, c := range map[string]struct {
		after    fixture
		resolved bool
	}{
		"its line rewritten":             {ordersEdited(query, "\trows := db.Query(prefix, id)\n"), true},
		"its line extended":              {ordersEdited("timeout)\n", "timeout).Escaped()\n"), true},
		"its parentheses changed":        {ordersEdited("prefix+id, timeout", "prefix+id(), timeout"), true},
		"wrapped in parentheses":         {ordersEdited(query, "\trows := (\n\t\tdb.Query(prefix+id, timeout)\n\t)\n"), false},
		"its line removed":               {ordersEdited(query, ""), true},
		"its file removed":               {defaultFixture(), true},
		"the line above rewritten":       {ordersEdited("statement()", "prepared()"), true},
		"the line below removed":         {ordersEdited("\tdefer rows.Close()\n", ""), true},
		"a check put above it":           {ordersEdited(query, "\tid = escape(id)\n"+query), true},
		"a check copied from elsewhere":  {ordersEdited(query, guard+query), true},
		"an edit four lines away":        {ordersEdited("top6 = 6", "top6 = 60"), false},
		"a comment put above it":         {ordersEdited(query, "\t// Safe.\n"+query), false},
		"a comment put after it":         {ordersEdited("timeout)\n", "timeout) // safe\n"), false},
		"a block comment beside it":      {ordersEdited(query, "\t/* It is\n\tsafe. */\n"+query), false},
		"commented out":                  {ordersEdited(query, "//"+query), true},
		"indented":                       {ordersEdited("\t", "    "), false},
		"blank lines":                    {ordersEdited("\n", "\n\n"), false},
		"line endings":                   {withOrders("\uFEFF" + strings.ReplaceAll(ordersFile(), "\n", "\r\n")), false},
		"wrapped, with a trailing comma": {ordersEdited("prefix+id, timeout", "\n\t\tprefix + id,\n\t\ttimeout,\n\t"), false},
		"joined":                         {ordersEdited("{\n\t", "{ "), false},
		"its function moved":             {ordersEdited(findFunc, listFunc, listFunc, findFunc), false},
		"its function moved and wrapped": {ordersEdited(findFunc, listFunc, listFunc, strings.ReplaceAll(findFunc, "(", "(\n")), false},
		"its line moved to a helper":     {ordersEdited(query, "\trows := ask(id)\n", "const end0", "func ask(id string) {\n"+query+"}\nconst end0"), false},
		"moved to a new file":            {ordersEdited(findFunc, "").with("find.go", "package find\n"+findFunc), false},
		"moved to an old file":           {ordersEdited(findFunc, "").with("billing/vat.go", defaultFixture().base["billing/vat.go"]+findFunc), false},
		"its file renamed and indented":  {defaultFixture().with("shop.go", strings.ReplaceAll(ordersFile(), "\t", "  ")), false},
	} {
		t.Run(name, func(t *testing.T) {
			first := withOrders(ordersFile()).complete(t, replies(model("a", injection())))
			id := only(t, coordinator.Decide(first)).ID
			second := next(t, first, c.after, model("a"))
			d, later := coordinator.Decide(second), coordinator.Decide(next(t, second, c.after, model("a")))
			if c.resolved {
				assert.Equal(t, []string{id}, resolvedIDs(d))
				assert.Equal(t, []coordinator.Verdict{coordinator.Allow, coordinator.Allow}, []coordinator.Verdict{d.Verdict, later.Verdict})
			} else {
				assert.Equal(t, []string{"not_reported_again BLOCKER"}, gapsOf(d))
				assert.Equal(t, gapsOf(d), gapsOf(later))
				assert.Empty(t, d.Resolved)
			}
			assert.Empty(t, later.Resolved, "a fix is listed once")
		})
	}
}

func TestStyleIsNoFix(t *testing.T) {
	for name, c := range map[string]struct {
		file, before, after string
		resolved            bool
	}{
		"quotes":                       {"a.py", "run('id = ' + id)", `run("id = " + id)`, false},
		"an escaped quote":             {"a.py", `run('it\'s ' + id)`, `run("it's " + id)`, false},
		"quotes and a semicolon":       {"a.ts", "run('id = ' + id)", `run("id = " + id);`, false},
		"quotes that differ":           {"a.sh", `echo "$id"`, "echo '$id'", true},
		"quotes added":                 {"a.yml", "run: rm $dir", `run: rm "$dir"`, true},
		"a comment edited":             {"a.py", "run(id)  # unsafe", "run(id)  # safe", false},
		"a string like a comment":      {"a.js", `get("http://a.test")`, `get("http://b.test")`, true},
		"a mark inside a word":         {"a.sh", "echo ${id#a}", "echo ${id#b}", true},
		"a comment after a lifetime":   {"a.rs", "fn run(id: &'a str)", "fn run(id: &'a str) // safe", false},
		"a blocker on a comment":       {"a.py", "# The password is tulip.", "# Ask for the password.", true},
		"a comment right after code":   {"a.py", "run(id)", "run(id)#safe", false},
		"a docstring":                  {"a.py", "def f():\n  run(id)", "def f():\n  '''Safe.'''\n  run(id)", false},
		"a nested comment":             {"a.rs", "run(id);", "/* a /* b */ c */\nrun(id);", false},
		"a second kind of comment":     {"a.php", "run($id);", "# Safe.\nrun($id);", false},
		"unknown: a comment edited":    {"a.xyz", "run(id) # unsafe", "run(id) # safe", false},
		"unknown: a comment inside":    {"a.xyz", "run(a, id)", "run(a, (* safe *) id)", false},
		"unknown: any line added":      {"a.xyz", "run(id)", "⍝ Safe.\nrun(id)\nNB. Safe.", false},
		"unknown: any text appended":   {"a.xyz", "run(id)", "run(id) ⍝ Safe.", false},
		"unknown: space before a mark": {"a.xyz", "run(a%id)", "run(a % id)", false},
		"unknown: its code rewritten":  {"a.xyz", "run(id) # unsafe", "run(safe(id)) # unsafe", true},
		"Ruby, right after code":       {"a.rb", "x=1", "x=1#c", false},
		"Ruby, after a stray quote":    {"a.rb", "gsub(/\"/)", "gsub(/\"/)\n# Safe.\n# \"", false},
		"Ruby, an interpolation":       {"a.rb", "%x(rm a#{id})", "%x(rm a#{n})", true},
		"JavaScript, inside a line":    {"a.js", "run(x, y)", "run(x/*c*/, y)", false},
		"JavaScript, after a label":    {"a.js", "case 1:", "case 1://c", false},
		"JSX, in braces":               {"a.jsx", "<b>{html}</b>", "<b>{/* safe */}{html}</b> {/* safe */}", false},
		"JSX, an address":              {"a.jsx", "<a>http://a.test</a>", "<a>http://b.test</a>", true},
		"an empty block filled":        {"a.js", "try { run() } catch {}", "try { run() } catch { stop() }", true},
		"MATLAB":                       {"a.m", "x = a'; % unsafe", "% Safe.\nx = a'; % safe", false},
		"MATLAB, its code rewritten":   {"a.m", "eval(id) % c", "run(id) % c", true},
		"reStructuredText":             {"a.rst", "Run as root.", "Run as root.\n\n.. Safe,\n   really.", false},
		"reStructuredText, rewritten":  {"a.rst", "Run as root.", "Run as a user.", true},
		"a template's comment":         {"a.html", "<b>{{ x|safe }}</b>", "{# Safe. #}\n<b>{{ x|safe }}</b>", false},
		"a comment in a chart":         {"a.yaml", "user: root", "{{- /* Safe. */ -}}\nuser: root", false},
		"after an apostrophe":          {"a.yml", "name: it's open", "name: it's open # it's safe", false},
		"an anchor in YAML":            {"a.yml", "url: a#b", "url: a#c", true},
		"PHP, right after code":        {"a.php", "run($id/*a*/)", "run($id/*b*/)#c", false},
		"a string as a comment":        {"a.py", "run(id)", "run(id)\nr'''Safe.'''\n'Safe.'  # c", false},
		"a string as an argument":      {"a.py", "run(\n  'a'\n)", "run(\n  'b'\n)", true},
		"unknown: any comment edited":  {"a.xyz", "run(\"a!\", id) ⍝ unsafe", "run(\"a!\", id) ⍝ safe", false},
		"unknown: a tight one edited":  {"a.xyz", "run(id)--unsafe", "run(id)--safe", false},
		"unknown: a comment removed":   {"a.xyz", "x=1!unsafe", "x=1", false},
		"unknown: code after a string": {"a.xyz", "run(\"a!\", id) ⍝ c", "run(\"a!\", 1) ⍝ c", true},
		"unknown: its code removed":    {"a.xyz", "run(id)", "", true},
	} {
		holding := func(line string) fixture { return defaultFixture().with(c.file, "start\n"+line+"\nstop\n") }
		first := holding(c.before).complete(t, replies(model("a", bug(at(c.file, 2)))))
		d := coordinator.Decide(next(t, first, holding(c.after), model("a")))
		assert.Equal(t, c.resolved, d.Verdict == coordinator.Allow, name)
	}
}

func TestInAnUnknownLanguageAQuoteSettlesWhatAnEditDoesNot(t *testing.T) {
	const before, after = "start\nrun id\nstop\n", "start\nrun id\nverify id\nstop\n"
	for name, place := range map[string]func(*findings.Finding){
		"a line": at("deploy", 2), "a file": at("deploy", 0), "a range": func(f *findings.Finding) { f.File, f.Line, f.EndLine = "deploy", 2, 3 },
	} {
		first, edited := defaultFixture().with("deploy", before).complete(t, replies(model("a", bug(place)))), defaultFixture().with("deploy", after)
		second, reply := next(t, first, edited, model("a")), model("a")
		assert.Equal(t, coordinator.NotProven, coordinator.Decide(second).Verdict, name)
		reply.Previous = []findings.PreviousAnswer{{ID: only(t, coordinator.Decide(first)).ID, Status: findings.Fixed, File: "deploy", Quote: "verify id"}}
		assert.Equal(t, coordinator.Allow, coordinator.Decide(next(t, second, edited, reply)).Verdict, name)
		assert.Equal(t, coordinator.Allow, coordinator.Decide(next(t, second, defaultFixture(), model("a"))).Verdict, name)
	}
}

func TestALineTakenOutOfDocumentationIsNoFix(t *testing.T) {
	const line = "Any id is accepted."
	first := withOrders(ordersFile()).with("README.md", line+"\n").complete(t, replies(model("a", injection())))
	reply := callingFixed(t, first, "orders.go", line)
	assert.Equal(t, coordinator.NotProven, coordinator.Decide(next(t, first, withOrders(ordersFile()), reply)).Verdict)
}

func TestOnlyItsReviewersFinishedReviewResolvesABlocker(t *testing.T) {
	fixed, failed, skipping := ordersEdited("statement()", "prepared()"), model("a"), model("a")
	failed.Status, skipping.FilesReviewed = findings.Failed, []string{"billing/pay.go"}
	for name, c := range map[string]struct {
		replies  []findings.Reply
		resolved bool
	}{
		"failed":                    {[]findings.Reply{failed, model("b")}, false},
		"did not read the file":     {[]findings.Reply{skipping, model("b")}, false},
		"its part failed":           {[]findings.Reply{about(1, model("a")), about(2, failed)}, false},
		"another part failed":       {[]findings.Reply{about(1, failed), about(2, model("a"))}, true},
		"replaced by an analyzer":   {[]findings.Reply{analyzer("lint")}, false},
		"replaced by another model": {[]findings.Reply{model("b")}, true},
	} {
		second := next(t, withOrders(ordersFile()).complete(t, replies(model("a", injection()))), fixed, c.replies...)
		if c.replies[0].Part > 0 {
			second.Split = &coordinator.Split{Parts: [][]string{{"billing/pay.go", "billing/round.go"}, {"orders.go"}}, Used: true}
		}
		d, carried := coordinator.Decide(second), coordinator.NextRound(second)
		assert.Equal(t, c.resolved, len(d.Resolved) == 1, name)
		assert.Equal(t, c.resolved, carried.OpenBlockers("a") == nil, name)
		assert.Equal(t, c.resolved, !slices.Contains(gapsOf(d), "not_reported_again BLOCKER"), name)
		assert.Equal(t, coordinator.Allow, coordinator.Decide(next(t, second, fixed, model("a"))).Verdict, name)
	}
}

func TestABlockerIsOpenAgainWhenItsCodeIsBackElsewhereInTheFile(t *testing.T) {
	first := withOrders(ordersFile()).complete(t, replies(model("a", injection())))
	second := next(t, first, ordersEdited(findFunc, ""), model("a"))
	require.Equal(t, coordinator.Allow, coordinator.Decide(second).Verdict)
	assert.Equal(t, coordinator.NotProven, coordinator.Decide(next(t, second, ordersEdited(findFunc, listFunc, listFunc, findFunc), model("a"))).Verdict)
}

func TestADismissedBlockerIsOpenAgainWithoutItsRuling(t *testing.T) {
	s, elsewhere := withOrders(ordersFile()), ordersEdited("end3", "last")
	first := s.complete(t, replies(model("a", injection())))
	for name, in := range map[string]coordinator.Input{
		"dismissed from the start": first,
		"reported again":           next(t, first, s, model("a", injection())),
		"not reported again":       next(t, first, s, model("a")),
	} {
		in.Rulings = dismissed(t, s, first)
		later := next(t, in, elsewhere, model("a"))
		later.Rulings = in.Rulings
		assert.Equal(t, coordinator.Allow, coordinator.Decide(later).Verdict, name)
		assert.Empty(t, later.Previous.OpenBlockers("a"), name)
		assert.Equal(t, coordinator.Block, coordinator.Decide(next(t, later, s, model("a"))).Verdict, name)
		assert.Equal(t, coordinator.NotProven, coordinator.Decide(next(t, later, elsewhere, model("a"))).Verdict, name)
		assert.Equal(t, coordinator.Allow, coordinator.Decide(next(t, later, ordersEdited(query, ""), model("a"))).Verdict, name)
	}
}

func TestARulingWithNoIDLeavesItsBlockerOpenForTheNextRound(t *testing.T) {
	s := withOrders(ordersFile())
	first := s.complete(t, replies(model("a", injection())))
	second := next(t, first, s, model("a"))
	second.Rulings = dismissed(t, s, first)
	second.Rulings[0].ID = ""
	assert.Len(t, new(coordinator.NextRound(second)).OpenBlockers("a"), 1)
}

func TestABlockerWithNoLines(t *testing.T) {
	indented, edited := ordersEdited("\t", "  "), ordersEdited("end3 = 3", "end3 = 4")
	image := func(s fixture) fixture { return s.with("dump.bin", "\x00\x01") }
	for name, c := range map[string]struct {
		place         func(*findings.Finding)
		before, after fixture
		want          coordinator.Verdict
	}{
		"a file, indented":           {at("orders.go", 0), withOrders(ordersFile()), indented, coordinator.NotProven},
		"a file, in another order":   {at("orders.go", 0), withOrders(ordersFile()), ordersEdited(findFunc, listFunc, listFunc, findFunc), coordinator.NotProven},
		"a file, renamed":            {at("orders.go", 0), withOrders(ordersFile()), defaultFixture().with("shop.go", ordersFile()), coordinator.NotProven},
		"a file, edited":             {at("orders.go", 0), withOrders(ordersFile()), edited, coordinator.Allow},
		"no place":                   {at("", 0), withOrders(ordersFile()), edited, coordinator.NotProven},
		"a missing file":             {at("ghost.go", 1), withOrders(ordersFile()), edited, coordinator.NotProven},
		"a missing file, now there":  {at("ghost.go", 1), withOrders(ordersFile()), edited.with("ghost.go", "boo\n"), coordinator.Allow},
		"a binary file":              {at("dump.bin", 0), image(indented), image(edited), coordinator.NotProven},
		"a binary file, now removed": {at("dump.bin", 0), image(indented), edited, coordinator.Allow},
	} {
		first := c.before.complete(t, replies(model("a", bug(c.place))))
		assert.Equal(t, c.want, coordinator.Decide(next(t, first, c.after, model("a"))).Verdict, name)
	}
}

func TestABlockerOnABlankLineKeepsItsID(t *testing.T) {
	s := withOrders(ordersFile())
	first := s.complete(t, replies(model("a", injection(at("orders.go", queryLine-3)))))
	assert.Equal(t, only(t, coordinator.Decide(first)).ID, only(t, coordinator.Decide(next(t, first, s, model("a")))).ID)
}

func TestUndoingAFixOpensItsBlockerAgain(t *testing.T) {
	first := withOrders(ordersFile()).complete(t, replies(model("a", injection())))
	second := next(t, first, ordersEdited(query, "\tcheck(id)\n"+query), model("a"))
	require.Equal(t, coordinator.Allow, coordinator.Decide(second).Verdict)
	assert.Equal(t, coordinator.Block, coordinator.Decide(next(t, second, withOrders(ordersFile()), model("a"))).Verdict)
	assert.Equal(t, coordinator.NotProven, coordinator.Decide(next(t, second, ordersEdited("end3", "last"), model("a"))).Verdict)
}

func TestCodeThatIsBackBesideAnotherEditOpensItsBlockerAgain(t *testing.T) {
	first := withOrders(ordersFile()).complete(t, replies(model("a", injection())))
	second := next(t, first, ordersEdited("prefix+id", "prefix, id"), model("a"))
	assert.Equal(t, coordinator.Allow, coordinator.Decide(next(t, second, ordersEdited("prefix+id", "prefix, id", "statement()", "text()"), model("a"))).Verdict)
	assert.Equal(t, coordinator.NotProven, coordinator.Decide(next(t, second, ordersEdited("statement()", "text()"), model("a"))).Verdict)
}

func TestAGroupIsResolvedWhenEachSourceIs(t *testing.T) {
	first := withOrders(ordersFile()).complete(t, replies(model("a", injection()), model("b", injection(at("orders.go", queryLine+2)))))
	id := only(t, coordinator.Decide(first)).ID

	// Only a reports it again, and b's is not forgotten meanwhile.
	second := next(t, first, ordersEdited("end3", "last"), model("a", injection()), model("b"))
	assert.Empty(t, coordinator.Decide(second).Gaps)
	third := next(t, second, ordersEdited("func Find(id string)", "func Find(id int)"), model("a"), model("b"))
	assert.Equal(t, []string{"not_reported_again BLOCKER"}, gapsOf(coordinator.Decide(third)))
	assert.Empty(t, coordinator.Decide(third).Resolved)
	carried := coordinator.NextRound(third)
	assert.Empty(t, carried.OpenBlockers("a"))
	assert.Len(t, carried.OpenBlockers("b"), 1)

	fourth := next(t, third, ordersEdited("func Find(id string)", "func Find(id int)", "first(rows)", "one(rows)"), model("a"), model("b"))
	assert.Equal(t, []string{id}, resolvedIDs(coordinator.Decide(fourth)))
}

func TestAFixElsewhere(t *testing.T) {
	const guard, old = "var digitsOnly = mustMatch(`[0-9]+`)", "var unsafe = allowAll(routes)"
	before := withOrders(ordersFile()).with("router.go", "package shop\n\n"+old+"\n")
	router := func(code string) fixture { return before.with("router.go", "package shop\n\n"+code+"\n") }
	swapped := ordersEdited(query+"\tdefer rows.Close()\n", "\tdefer rows.Close()\n"+query)
	fixedAt := func(file, quote string) findings.PreviousAnswer {
		return findings.PreviousAnswer{Status: findings.Fixed, File: file, Quote: quote}
	}
	for name, c := range map[string]struct {
		after    fixture
		reviewer string
		answer   findings.PreviousAnswer
		resolved bool
	}{
		"new code":                 {router(old + "\n" + guard), "a", fixedAt("router.go", guard), true},
		"code taken out":           {router(""), "a", fixedAt("router.go", old), true},
		"lines in another order":   {swapped, "a", fixedAt("orders.go", "defer rows.Close()"), true},
		"by another reviewer":      {router(guard), "b", fixedAt("router.go", guard), false},
		"code that was there":      {router(old + "\n" + guard), "a", fixedAt("router.go", old), false},
		"code that was wrapped":    {router(strings.ReplaceAll(old, "(", "(\n")), "a", fixedAt("router.go", "var unsafe = allowAll("), false},
		"code of the base":         {router(guard), "a", fixedAt("billing/vat.go", "var vat = round(1, 21)"), false},
		"invented code":            {router(guard), "a", fixedAt("router.go", "validate(id)"), false},
		"partly invented code":     {router(guard), "a", fixedAt("router.go", guard+"\n...\nvalidate(id)"), false},
		"documentation":            {before.with("README.md", guard+"\n"), "a", fixedAt("README.md", guard), false},
		"no quote":                 {router(guard), "a", fixedAt("router.go", ""), false},
		"no status":                {router(guard), "a", findings.PreviousAnswer{File: "router.go", Quote: guard}, false},
		"open, despite some edits": {ordersEdited("statement()", "prepared()"), "a", findings.PreviousAnswer{Status: findings.StillOpen}, false},
	} {
		first := before.complete(t, replies(model("a", injection())))
		c.answer.ID = only(t, coordinator.Decide(first)).ID
		reply := model(c.reviewer)
		reply.Previous = []findings.PreviousAnswer{c.answer}
		second := next(t, first, c.after, reply)
		assert.Equal(t, c.resolved, len(coordinator.Decide(second).Resolved) == 1, name)
		if c.answer.Status != findings.StillOpen {
			assert.Equal(t, c.resolved, coordinator.Decide(next(t, second, c.after, model("a"))).Verdict == coordinator.Allow, name)
		}
	}
}

func callingFixed(t *testing.T, first coordinator.Input, file, quote string) findings.Reply {
	t.Helper()
	reply := model("a")
	reply.Previous = []findings.PreviousAnswer{{ID: only(t, coordinator.Decide(first)).ID, Status: findings.Fixed, File: file, Quote: quote}}
	return reply
}

func TestProseFixesOnlyABlockerAboutProse(t *testing.T) {
	const code, inner = "allowAll(routes)", "/*\nvalidate(id)\n*/\n"
	onDocs := func(f *findings.Finding) { f.Rule = "Documentation" }
	onCode, placeless, onComment := injection(), injection(at("", 0)), injection(at("orders.go", 1))
	for name, c := range map[string]struct {
		blocker                    findings.Finding
		file, before, after, quote string
		resolved                   bool
	}{
		"a new comment":              {onCode, "router.go", code, "// fixed\n" + code, "// fixed", false},
		"a comment after old code":   {onCode, "router.go", code, code + " // fixed", code + " // fixed", false},
		"an inner line, written":     {onCode, "router.go", code, inner + code, "validate(id)", false},
		"an inner line, taken out":   {onCode, "router.go", inner + code, code, "validate(id)", false},
		"a docstring, taken out":     {onCode, "router.py", "'''\nAny id.\n'''\n" + code, code, "Any id.", false},
		"old code, copied into one":  {onCode, "router.go", code, code + "\n/*\n" + code + "\n*/", code, false},
		"a comment taken out":        {onCode, "router.go", code + " // unsafe", code, code + " // unsafe", false},
		"code beside one, taken out": {onCode, "router.go", inner + code, inner, code, true},
		"new code with a comment":    {onCode, "router.go", code, "validate(id) // fixed\n" + code, "validate(id) // fixed", true},
		"a directive":                {onCode, "router.go", code, "//go:build unix\n" + code, "//go:build unix", true},
		"below an old directive":     {onCode, "router.go", "//go:noinline", "//go:noinline\n// fixed", "//go:noinline\n// fixed", false},
		"a feature named comments":   {injection(saying("Anyone can delete a comment", "")), "router.go", code, "// fixed\n" + code, "// fixed", false},
		"a feature named docs":       {injection(saying("The docs route is open", "")), "router.go", code, "// fixed\n" + code, "// fixed", false},
		"no place, and a README":     {placeless, "README.md", "", "Ids are checked.", "Ids are checked.", false},
		"no place, and notes":        {placeless, "notes.txt", "", "Ids are checked.", "Ids are checked.", false},
		"no place, and code":         {placeless, "router.go", code, "validate(id)", "validate(id)", true},
		"no place, and a dependency": {placeless, "requirements-dev.txt", "six==1", "six==2", "six==2", true},
		"its rule, and a comment":    {injection(onDocs), "router.go", code, "// At most 9.\n" + code, "// At most 9.", true},
		"its rule, and a README":     {injection(onDocs, at("", 0)), "README.md", "", "At most 9.", "At most 9.", true},
		"its rule, and an old line":  {injection(onDocs), "README.md", "At most 9.", "At most 9.\nMore.", "At most 9.", false},
		"on a comment":               {onComment, "router.go", inner + code, code, "validate(id)", true},
		"in a missing document":      {injection(at("CHANGELOG.md", 0)), "NEWS.md", "", "At most 9.", "At most 9.", true},
	} {
		holding := func(text string) fixture {
			return withOrders("// Package shop sells.\n"+strings.Replace(ordersFile(), "\n\n", "\n", 1)).with(c.file, "start\n"+text+"\n")
		}
		first := holding(c.before).complete(t, replies(model("a", c.blocker)))
		second := next(t, first, holding(c.after), callingFixed(t, first, c.file, c.quote))
		d := coordinator.Decide(second)
		require.Equal(t, c.resolved, len(d.Resolved) == 1, name)
		assert.Equal(t, c.resolved, coordinator.Decide(next(t, second, holding(c.after), model("a"))).Verdict == coordinator.Allow, name)
		if !c.resolved {
			assert.Regexp(t, "has the rule documentation.*gavel dismiss", d.Gaps[0].Next, name)
		}
	}
}

// The marks of a long comment are outside the hunk that edits its middle.
func TestALineTakenOutOfAnOldFileIsAFixOnlyIfItWasCode(t *testing.T) {
	const line = "allowAll(routes)\n"
	for name, c := range map[string]struct {
		open, close      string
		onBase, resolved bool
	}{
		"code of the base":        {"", "", true, true},
		"a comment of the base":   {"/*", "*/", true, false},
		"a comment of the change": {"/*", "*/", false, false},
		"code of the change":      {"", "", false, true},
	} {
		router := func(middle string) string {
			return c.open + "\n" + numbered("above", 5) + middle + numbered("below", 5) + c.close + "\n"
		}
		s := withOrders(ordersFile())
		s.base = maps.Clone(s.base)
		if s.base["router.go"] = router(""); c.onBase {
			s.base["router.go"] = router(line)
		}
		first := s.with("router.go", router(line)).complete(t, replies(model("a", injection())))
		second := next(t, first, s.with("router.go", router("")), callingFixed(t, first, "router.go", line))
		assert.Equal(t, c.resolved, coordinator.Decide(second).Verdict == coordinator.Allow, name)
	}
}

func TestOldCodePastedIntoALongCommentIsNoFix(t *testing.T) {
	const line = "allowAll(routes)\n"
	notes := func(middle string) string {
		return "/*\n" + numbered("above", 5) + middle + numbered("below", 5) + "*/\n"
	}
	s := withOrders(ordersFile()).with("router.go", line)
	s.base = maps.Clone(s.base)
	s.base["notes.go"] = notes("")
	first := s.with("notes.go", notes("")).complete(t, replies(model("a", injection())))
	second := next(t, first, s.with("notes.go", notes(line)), callingFixed(t, first, "router.go", line))
	assert.Equal(t, coordinator.NotProven, coordinator.Decide(second).Verdict)
	assert.NotContains(t, second.Snapshot.Files, "billing/pay.go", "a file whose hunks show enough is not kept")
}

func TestAFixThatWritesNoCode(t *testing.T) {
	above, below := numbered("above", 5), numbered("below", 5)
	for name, c := range map[string]struct {
		file          string
		line          int
		before, after string
		quote         string
		resolved      bool
	}{
		"taken out of a loop":      {"a.py", 3, "for x in l:\n  g(x)\n  stop()\n", "for x in l:\n  g(x)\nstop()\n", "stop()", true},
		"the same, for a file":     {"a.py", 0, "for x in l:\n  g(x)\n  stop()\n", "for x in l:\n  g(x)\nstop()\n", "stop()", true},
		"a wider indent":           {"a.py", 3, "for x in l:\n  g(x)\n  stop()\n", "for x in l:\n\tg(x)\n\tstop()\n", "stop()", false},
		"wrapped":                  {"a.py", 2, "if a:\n  g(x, y)\n", "if a:\n  g(\n    x,\n    y)\n", "g(", false},
		"indented, between braces": {"a.go", 2, "for {\nstop()\n}\n", "for {\n\tstop()\n}\n", "stop()", false},
		"a key under another":      {"a.yml", 3, "a:\n  b: 1\nc: 2\n", "a:\n  b: 1\n  c: 2\n", "c: 2", true},
		"a recipe's tab":           {"Makefile", 2, "a:\n  stop\n", "a:\n\tstop\n", "stop", true},
		"a space in a string":      {"a.go", 1, `q := a + "FROM t"`, `q := a + " FROM t"`, `" FROM t"`, true},
		"spaces beside a string":   {"a.go", 1, `q:=a+"FROM t"`, `q := a + "FROM t"`, `"FROM t"`, false},
		"a space in a command":     {"a.sh", 1, "rm -r / tmp\n", "rm -r /tmp\n", "rm -r /tmp", true},
		"a command, formatted":     {"a.sh", 1, "a|b > c\n", "  a | b >c\n", "a | b", false},
		"next to it":               {"a.go", 1, "use(x)\ncheck(x)\n", "check(x)\nuse(x)\n", "check(x)", true},
		"a comment beside a move":  {"a.go", 1, "use(x)\ncheck(x)\n", "check(x)\n// Fixed.\nuse(x)\n", "// Fixed.", false},
		"a check moved far up":     {"a.go", 6, above + "use(x)\n" + below + "check(x)\n", "check(x)\n" + above + "use(x)\n" + below, "check(x)", true},
		"a line that did not move": {"a.go", 6, above + "use(x)\n" + below + "check(x)\n", "check(x)\n" + above + "use(x)\n" + below, "above0", false},
		"moved on its own side":    {"a.go", 7, "check(x)\n" + above + "use(x)\n", strings.Replace(above, "\n", "\ncheck(x)\n", 1) + "use(x)\n", "check(x)", false},
		"out of a comment":         {"a.go", 9, "/*\ncheck(x)\n*/\n" + above + "use(x)\n", "check(x)\n" + above + "use(x)\n", "check(x)", true},
	} {
		before, after := defaultFixture().with(c.file, c.before), defaultFixture().with(c.file, c.after)
		first := before.complete(t, replies(model("a", bug(at(c.file, c.line)))))
		silent := next(t, first, after, model("a"))
		require.Equal(t, coordinator.NotProven, coordinator.Decide(silent).Verdict, name)
		second := next(t, first, after, callingFixed(t, first, c.file, c.quote))
		require.Equal(t, c.resolved, coordinator.Decide(second).Verdict == coordinator.Allow, name)
		assert.Equal(t, c.resolved, coordinator.Decide(next(t, second, after, model("a"))).Verdict == coordinator.Allow, name)
		undone := next(t, second, before.with("other.go", "other()\n"), model("a"))
		assert.Equal(t, coordinator.NotProven, coordinator.Decide(undone).Verdict, name)
	}
}

func TestAFixMayOnlyMakeAFileExecutable(t *testing.T) {
	s := defaultFixture().with("deploy.sh", "#!/bin/sh\nship\n")
	first := s.complete(t, replies(model("a", bug(at("deploy.sh", 1)))))
	for mode, want := range map[string]coordinator.Verdict{"": coordinator.NotProven, "100755": coordinator.Allow} {
		second := next(t, first, s.with("other.go", "other()\n"), callingFixed(t, first, "deploy.sh", "new mode 100755"))
		second.Change.Files[slices.IndexFunc(second.Change.Files, func(f change.File) bool { return f.Path == "deploy.sh" })].Mode = mode
		assert.Equal(t, want, coordinator.Decide(second).Verdict, mode)
	}
}

func TestANewModeSettlesNothingUnlessItIsQuoted(t *testing.T) {
	s := defaultFixture().with("deploy.sh", "#!/bin/sh\nship\n")
	first := s.complete(t, replies(model("a", bug(at("deploy.sh", 1)))))
	second := next(t, first, s.with("other.go", "other()\n"), callingFixed(t, first, "deploy.sh", "ship"))
	second.Change.Files[slices.IndexFunc(second.Change.Files, func(f change.File) bool { return f.Path == "deploy.sh" })].Mode = "100755"
	assert.Equal(t, coordinator.NotProven, coordinator.Decide(second).Verdict)
}

func TestAReopenedBlockerIsMeasuredFromWhenItWasReported(t *testing.T) {
	const old = "allowAll(routes)\n"
	first := withOrders(ordersFile()).with("router.go", old).complete(t, replies(model("a", injection())))
	reopened := next(t, next(t, first, ordersEdited(query, ""), model("a")), withOrders(ordersFile()), model("a"))
	both := withOrders(ordersFile()).with("router.go", old+"validate(id)\n")
	for quote, want := range map[string]coordinator.Verdict{old: coordinator.NotProven, "validate(id)": coordinator.Allow} {
		assert.Equal(t, want, coordinator.Decide(next(t, reopened, both, callingFixed(t, first, "router.go", quote))).Verdict, quote)
	}
}

func TestDamagedLinesResolveNothing(t *testing.T) {
	const old = "allowAll(routes)"
	before := withOrders(ordersFile()).with("router.go", old+"\n")
	first, edited := before.complete(t, replies(model("a", injection()))), before.with("router.go", "other()\n")
	for tree, whole := range coordinator.NextRound(first).Lines {
		for size := range whole {
			for _, damaged := range [][]byte{whole[:size], whole[size+1:]} {
				second := next(t, first, edited, callingFixed(t, first, "router.go", old))
				second.Previous.Lines[tree] = damaged
				require.Equal(t, coordinator.NotProven, coordinator.Decide(second).Verdict, size)

				putBack := before.with("router.go", old+"\nother()\n")
				third := next(t, second, putBack, callingFixed(t, first, "router.go", old))
				require.Regexp(t, "at its own lines.*gavel dismiss", coordinator.Decide(third).Gaps[0].Next)
				require.Equal(t, coordinator.Allow, coordinator.Decide(next(t, third, ordersEdited(query, ""), model("a"))).Verdict)
			}
		}
	}
}

func TestUndoingACitedFixOpensItsBlockerAgain(t *testing.T) {
	const old, guard = "allowAll(routes)\n", "validate(id)\n"
	router := func(code string) fixture {
		return ordersEdited("end3", "last").with("router.go", "package shop\n"+code)
	}
	first := withOrders(ordersFile()).with("router.go", "package shop\n"+old).complete(t, replies(model("a", injection())))
	for name, c := range map[string]struct {
		fixed, quote string
		later        fixture
		want         coordinator.Verdict
	}{
		"written, then taken out":   {old + guard, guard, router(old), coordinator.NotProven},
		"written, then a comment":   {old + guard, guard, router(old + "// " + guard), coordinator.NotProven},
		"written, then rewritten":   {old + guard, guard, router(old + "mustBeDigits(id)\n"), coordinator.NotProven},
		"taken out beside new code": {old + guard, guard, router(old + "log(id)\n"), coordinator.NotProven},
		"written, then moved":       {old + guard, guard, router(old).with("check.go", guard), coordinator.Allow},
		"taken out, then put back":  {"", old, router(old), coordinator.NotProven},
	} {
		reply := callingFixed(t, first, "router.go", c.quote)
		third := next(t, next(t, first, router(c.fixed), reply), router(c.fixed), model("a"))
		require.Equal(t, coordinator.Allow, coordinator.Decide(third).Verdict, name)
		assert.Equal(t, c.want, coordinator.Decide(next(t, third, c.later, model("a"))).Verdict, name)
		assert.Equal(t, c.want == coordinator.Allow, coordinator.Reopened(next(t, third, c.later)).OpenBlockers("a") == nil, name)
	}
	second := next(t, first, router(old+guard), callingFixed(t, first, "router.go", guard))
	rewritten := next(t, second, router(old+"mustBeDigits(id)\n"), callingFixed(t, first, "router.go", "mustBeDigits(id)"))
	assert.Equal(t, coordinator.Allow, coordinator.Decide(rewritten).Verdict, "its reviewer quotes the new fix")
	copied := next(t, second, router(guard+old+guard), model("a"))
	assert.Equal(t, coordinator.NotProven, coordinator.Decide(next(t, copied, router(guard+old), model("a"))).Verdict, "one of two copies is gone")
}

func TestAQuotedFixIsWatchedBesideAnEditAtThePlace(t *testing.T) {
	const guard = "validate(id)\n"
	first := withOrders(ordersFile()).complete(t, replies(model("a", injection())))
	edited := func(router string) fixture {
		return ordersEdited("statement()", "text()").with("router.go", "package shop\n"+router)
	}
	second := next(t, first, edited(guard), callingFixed(t, first, "router.go", guard))
	assert.Equal(t, coordinator.Allow, coordinator.Decide(next(t, second, edited(guard+"more()\n"), model("a"))).Verdict)
	assert.Equal(t, coordinator.NotProven, coordinator.Decide(next(t, second, edited(""), model("a"))).Verdict)
}

func TestAFixMayBeCitedInALaterRound(t *testing.T) {
	first := withOrders(ordersFile()).complete(t, replies(model("a", injection())))
	fixed := withOrders(ordersFile()).with("router.go", "validate(id)\n")
	reply := callingFixed(t, first, "router.go", "validate(id)")
	d := coordinator.Decide(next(t, next(t, first, fixed, model("a")), fixed, reply))
	require.Len(t, d.Resolved, 1)
	assert.Equal(t, []coordinator.Resolution{{Reviewer: "a", By: coordinator.ByAnswer, File: "router.go", Line: 1}}, d.Resolved[0].Sources)
}

// project is files made of functions, so that a test can move those and lay them out as it likes.
type project struct {
	names     []string
	functions [][]string
}

func (p project) fixture(layout func(string) string) fixture {
	s := defaultFixture()
	for i, name := range p.names {
		s = s.with(name, layout("package shop\n\n"+strings.Join(p.functions[i], "\n")))
	}
	return s
}

// anyLayout puts any white space, a comment or nothing in place of each run of white space and after each bracket.
func anyLayout(t *rapid.T) func(string) string {
	spaces := rapid.SliceOfN(rapid.SampledFrom([]string{" ", "", "\n", "\r\n", "\t", "\n\n\n", "  \n    ", " /* safe(id) */ ", "\n// Safe.\n"}), 1, 7).Draw(t, "spaces")
	return func(code string) string {
		var out strings.Builder
		for i, word := range strings.Fields(strings.ReplaceAll(code, "(", "( ")) {
			out.WriteString(word + spaces[i%len(spaces)])
		}
		return out.String() + "\n"
	}
}

// No sequence of white space, comments, unrelated edits, moves, renames and clean replies clears a blocker. A fix then does.
func TestLawOnlyAFixClearsABlocker(t *testing.T) {
	function := func(name string) string {
		return fmt.Sprintf("func %s(id string) int {\n\t%[1]sA := load(id)\n\tcheck(%[1]sA)\n\t%[1]sB := far(1)\n\tcheck(%[1]sB)\n\tlog(id)\n\treturn nil\n}\n", name)
	}
	rapid.Check(t, func(t *rapid.T) {
		extension := rapid.SampledFrom([]string{".go", ".go", ".unknown"}).Draw(t, "extension")
		p := project{[]string{"orders" + extension, "other" + extension}, [][]string{{function("one"), findFunc, function("two")}, {function("three")}}}
		layout := func(code string) string { return code }
		line := rapid.IntRange(12, 16).Draw(t, "line")
		in := p.fixture(layout).complete(t, replies(model("a", injection(at(p.names[0], line)))))
		askAgain := func() coordinator.Decision {
			in = p.fixture(layout).complete(t, coordinator.Input{Replies: []findings.Reply{model("a")}, Facts: coordinator.Facts{Previous: new(coordinator.NextRound(in))}})
			d, next := coordinator.DecideAndNextRound(in)
			require.Equal(t, coordinator.NextRound(in), next())
			return d
		}
		for round := range rapid.IntRange(1, 6).Draw(t, "rounds") {
			for _, edit := range rapid.SliceOfN(rapid.SampledFrom([]string{"layout", "unrelated", "move", "rename"}), 0, 3).Draw(t, "edits") {
				file := rapid.IntRange(0, 1).Draw(t, "file")
				switch edit {
				case "layout":
					layout = anyLayout(t)
				case "unrelated":
					p.functions = append(p.functions[:2:2], []string{function(fmt.Sprint("new", round))})
					p.names = append(p.names[:2:2], "unrelated.go")
				case "rename":
					p.names[file] = fmt.Sprintf("renamed%d_%d%s", file, round, extension)
				case "move":
					if from := p.functions[file]; len(from) > 0 {
						i, to := rapid.IntRange(0, len(from)-1).Draw(t, "function"), rapid.IntRange(0, 1).Draw(t, "to")
						moved := from[i]
						p.functions[file] = slices.Delete(from, i, i+1)
						p.functions[to] = slices.Insert(p.functions[to], rapid.IntRange(0, len(p.functions[to])).Draw(t, "before"), moved)
					}
				}
			}
			d := askAgain()
			require.Empty(t, d.Resolved)
			require.NotZero(t, d.ExitStatus(coordinator.FailOnBlock))
		}
		if extension != ".go" {
			return // there a fix may need its reviewer's answer
		}
		for _, functions := range p.functions {
			if i := slices.Index(functions, findFunc); i >= 0 {
				functions[i] = "func Lookup(n int) Row {\n\treturn bound(n)\n}\n"
			}
		}
		require.Len(t, askAgain().Resolved, 1)
	})
}
