package record

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

// A reply can spell a secret so that only reading it puts the secret together: with escapes inside it, or split over
// the events of a stream. Such a secret is redacted in what was read, and its pieces are masked in the text.

// escapes undoes the ways in which JSON, markdown and URIs spell the punctuation of a secret.
var escapes = sync.OnceValue(func() *strings.Replacer {
	pairs := []string{`\_`, "_"}
	for _, mark := range "_-+/" {
		for _, spelling := range []string{`\\u%04x`, `\\u%04X`, `\u%04x`, `\u%04X`, "%%%02x", "%%%02X"} {
			pairs = append(pairs, fmt.Sprintf(spelling, mark), string(mark))
		}
	}
	return strings.NewReplacer(pairs...)
})

func mayHoldEscapes(text string) bool {
	return strings.Contains(text, `\`) || strings.Contains(text, "%")
}

// unescaped returns text as it reads, for finding secrets in it.
func unescaped(text string) string {
	if !mayHoldEscapes(text) {
		return text
	}
	return escapes().Replace(text)
}

// secretsIn returns text redacted, and the words that this took out. With none, text is unchanged.
func secretsIn(text string) (redacted string, secrets []string) {
	plain := unescaped(text)
	if redacted = Redact(plain); redacted == plain {
		return text, nil
	}
	kept := wordsOf(redacted)
	for word := range strings.FieldsFuncSeq(plain, endsSecret) {
		if !kept[word] {
			secrets = append(secrets, word)
		}
	}
	return redacted, secrets
}

func wordsOf(text string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsFuncSeq(text, endsSecret) {
		set[word] = true
	}
	return set
}

// redactFindings redacts what was read from a reply, and returns the words that this took out.
// Unless stored is nil, a text is left as it is when all of its secrets are among those words.
func redactFindings(r *findings.Reply, stored map[string]bool) (secrets []string) {
	clean := func(text *string) {
		redacted, found := secretsIn(*text)
		if stored == nil || slices.ContainsFunc(found, func(word string) bool { return !stored[word] }) {
			*text, secrets = redacted, append(secrets, found...)
		}
	}
	clean(&r.Cause)
	clean(&r.Objection)
	for _, texts := range [...][]string{r.Remarks, r.Asides} {
		for i := range texts {
			clean(&texts[i])
		}
	}
	for i := range r.Loose {
		clean(&r.Loose[i].Text)
	}
	for i := range r.Criteria {
		a := &r.Criteria[i]
		for _, text := range []*string{&a.ID, &a.File, &a.Quote, &a.Test, &a.Detail} {
			clean(text)
		}
	}
	for i := range r.Previous {
		clean(&r.Previous[i].ID)
		clean(&r.Previous[i].File)
		clean(&r.Previous[i].Quote)
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		for _, text := range [...]*string{&f.Level, &f.Rule, &f.File, &f.Title, &f.Detail, &f.Fix, &f.Quote, &f.Evidence, &f.BriefRef} {
			clean(text)
		}
		if f.Edit != nil {
			clean(&f.Edit.Text)
		}
	}
	return secrets
}

// endsSecret reports whether r is outside the alphabets that tokens are written in.
func endsSecret(r rune) bool {
	isASCIIAlphanumeric := r < utf8.RuneSelf && words.IsAlphanumeric(r)
	return !isASCIIAlphanumeric && !strings.ContainsRune("+/_-", r)
}
