package redact

import (
	"slices"
	"strings"
)

// AddEnvironment takes in the secrets of some variables, each as if it were a line of a .env file.
func (r *Repeats) AddEnvironment(environment []string) {
	for _, entry := range environment {
		name, value, _ := strings.Cut(entry, "=")
		if isDirectory := name == "PWD" || name == "OLDPWD"; isDirectory {
			continue
		}
		quote := "'" // in which nothing is a comment or code
		if strings.Contains(value, quote) {
			quote = `"`
		}
		line := name + "=" + quote + strings.TrimSpace(value) + quote
		r.Add(line, File(".env", line, 0), 0)
	}
}

// minEnvironmentKey is the length of the shortest key that is hidden even where it could be code.
const minEnvironmentKey = 16

// HiderOfKeys returns a function that masks the long secrets of an environment wherever they are, or nil if it has none.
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
