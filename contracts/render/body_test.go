package render

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
)

func TestBodyHasItsSectionsInOrder(t *testing.T) {
	d := blocked()
	d.Override = overridden().Override
	rest := readPage(PRBody(d)).all
	for _, want := range []string{
		"gavel: BLOCK (overridden, round 2)", d.Reason, "Overridden by on-call: The provider is down.",
		"What was asked, and why: Expire cached prices", "Shoppers see yesterday's price",
		"Files in scope", "3 files, +33 -6", "renamed from store/lru.go", "Checks", "1 of 2 passed", "race detected",
		"Findings: 1 blocker, 1 minor", "still open", "delete(c.entries, key)", "Concurrent map write",
		"Not proven: 1 blocker, 1 major", "Owner", "Run it again.", "Reviewers", "1 of 2 finished", "41.3s, $0.14", "They are whole cents.",
	} {
		var found bool
		_, rest, found = strings.Cut(rest, want)
		require.True(t, found, want)
	}
	assert.NotContains(t, PRBody(allowed()), "Not proven")
}

// Each field is changed in turn, and the page that a reader gets must change with it.
func TestBodyShowsEveryField(t *testing.T) {
	// What only JSON gives: bookkeeping, and the detail of what was set aside.
	notShown := regexp.MustCompile(`^\.Schema$|\.Sources\.By$|\.Retry$|\.(Remarks|Asides)$|^\.Gaps\.Parts$|\.Sources\.(Index|CitedLine)$|\.Analyzer$|^\.(Kept|Unverified)\.Dismissal$|^\.Kept\.Reason$|` +
		`^\.Checks\.(Not)?Passed$|^\.Criteria\.Evidence\.(Status|Reviewer|Check|File|Line)$|` + // which evidence is shown depends on its status
		`^\.Suppressed\.(Rule|Detail|Fix|Code|Removed|Grounding|History|Sources\.(Severity|Rule|Title|Detail|Fix))$`)
	var d coordinator.Decision
	leaves := map[string]reflect.Value{}
	populate(t, reflect.ValueOf(&d).Elem(), "", leaves)
	d.Change.Files[0].Binary, d.Reviewers[0].Reused = false, false

	before := readPage(PRBody(&d)).all
	for path, leaf := range leaves {
		old := reflect.ValueOf(leaf.Interface())
		switch {
		case leaf.Kind() == reflect.String:
			leaf.SetString("other")
		case leaf.Kind() == reflect.Bool:
			leaf.SetBool(!leaf.Bool())
		case leaf.CanInt():
			leaf.SetInt(leaf.Int() - 1)
		default:
			leaf.SetFloat(leaf.Float() + 1)
		}
		shown := readPage(PRBody(&d)).all != before
		assert.Equal(t, !notShown.MatchString(path), shown, "is Decision%s in the body?", path)
		if old.Kind() == reflect.String && shown {
			assert.Contains(t, before, old.String(), path)
		}
		leaf.Set(old)
	}
}

// populate gives every list one element and every leaf a value of its own.
func populate(t *testing.T, v reflect.Value, path string, leaves map[string]reflect.Value) {
	t.Helper()
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			populate(t, value, path+"."+field.Name, leaves)
		}
		return
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		populate(t, v.Index(0), path, leaves)
		return
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		populate(t, v.Elem(), path, leaves)
		return
	case reflect.String:
		v.SetString(fmt.Sprintf("value%dx", len(leaves)))
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int8:
		v.SetInt(int64(findings.Major))
	case reflect.Int, reflect.Int64:
		v.SetInt(int64(10 + 2*len(leaves)))
	case reflect.Float64:
		v.SetFloat(1)
	default:
		t.Fatalf("Decision%s is of a kind that this test cannot fill", path)
	}
	leaves[path] = v
}

func TestBodyShedsTheLeastSevereAndSaysHowMany(t *testing.T) {
	d := crowded(300)
	body := PRBody(d)
	shown := slices.IndexFunc(d.Kept, func(g coordinator.Group) bool { return !strings.Contains(body, g.ID) })
	require.Greater(t, shown, 150)
	for _, g := range d.Kept[shown:] {
		assert.NotContains(t, body, g.Title)
	}
	assert.Equal(t, shown, strings.Count(body, "nothing tells the caller."), "findings go whole")
	assert.Contains(t, body, fmt.Sprintf("%d more findings (%[1]d minor) not shown", 300-shown))
	assert.Contains(t, body, d.Unverified[0].ID, "an unverified MAJOR outranks a kept MINOR")
	assert.NotContains(t, PRBody(crowded(50)), "not shown")
}

func everythingRepeated(d *coordinator.Decision, n int) *coordinator.Decision {
	d.Kept, d.Unverified, d.Suppressed = slices.Repeat(d.Kept, n), slices.Repeat(d.Unverified, n), slices.Repeat(d.Suppressed, n)
	d.Gaps, d.Notes, d.Checks = slices.Repeat(d.Gaps, n), slices.Repeat(d.Notes, n), slices.Repeat(d.Checks, n)
	d.Reviewers, d.Change.Files = slices.Repeat(d.Reviewers, n), slices.Repeat(d.Change.Files, n)
	return d
}

func TestBodyAlwaysFits(t *testing.T) {
	for _, unit := range []string{"word ", "😀", "\x1b", "[", "@ ", "`", "` ``|", "a\n", "> - ", "- a\n", "|", "\U000E0041", "*a "} {
		for _, n := range []int{1, 2000} {
			t.Run(strconv.Quote(unit), func(t *testing.T) {
				body := PRBody(everythingRepeated(saying(strings.Repeat(unit, 70_000/len(unit))+"\nend"), n))
				assert.LessOrEqual(t, len(body), bodyLimit)
				assert.Contains(t, body, "| "+badge(findings.Blocker), "a blocker is in view")
				assert.Equal(t, []string{"", "\n"}, authorsText(body))
			})
		}
	}
}

func TestLongBriefGivesWayToFindings(t *testing.T) {
	d := blocked()
	d.Brief = strings.Repeat("A paragraph of the plan.\n\n", 1000) + "The last word."
	assert.Contains(t, PRBody(d), "The last word.")
	d.Kept = crowded(1000).Kept
	assert.Contains(t, PRBody(d), "The brief is cut here")
}
