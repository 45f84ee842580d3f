package reply

import (
	"github.com/gavel/gavel/findings/reply/internal/analyzer"
	"github.com/gavel/gavel/findings/reply/internal/cut"
	"github.com/gavel/gavel/findings/reply/internal/envelope"
	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
	"github.com/gavel/gavel/findings/reply/internal/reading"
)

// The formats are tried in the order of this file, and JSON that none of them takes is a model's. To add one, write its
// reader in package envelope or analyzer and give it a row here. A plain list of findings is only a row in analyzer/list_formats.go.

// A stream is a format with an event or a finding on each line. One value of it serves one text.
type stream interface {
	// Read takes in v, which may be cut or broken, and reports whether it belongs to the stream.
	Read(v jsondoc.Value) bool
	// End returns what the values said. hasProse says whether the text held anything but JSON.
	End(hasProse bool) reading.Result
}

func newStreams() []stream {
	return []stream{new(analyzer.RDJSONL), new(envelope.Claude), new(envelope.Codex), new(envelope.GeminiStream)}
}

// documents lists the formats that are complete in one value.
var documents = [...]struct {
	read func(jsondoc.Value) (reading.Result, bool)
	// onlyBare is set for a format that, as every stream, is a code sample inside a fence or a sentence.
	onlyBare bool
}{
	{read: envelope.Gemini, onlyBare: true},
	{read: envelope.ChatCompletion, onlyBare: true},
	{read: envelope.AnthropicMessage, onlyBare: true},
	{read: analyzer.SARIF},
	{read: analyzer.RDJSON},
	{read: analyzer.List},
	{read: analyzer.ESLint},
}

// readKnownFormat gives a value to the first format that takes it, and reports whether one did.
func (p *parts) readKnownFormat(part *cut.Part) bool {
	for _, s := range p.streams {
		if part.At.Bare && s.Read(part.Value) {
			p.checkSyntax(part)
			p.takeOut(part, "")
			return true
		}
	}
	for _, format := range documents {
		if format.onlyBare && !part.At.Bare {
			continue
		}
		if result, ok := format.read(part.Value); ok {
			p.add(part, &result, "")
			return true
		}
	}
	return false
}
