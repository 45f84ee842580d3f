package record

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/gavel/gavel/contracts/record/internal/redact"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/parallel"
	"github.com/gavel/gavel/internal/words"
)

// Redact returns text as a record keeps it: valid UTF-8, with each well-known kind of token and each line of a
// private key replaced by a marker that holds a short digest of it.
func Redact(text string) string { return redact.Text(validText(text)) }

// Prefetch reads the files that the replies cite from tree, so that Seal need not. It is optional, and does not
// need r.Change, so it can be called while a diff is still being made.
func (r *Record) Prefetch(tree change.Tree) error {
	if tree == nil {
		return change.ErrNoTree
	}
	in, err := r.Input()
	if err == nil {
		in.Snapshot, in.OnlyCited = r.prefetched, r.sources.OnlyPrinted
		r.prefetched, err = coordinator.Survey(in, redactedTree{tree, map[string]string{}, &r.repeats})
	}
	return err
}

// Seal completes a record, in place. It reads the files that the findings cite from tree, the project after
// the change, and redacts every text, so that the decision is made on exactly what a replay will see.
func (r *Record) Seal(tree change.Tree) error {
	slices.SortStableFunc(r.Replies, func(a, b Recording) int { return cmp.Or(cmp.Compare(a.Reviewer, b.Reviewer), a.Part-b.Part) })
	slices.SortStableFunc(r.Checks, func(a, b findings.Check) int { return cmp.Compare(a.Name, b.Name) })
	if err := r.redact(tree); err != nil {
		return err
	}
	if err := r.readFiles(tree); err != nil {
		return err
	}
	r.Schema, r.Engine = schemaName(), Engine
	asLastRound, rulings := r.asLastRoundMaskedIt(), r.copyOfRulings()
	r.maskKeys()
	r.maskRepeats()
	if err := r.maskScannersSecrets(); err != nil {
		return err
	}
	r.reanchor(asLastRound)
	r.reanchorRulings(rulings)
	return nil
}

// Mask returns a text from outside the record, such as an earlier comment, without the secrets that Seal has learnt.
// A record that was stored no longer knows them, and only redacts.
func (r *Record) Mask(text string) string {
	text = Redact(text)
	for _, mask := range r.masks {
		text = mask(text)
	}
	return text
}

// readFiles takes the cited files into the snapshot, and reads others for the secrets that they name.
func (r *Record) readFiles(tree change.Tree) error {
	if err := r.Prefetch(tree); err != nil {
		return err
	}
	r.Snapshot = r.prefetched
	return r.readUnshown(tree)
}

// redactedTree is a tree whose paths and text are redacted as they are read.
type redactedTree struct {
	tree change.Tree
	// realPaths maps each path that Paths has redacted to the one in tree.
	realPaths map[string]string
	repeats   *redact.Repeats
}

func (t redactedTree) Paths() ([]string, error) {
	paths, err := t.tree.Paths()
	shown := make([]string, len(paths))
	for i, path := range paths {
		if shown[i] = Redact(path); shown[i] != path {
			t.realPaths[shown[i]] = path
		}
	}
	slices.Sort(shown)
	return shown, err
}

func (t redactedTree) Read(paths []string, visit func(path, content string)) error {
	wanted := make([]string, len(paths))
	for i, path := range paths {
		wanted[i] = cmp.Or(t.realPaths[path], path)
	}
	// The first files are redacted as they come, which leaves a processor for a diff that is still being made.
	const firstFiles = 256
	var names, texts []string
	count := 0
	hand := func(path, content, redacted string) {
		t.repeats.Add(content, redacted, 0)
		visit(Redact(path), redacted)
	}
	err := t.tree.Read(wanted, func(path, content string) {
		if change.IsBinary(content) { // as UTF-16 text is, to git
			content = words.Decode(content)
		}
		switch count++; {
		case change.IsBinary(content):
			visit(Redact(path), content)
		case count <= firstFiles:
			hand(path, content, redactFile(path, content, 0))
		default:
			names, texts = append(names, path), append(texts, content)
		}
	})
	redacted := make([]string, len(texts))
	parallel.Each(texts, func(i int, text string) { redacted[i] = redactFile(names[i], text, 0) })
	for i, path := range names {
		hand(path, texts[i], redacted[i])
	}
	return err
}

// redactAll redacts every string that v leads to.
func redactAll(v reflect.Value) { maskAll(v, Redact) }

// maskAll applies mask to every string that v leads to. It goes by reflection so that a new field cannot be forgotten.
func maskAll(v reflect.Value, mask func(string) string) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(mask(v.String()))
	case reflect.Pointer:
		if !v.IsNil() {
			maskAll(v.Elem(), mask)
		}
	case reflect.Slice:
		for i := range v.Len() {
			maskAll(v.Index(i), mask)
		}
	case reflect.Map:
		for _, key := range v.MapKeys() {
			value, clean := reflect.New(v.Type().Elem()).Elem(), reflect.ValueOf(mask(key.String())).Convert(key.Type())
			value.Set(v.MapIndex(key))
			maskAll(value, mask)
			v.SetMapIndex(key, reflect.Value{})
			v.SetMapIndex(clean, value)
		}
	case reflect.Struct:
		if a, ok := v.Addr().Interface().(*Attempt); ok && a.isRead() {
			maskAll(reflect.ValueOf(a.Failure), mask) // NewAttempt has seen to the text, which may be large
			return
		}
		for _, field := range v.Fields() {
			if field.CanSet() {
				maskAll(field, mask)
			}
		}
	default:
	}
}
