package proof

import (
	"regexp"
	"strings"
	"sync"
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func literal(text string) string { return regexp.QuoteMeta(strings.ToValidUTF8(text, "")) }
