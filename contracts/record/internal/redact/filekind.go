package redact

import (
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
)

// format is how a kind of settings file writes its values.
type format int

const (
	notSettings format = iota
	// quotedFormat puts text in quotes, as JSON and TOML do. flatFormat need not, and nor need yamlFormat, which also holds scripts.
	quotedFormat
	flatFormat
	yamlFormat
	// shellFormat is flatFormat in a file that a shell runs, where a command may follow a value.
	shellFormat
)

// formats knows a file by its extension, or else by how its name starts. The first row that fits counts.
var formats = [...]struct {
	extensions, starts []string
	format             format
}{
	{starts: []string{".env."}, format: flatFormat},
	{starts: []string{".envrc"}, format: shellFormat},
	{extensions: []string{".yaml", ".yml"}, format: yamlFormat},
	{extensions: []string{".json", ".jsonc", ".toml", ".tfvars", ".tfstate"}, starts: []string{"terraform.tfstate."}, format: quotedFormat},
	{
		extensions: []string{
			".env", ".flaskenv", ".ini", ".cfg", ".cnf", ".conf", ".properties", ".xcconfig",
			".npmrc", ".pypirc", ".s3cfg", ".boto", ".secret", ".secrets", ".credentials",
		},
		starts: []string{".env-", ".env_", ".dev.vars"},
		format: flatFormat,
	},
}

var (
	// flatNames name a flat settings file that is plain text, or a directory of such files.
	flatNames = []string{"credentials", "secrets", ".secrets", ".envs", ".aws"}
	// otherNames are words in the paths of files that have those formats and are no settings. In a translation "password"
	// names a label, and in a package's manifest a script or a dependency.
	otherNames = []string{"locale", "locales", "i18n", "l10n", "lang", "langs", "languages", "translations", "messages", "package", "composer"}
)

func formatOf(file string) format {
	file = strings.ToLower(file)
	f := formatByName(file)
	if f != notSettings && slices.ContainsFunc(words.Split(file), func(word string) bool { return slices.Contains(otherNames, word) }) {
		return notSettings
	}
	return f
}

func formatByName(file string) format {
	for _, row := range formats {
		if slices.Contains(row.extensions, path.Ext(file)) || words.HasAnyPrefix(path.Base(file), row.starts...) {
			return row.format
		}
	}
	name, isPlain := plainName(file)
	isFlat := func(part string) bool { return slices.Contains(flatNames, part) }
	if isPlain && (isFlat(name) || slices.ContainsFunc(strings.Split(path.Dir(file), "/"), isFlat)) {
		return flatFormat
	}
	return notSettings
}

// plainName returns a file's name less its extension, and whether it has none that tells a format.
func plainName(file string) (name string, isPlain bool) {
	name = strings.TrimSuffix(strings.TrimPrefix(path.Base(file), "."), ".txt")
	return name, !strings.Contains(name, ".")
}

// wholeFileWords end the name of a file that may hold one secret and nothing else, as secrets/db_password.txt and master.key do.
var wholeFileWords = []string{"password", "passwd", "passphrase", "pass", "pw", "secret", "token", "apikey", "key"}

func isNamedAfterSecret(file string) bool {
	name, _ := plainName(strings.ToLower(file))
	return slices.Contains(wholeFileWords, name[alnum.skipBack(name, len(name)):]) && !namesAction(name) && !endsInAny(name, otherKeys)
}

// IsSettingsFile reports whether File knows a file by its kind.
func IsSettingsFile(path string) bool {
	return formatOf(path) != notSettings || positionalFileOf(path) != nil || isNamedAfterSecret(path)
}

// File is Text for a whole file or, with a margin of 1, for its lines in a diff. It also knows the file's kind by its path.
func File(path, text string, margin int) string {
	sc := scanner{text: jsonEscapes.decode(text), layout: layoutOf(path, margin)}
	if f := formatOf(path); f != notSettings {
		sc.scanSettingsFile(f, margin)
	}
	if kind := positionalFileOf(path); kind != nil {
		sc.scanPositions(kind, margin)
	}
	if isNamedAfterSecret(path) {
		sc.scanWholeFile(margin)
	}
	return sc.redact(text)
}

// NeedsFile reports whether File, given all of a file, may find more in one of its hunks than Text does.
func NeedsFile(path, hunk string) bool {
	c := cursor{text: hunk}
	c.skip(" \t+-\"'", "")
	word := value{span: span{c.at, anySecret.skip(hunk, c.at)}}
	mayBeInHeredoc := word.end-word.start >= minPassword && word.endsLine(hunk)
	startsBelowName := mayBeInHeredoc || c.take(pairedNames...) != "" || removesPartOfExpression(hunk)
	isKnownByKind := IsSettingsFile(path) || strings.HasSuffix(path, ".tf")
	mayGiveByPosition := hasMention(hunk) || removesRow(path, hunk)
	return startsBelowName || isKnownByKind || mayGiveByPosition
}

// removesPartOfExpression reports whether a hunk removes a literal of an expression that has several lines.
// The file after the change does not have that literal, and the hunk may not have the name.
func removesPartOfExpression(hunk string) bool {
	for line := range strings.Lines(hunk) {
		if line[0] != '-' || !strings.ContainsAny(line, "\"'`") {
			continue
		}
		c := cursor{text: strings.TrimSpace(line[1:])}
		if strings.HasSuffix(c.text, ",") || c.startsLiteral() || c.take(lineContinuations...) != "" {
			return true
		}
	}
	return false
}
