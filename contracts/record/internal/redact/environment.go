package redact

import (
	"slices"
	"strings"
)

// minEnvironmentKey is the length of the shortest key that is hidden. A shorter one would be found in ordinary text.
const minEnvironmentKey = 16

// HiderOfKeys returns a function that masks the secrets of an environment wherever they are, or nil if it has none.
func HiderOfKeys(environment []string) func(string) string {
	keys := keysIn(environment)
	if keys == nil {
		return nil
	}
	var known Repeats
	for _, key := range keys {
		known.add(key, markerOf(key), onlySecret)
		known.addOtherForms(key, markerOf(key))
	}
	return known.Mask
}

// keysIn returns the values that Text knows for secrets only by their variables' names.
func keysIn(environment []string) (keys []string) {
	for _, entry := range environment {
		name, value, _ := strings.Cut(entry, "=")
		if len(value) >= minEnvironmentKey && mayNameSecret(name) && Text(entry) != name+"="+Text(value) {
			keys = append(keys, strings.TrimSpace(value))
		}
	}
	return keys
}

// mayNameSecret reports whether a name ends as a secret's does. Few variables do, and the rest need not be read.
func mayNameSecret(name string) bool {
	endsName := func(w secretWord) bool { return hasPrefixFold(name[max(0, len(name)-len(w.word)):], w.word) }
	return secretSettingNamed(name) != nil || slices.ContainsFunc(secretWords[:], endsName)
}
