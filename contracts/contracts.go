// Package contracts holds the JSON Schemas of the documents that gavel reads and writes, and checks
// documents against them. It never fetches a schema.
package contracts

import (
	"cmp"
	"embed"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/xeipuuv/gojsonschema"
)

// Name identifies a schema.
type Name string

// The schemas.
const (
	Reply        Name = "reply"        // gavel's own format for a reviewer's reply
	Decision     Name = "decision"     // gavel review --format json, and decision.json
	Gate         Name = "gate"         // gavel gate and gavel classes lint --format json
	Plan         Name = "plan"         // gavel plan --format json
	Config       Name = "config"       // .gavel.yaml
	Run          Name = "run"          // run.json
	Receipt      Name = "receipt"      // receipt.json, signed or not
	Ruling       Name = "ruling"       // one line of .gavel/rulings.jsonl
	Verification Name = "verification" // gavel verify --format json
	Scorecard    Name = "scorecard"    // gavel score and gavel trial --format json
	Stats        Name = "stats"        // gavel stats --format json
	Pick         Name = "pick"         // gavel pick --format json
	Trial        Name = "trial"        // one line of the results that gavel trial writes
)

// Names lists every schema.
func Names() []Name {
	return []Name{Reply, Decision, Gate, Plan, Config, Run, Receipt, Ruling, Verification, Scorecard, Stats, Pick, Trial}
}

//go:embed schemas/*.json
var schemas embed.FS

// Schema returns the text of a schema. Each is draft-07 and refers to no other.
func Schema(name Name) ([]byte, error) {
	text, err := schemas.ReadFile("schemas/" + string(name) + ".json")
	if err != nil {
		return nil, fmt.Errorf("there is no schema %q; choose one of %v", name, Names())
	}
	return text, nil
}

// Violation is one way in which a document breaks its schema.
type Violation struct {
	// Path leads to the offending value, by keys and list positions. For an unknown key, it ends with that key.
	Path       []string
	Message    string
	UnknownKey bool
}

func (v Violation) String() string {
	if len(v.Path) == 0 {
		return v.Message
	}
	return strings.Join(v.Path, ".") + ": " + v.Message
}

// Violations is the error for a document that is JSON and breaks its schema. It is sorted by path.
type Violations []Violation

func (v Violations) Error() string {
	switch len(v) {
	case 0:
		return "no violations"
	case 1:
		return v[0].String()
	}
	return fmt.Sprintf("%s (and %d more)", v[0], len(v)-1)
}

// Validate checks a JSON document against a schema. The error is Violations when the document is JSON.
func Validate(name Name, document []byte) error {
	schema, err := compile(name)
	if err != nil {
		return err
	}
	value, err := decode(document)
	if err != nil {
		return fmt.Errorf("not JSON: %w", err)
	}
	result, err := schema.Validate(gojsonschema.NewRawLoader(value))
	if err != nil {
		return err
	}
	var violations Violations
	for _, e := range result.Errors() {
		if e.Type() != "number_all_of" { // it only repeats the errors inside it
			violations = append(violations, describe(e))
		}
	}
	if violations == nil {
		return nil
	}
	slices.SortFunc(violations, func(a, b Violation) int {
		return cmp.Or(slices.Compare(a.Path, b.Path), cmp.Compare(a.Message, b.Message))
	})
	return violations
}

// decode reads a document for the validator, whose own reader takes several times as long. Numbers stay text, as the
// validator requires. A long string, such as a whole file, is cut and keeps its escapes: no schema asks what one says.
func decode(document []byte) (value any, err error) {
	const longString = 1 << 10
	scalars := json.UnmarshalFromFunc(func(in *jsontext.Decoder, value *any) error {
		kind := in.PeekKind()
		if kind != '0' && kind != '"' {
			return errors.ErrUnsupported
		}
		raw, err := in.ReadValue()
		switch {
		case err != nil:
			return err
		case kind == '0':
			*value = stdjson.Number(raw)
		case len(raw) > longString:
			*value = string(raw[1:longString])
		default:
			text, _ := jsontext.AppendUnquote(nil, raw) // it replaces what is not UTF-8
			*value = string(text)
		}
		return nil
	})
	err = json.Unmarshal(document, &value, json.WithUnmarshalers(scalars), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return value, err
}

func describe(e gojsonschema.ResultError) Violation {
	v := Violation{Path: strings.Split(e.Context().String("\x00"), "\x00")[1:], Message: e.Description()}
	switch details := e.Details(); e.Type() {
	case "additional_property_not_allowed":
		v.Path, v.Message, v.UnknownKey = append(v.Path, fmt.Sprint(details["property"])), "unknown key", true
	case "enum":
		v.Message = fmt.Sprintf("%q is not one of %v", fmt.Sprint(e.Value()), details["allowed"])
	case "invalid_type":
		v.Message = fmt.Sprintf("expected %v, found %v", details["expected"], details["given"])
	}
	return v
}

// compiled caches each schema by Name, since only the ones that a command needs are worth compiling.
var compiled sync.Map

func compile(name Name) (*gojsonschema.Schema, error) {
	if schema, ok := compiled.Load(name); ok {
		return schema.(*gojsonschema.Schema), nil
	}
	text, err := Schema(name)
	if err != nil {
		return nil, err
	}
	loader := gojsonschema.NewSchemaLoader()
	loader.AutoDetect, loader.Draft = false, gojsonschema.Draft7
	schema, err := loader.Compile(gojsonschema.NewBytesLoader(text))
	if err != nil {
		return nil, fmt.Errorf("schema %s: %w", name, err)
	}
	compiled.Store(name, schema)
	return schema, nil
}
