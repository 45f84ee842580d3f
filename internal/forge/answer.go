package forge

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// The forges' clients read a missing field as zero, which may mean "no commits ahead" or "never edited".
// So a request names the fields that gavel decides by, and the transport refuses an answer that lacks one.

// shape is what an answer must have.
type shape struct {
	// fields holds paths such as "head.sha", which apply to each item of a list. A name that ends in "?" may be null.
	fields []string
	// mayBeNull is set when null is the server's way to write an empty list.
	mayBeNull bool
}

type shapeKey struct{}

// needing returns a context whose requests fail unless their answers have the fields, which are separated by spaces.
func needing(ctx context.Context, fields string) context.Context {
	return context.WithValue(ctx, shapeKey{}, shape{fields: strings.Fields(fields)})
}

// needingOrNull is needing for Gitea's lists.
func needingOrNull(ctx context.Context, fields string) context.Context {
	return context.WithValue(ctx, shapeKey{}, shape{strings.Fields(fields), true})
}

// checkAnswer checks the answer to a request that succeeded.
func checkAnswer(ctx context.Context, answer []byte) error {
	if want, isWanted := ctx.Value(shapeKey{}).(shape); isWanted {
		return want.check(answer)
	}
	return nil
}

func (s shape) check(answer []byte) error {
	var value any
	if err := json.Unmarshal(answer, &value); err == nil && value == nil && s.mayBeNull {
		return nil
	}
	for _, path := range s.fields { // what is not JSON lacks them all
		if lacks(value, path) {
			return fmt.Errorf("the server's answer lacks %s", strings.ReplaceAll(path, "?", ""))
		}
	}
	return nil
}

func lacks(value any, path string) bool {
	if path == "" {
		return false
	}
	if items, isList := value.([]any); isList {
		return slices.ContainsFunc(items, func(item any) bool { return lacks(item, path) })
	}
	name, rest, _ := strings.Cut(path, ".")
	name, mayBeNull := strings.CutSuffix(name, "?")
	object, _ := value.(map[string]any)
	field, isThere := object[name]
	if field == nil {
		return !isThere || !mayBeNull
	}
	return lacks(field, rest)
}
