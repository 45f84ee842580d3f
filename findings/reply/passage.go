package reply

import (
	"fmt"
	"strings"

	"github.com/gavel/gavel/findings"
)

// A format reads one kind of JSON value. A format that spans several values keeps its own state.
type format interface {
	// read takes in v, which may be cut or broken, and reports whether v is in this format.
	read(p *passage, v value) bool
	// finish is called once, after the passage's last value.
	finish(p *passage)
}

// A payload is a format that is complete in one value.
type payload func(p *passage, v value) bool

func (f payload) read(p *passage, v value) bool { return f(p, v) }
func (payload) finish(*passage)                 {}

// newFormats lists the formats in the order in which they are tried. The most tolerant comes last.
func newFormats() []format {
	return []format{
		new(rdjsonl),
		new(claude), new(codex), new(geminiStream), payload(readGemini), payload(readChatCompletion),
		payload(readSARIF), payload(readRDJSON), payload(readGolangci),
		payload(readReview),
	}
}

// A passage is one text that may hold a review: the whole reply, or an answer taken out of an envelope.
type passage struct {
	*reading
	formats []format
	doc     document
	// at describes the value being read.
	at setting
	// prose is the text that no format has claimed.
	prose []string
	// compared is where the findings start that the prose may repeat.
	compared int

	reviewed bool // a review in JSON, or an envelope, was found
	streamed bool // it is a stream of events in a known format
	broken   bool // a review in it is not valid JSON
	strays   strays
}

// strays is what is known of the JSON values that are in no format.
type strays struct {
	bare   int // those that stand as a program's output does
	events int // of those, the ones that have a type
	// failure is the first that reports an error. It counts where there is no prose to make it a code sample.
	failure failure
	// findings holds lone findings, which count on the same condition.
	findings []findings.Finding
}

const maxEnvelopes = 4

func (r *reading) newPassage(text string) *passage {
	r.spend(1)
	text = strings.TrimSpace(text)
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n") // The scanner ends lines at line feeds only.
	}
	return &passage{reading: r, compared: len(r.Findings), formats: newFormats(), doc: document{text: text}}
}

// answer reads a reviewer's final text. It must hold a review, unless one was delivered beside it.
func (r *reading) answer(text string, delivered bool) {
	p := r.newPassage(text)
	switch {
	case r.spent():
		return
	case r.envelopes > maxEnvelopes:
		r.flag(findings.Malformed, "the review is wrapped in too many envelopes")
		return
	case p.doc.text == "" && delivered:
		return
	case p.doc.text == "" && r.envelopes > 0:
		r.flag(findings.Empty, "the envelope holds no answer")
		return
	case p.doc.text == "":
		r.flag(findings.Empty, "the reply is empty")
		return
	}
	r.envelopes++
	defer func() { r.envelopes-- }()

	p.doc.text = unwrapMarkdown(p.doc.text)
	p.scan()
	for _, f := range p.formats {
		f.finish(p)
	}
	if r.err != nil {
		return
	}
	prose := strings.Join(p.prose, "\n")
	hasProse := hasWords(prose)
	p.judgeStrays(hasProse)
	if structured := p.reviewed || delivered; hasProse {
		p.readMarkdown(prose, structured)
	} else if !structured {
		r.flag(findings.Malformed, "the reply holds no list of findings")
	}
}

// draft reads text that came before the answer, such as a model's thinking.
// The findings in its JSON count, but it can never make a reply clean or spoil one.
func (r *reading) draft(text string) {
	if r.envelopes > maxEnvelopes || r.spent() || !strings.Contains(text, "{") {
		return
	}
	r.envelopes++
	r.tentatively(r.newPassage(text).scan)
	r.envelopes--
}

// offer gives a value to each format in turn, and reports whether one took it.
func (p *passage) offer(v value) bool {
	for _, f := range p.formats {
		if !f.read(p, v) {
			continue
		}
		if p.doc.repeated != "" {
			p.flag(findings.Malformed, fmt.Sprintf("the key %q is repeated", p.doc.repeated))
		}
		return true
	}
	p.noteStray(v)
	return false
}

// found records a review. An empty one proves nothing unless it stands apart from the text around it.
func (p *passage) found(empty bool) {
	if !p.at.quoted && (!empty || p.at.apart) {
		p.reviewed = true
	}
}

func (p *passage) noteStray(v value) {
	if !p.at.startsLine || p.at.code || !v.whole() && !p.at.bare {
		return
	}
	if p.at.bare {
		p.strays.bare++
		if v.get("type").isString() {
			p.strays.events++
		}
	}
	if v.get("status").is("unable") {
		p.failWith(failureOf(v))
	}
	if p.strays.failure.cause == "" {
		p.strays.failure = failureOf(v)
	}
	if v.isObject() && v.whole() && shapeOf(v).isFinding() && len(p.strays.findings) <= MaxFindings {
		p.strays.findings = append(p.strays.findings, p.readItem(v, findings.Finding{}))
	}
}

// judgeStrays settles the values in no format. Among prose they are code samples. Otherwise they are
// the reply itself, in a format that gavel does not know, and a clean review among them shows nothing.
func (p *passage) judgeStrays(hasProse bool) {
	if p.streamed && p.strays.events == p.strays.bare && len(p.strays.findings) == 0 {
		return // A known stream may open with events of unknown types.
	}
	isStream := p.strays.events > 1
	if isStream || !hasProse && p.strays.bare > 0 {
		p.flag(findings.Malformed, "the reply holds JSON that is neither a list of findings nor a format that gavel reads")
	}
	if !hasProse && (p.strays.bare > 0 || !p.reviewed) {
		p.failWith(p.strays.failure)
	}
	if isStream || p.broken || !hasProse && p.Status != findings.OK || !hasProse && !p.reviewed {
		for i := range p.strays.findings {
			p.byModel = true
			p.add(&p.strays.findings[i])
		}
	}
}

// hasWords reports whether text holds more than white space and the marks of code fences.
func hasWords(text string) bool {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && fenceOf(line).size == 0 {
			return true
		}
	}
	return false
}
