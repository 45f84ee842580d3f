package reply_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/gavel/gavel/findings/reply"
)

func benchmark(b *testing.B, name, text string) {
	b.Helper()
	b.Run(name, func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		b.ReportAllocs()
		for b.Loop() {
			_, _ = reply.Parse("a", text) // Some shapes are past a limit, and the refusal is what is timed.
		}
	})
}

func BenchmarkParse(b *testing.B) {
	list := func(item string, n int) string { return strings.Repeat(item+",", n-1) + item }
	review := `{"findings":[` + list(blocker, 10_000) + `]}`
	result := `{"ruleId":"E","ruleIndex":0,"level":"error","message":{"text":"` + strings.Repeat("word ", 28) + `"},` + at + `}`
	benchmark(b, "sarif", sarif(list(result, 100_000), ""))
	benchmark(b, "rdjsonl", strings.Repeat(diagnostic+"\n", 100_000))
	benchmark(b, "review", "Found these."+fenced(review))
	benchmark(b, "envelope", claudeResult(review, ""))
	benchmark(b, "markdown", "## Critical\n"+strings.Repeat("- **Leak** (`a.go:3`). The body stays open on the early return.\n", 10_000))
}

// BenchmarkHostile reads a megabyte of each shape that can make a scanner quadratic.
func BenchmarkHostile(b *testing.B) {
	for _, unit := range []string{
		"[", "{", `"`, "`", ">", "> ", "- ", "[a](", "*_", "a", "a.", "(", "<", "x <think>", "</think>\n", "<think></think>`a", "```\n", "[]\n", "[] ", "{}\n",
		`{"a":`, `{"a" `, `[{`, `{"a":1}`, "- a\n", "# a\n", "a\n", "\n", "> a\n", "|a", "a|b\n-|-\n", "a.go:1 ", "`a/b ", "Severity: high\n",
		"a.go:1\nFile: a\n", strings.Repeat("- ", 20) + "a\n", `{"findings":[{]` + "\n", bad + "\n", bad,
	} {
		benchmark(b, strconv.Quote(unit), "## Critical\nx\n"+strings.Repeat(unit, 1<<20/len(unit))+"x")
	}
}
