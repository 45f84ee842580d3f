package record_test

import (
	"crypto/ed25519"
	"math"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gavel/gavel/contracts"
	"github.com/gavel/gavel/contracts/receipt"
	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
)

// Most values are drawn from few, so that paths, names and ids often meet.
var (
	oddNumbers = []int64{1, 2, 0, -1, 3, -4, 200, math.MaxInt64, math.MinInt64}
	oddTexts   = []string{"pay.go", "a", "", code, "check(card)", "../pay.go", "[", "!**/{", "\xff\x00", blocking}
	// oddTextsOf holds the values that mean something, by the name of a type or a field.
	oddTextsOf = map[string][]string{
		"Status":      {"ok", "modified", "ok", "deleted", "added", "renamed", "failed", ""},
		"AnchorKind":  {"lines", "removed", "file", "absent", "change", ""},
		"Reason":      {"", "dismissed", "file_not_found", "odd"},
		"CheckResult": {"PASS", "FAIL", "ERROR", ""},
		"Text":        {"-check(card)\n+" + code + "\n", "-a\n-b\n", " a\n-check(card)\n", "\n", "\\\n-", "?a", "", blocking},
	}
)

// draw returns any value of T that a caller could write.
func draw[T any](t *rapid.T) (value T) {
	fill(t, reflect.ValueOf(&value).Elem(), "", 0)
	return value
}

func fill(t *rapid.T, v reflect.Value, name string, depth int) {
	const maxDepth = 7
	size := func() int { return rapid.IntRange(0, min(2, max(maxDepth-depth, 0))).Draw(t, name) }
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(rapid.Bool().Draw(t, name))
	case reflect.Int, reflect.Int8, reflect.Int64:
		v.SetInt(rapid.SampledFrom(oddNumbers).Draw(t, name))
	case reflect.Float64:
		v.SetFloat(rapid.SampledFrom([]float64{0, -1, math.NaN()}).Draw(t, name))
	case reflect.String:
		texts := oddTexts
		if special, ok := oddTextsOf[v.Type().Name()]; ok {
			texts = special
		} else if special, ok := oddTextsOf[name]; ok {
			texts = special
		}
		v.SetString(rapid.SampledFrom(texts).Draw(t, name))
	case reflect.Pointer:
		if size() > 0 {
			v.Set(reflect.New(v.Type().Elem()))
			fill(t, v.Elem(), name, depth)
		}
	case reflect.Slice:
		for i := range size() {
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
			fill(t, v.Index(i), name, depth+1)
		}
	case reflect.Map:
		for i := range size() {
			if i == 0 {
				v.Set(reflect.MakeMap(v.Type()))
			}
			key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			fill(t, key, name, depth+1)
			fill(t, value, name, depth+1)
			v.SetMapIndex(key, value)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if value.CanSet() {
				fill(t, value, field.Name, depth+1)
			}
		}
	default:
	}
}

func anyTree(t *rapid.T) change.Tree {
	return rapid.SampledFrom([]change.Tree{treeOf(map[string]string{"pay.go": code + "\n", "a": "a\na\n"}), treeOf(nil), nil}).Draw(t, "tree")
}

func TestNoValueMakesTheCoordinatorPanic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		in, stored := draw[coordinator.Input](t), draw[coordinator.Decision](t)
		if snapshot, err := coordinator.Survey(in, anyTree(t)); err == nil && rapid.Bool().Draw(t, "surveyed") {
			in.Snapshot = snapshot
		}
		d := coordinator.Decide(in)
		require.Contains(t, []coordinator.Verdict{coordinator.Allow, coordinator.Warn, coordinator.NotProven, coordinator.Block}, d.Verdict)
		for _, g := range d.Unverified {
			g.Reason.Explain()
			ruling, err := coordinator.Dismiss(in, g.ID, "why")
			require.NoError(t, err)
			in.Rulings = append(in.Rulings, ruling)
			break
		}
		_, _ = coordinator.DismissStored(in, stored, draw[string](t), "why")
		stored.ExitStatus(draw[coordinator.FailOn](t))
		in.Previous = new(coordinator.NextRoundFromStored(in, stored))
		coordinator.NextRound(in)
		coordinator.Reanchor(in, draw[coordinator.Input](t))
		coordinator.ReanchorRulings(in, draw[coordinator.Input](t))
		in.Previous.Join(draw[*coordinator.Previous](t), func(coordinator.PreviousFinding) bool { return true })
	})
}

func TestNoValueMakesARecordPanic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, key := draw[*record.Record](t), rapid.SampledFrom([]ed25519.PrivateKey{nil, key, key[:3]}).Draw(t, "key")
		if r != nil && rapid.Bool().Draw(t, "sealed") {
			r.RunGuards(draw[record.Request](t).Guards)
			_ = r.Seal(anyTree(t))
		}
		_, _ = (&record.Stored{Record: r}).NextRound()
		_ = new(record.Record).Follow(draw[*record.Stored](t))
		_, _ = record.Preview(draw[record.Recording](t), draw[coordinator.Facts](t), draw[change.Change](t), anyTree(t))
		_, _, _ = record.Replay(r, nil)
		e, err := record.Evaluate(r)
		if err != nil {
			e = &record.Evaluation{Decision: draw[coordinator.Decision](t)}
		}
		run, _ := e.Run(key)
		v, err := record.Verify(run, record.Expectation{Key: ed25519.PublicKey(key)})
		require.NoError(t, err)
		v.ExitStatus(draw[coordinator.FailOn](t))
		_, _ = record.Open(run)
	})
}

func TestEveryRequestGivesAnErrorOrARunThatReplays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := request(blocking)
		fields := reflect.ValueOf(&r).Elem()
		odd := rapid.SampledFrom(reflect.VisibleFields(fields.Type())).Draw(t, "field")
		fields.FieldByIndex(odd.Index).SetZero()
		fill(t, fields.FieldByIndex(odd.Index), odd.Name, 0)
		e, err := record.Review(r)
		if err != nil {
			return
		}
		run, err := e.Run(nil)
		require.NoError(t, err)
		v := verify(t, run, nil)
		require.Equal(t, record.Consistent, v.Status, v.Cause)
	})
}

func TestNoValueMakesAReceiptOrASchemaPanic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		statement := draw[receipt.Statement](t).Encode()
		signed, err := receipt.Sign(statement, key)
		require.NoError(t, err)
		for _, text := range [][]byte{statement, signed, []byte(draw[string](t)), []byte("null")} {
			_, _ = receipt.Open(text, draw[ed25519.PublicKey](t))
			_, _ = receipt.Sign(text, draw[ed25519.PrivateKey](t))
			_, _ = receipt.ParsePrivateKey(text)
			_, _ = record.Decode(text)
			require.Error(t, contracts.Validate(draw[contracts.Name](t), text))
		}
		require.NotEmpty(t, draw[contracts.Violations](t).Error()+".")
	})
}
