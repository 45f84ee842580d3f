package redact

import (
	"crypto/sha512"
	"encoding/base64"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Secrets are put together at run time, so that no scanner finds one in this file.
const header, footer = "-----BEGIN RSA " + armorLabel + "-----", "-----END RSA " + armorLabel + "-----"

func tokenMarker(secret string) string { return marker(secret, secretDigestBytes) }

func keyLine(seed, width int) string {
	sum := sha512.Sum512([]byte(strconv.Itoa(seed)))
	return "M" + base64.StdEncoding.EncodeToString(sum[:])[:width-1]
}

func madeUp(body alphabet, length int) string {
	text := strings.Repeat("A1B2", 40)[:length]
	if body&upper == 0 {
		return strings.ToLower(text)
	}
	return text
}

// spelled writes each character of text as a JSON escape, at a level of quoting that has that many backslashes.
func spelled(text string, backslashes int) (escaped string) {
	for _, r := range text {
		escaped += fmt.Sprintf("%su%04x", strings.Repeat(`\`, backslashes), r)
	}
	return escaped
}

func TestASecretSpelledInEscapes(t *testing.T) {
	token := "ghp" + "_" + madeUp(alnum, 36)
	for _, escaped := range []string{spelled(token, 1), spelled(token, 2), token[:9] + spelled(token[9:20], 4) + token[20:]} {
		assert.Equal(t, `"\u00e9 `+tokenMarker(token)+`\u0020\ud83d\ude00"`, Text(`"\u00e9 `+escaped+`\u0020\ud83d\ude00"`))
	}
	line := keyLine(1, 30) + "/" + keyLine(2, 33)
	assert.Equal(t, tokenMarker(line), Text(strings.ReplaceAll(line, "/", `\/`)))
	assert.Equal(t, spelled("db://a:", 1)+marker("Madé-up9", 1)+spelled("@h", 1), Text(spelled("db://a:Madé-up9@h", 1)))
}

func TestTokensAtEveryLevelOfQuoting(t *testing.T) {
	tokens := []string{"eyJ" + strings.Repeat("hb", 9) + ".eyJ" + "zdWIi.c2ln"}
	tokens = append(tokens, "ghs_"+"15368_"+tokens[0], "glpat-"+strings.Repeat("A1B2", 8)+".01.0w1a2b3c4", "hvs."+strings.Repeat("A1B2", 6))
	for _, sh := range shapes {
		for prefix := range strings.FieldsSeq(sh.prefixes) {
			tokens = append(tokens, prefix+madeUp(sh.body, sh.minBody))
		}
	}
	for _, sh := range azureShapes {
		for _, signature := range sh.signatures {
			tokens = append(tokens, madeUp(alnum, sh.length-sh.tail-len(signature))+signature+madeUp(alnum, sh.tail))
		}
	}
	tokens = append(tokens, "abc8Q"+"~"+madeUp(alnum, 34))
	for _, token := range append(tokens, keyLine(1, pemWidth), keyLine(2, openSSHWidth), keyLine(3, mimeWidth)) {
		for _, form := range []string{"@", "+@\n", "-@\n", `"a\n@\n"`, `"a\\n-@\\\""`, "KEY=@", "It is @.", `\u003c@\u003e`} {
			assert.Equal(t, strings.Replace(form, "@", tokenMarker(token), 1), Text(strings.Replace(form, "@", token, 1)), token)
		}
	}
}

func TestKeyLinesGetOneMarkerEverywhere(t *testing.T) {
	lines := []string{header, keyLine(1, 64), "+" + keyLine(2, 63), keyLine(3, 64), "q1x9Zw==", footer}
	want := []string{header, tokenMarker(lines[1]), "+" + tokenMarker(lines[2][1:]), tokenMarker(lines[3]), tokenMarker(lines[4]), footer}
	for _, gap := range []string{"\n", "\r\n", "\n12: ", "\n+", "\n-", "\n    ", `\n`, `\\n`, "\\n\" +\n\t\"", " "} {
		for _, part := range []span{{0, 6}, {0, 2}, {2, 4}, {3, 6}, {4, 6}} {
			assert.Equal(t, gap+strings.Join(want[part.start:part.end], gap), Text(gap+strings.Join(lines[part.start:part.end], gap)))
		}
	}
}

func TestAnAWSSecretIsKnownByItsName(t *testing.T) {
	secret := keyLine(4, awsSecretLength)
	assert.Equal(t, "aws_secret_access_key = "+tokenMarker(secret), Text("aws_secret_access_key = "+secret))
	assert.Equal(t, "etag = "+secret, Text("etag = "+secret))
}

var ordinary = []string{
	"task-list-item-checkbox-with-a-long-name sk-learn sk-admin-panel-settings-menu-v2 npm_config_registry_of_this_project",
	strings.Repeat("3fa2c1d9", 8) + "\n" + strings.Repeat("3FA2c1d9", 8),
	"example.com/m v1.0.0 h1:" + keyLine(1, 43) + "=",
	"sha384-" + keyLine(1, 64),
	base64Digits,
	"src/main/java/com/Example/Shop/Billing/InvoiceServiceFactoryImpl",
	`[{"quote": "` + header + `",` + "\n" + `"severity": "high"}, {"title": "` + footer + `"}]`,
	header + "\nFindings\n- none",
	`"` + header + `\n" + body + "\n` + footer + `"`,
}

func TestOrdinaryTextStays(t *testing.T) {
	for _, text := range ordinary {
		assert.Equal(t, text, Text(text))
	}
}

func FuzzText(f *testing.F) {
	for _, text := range ordinary {
		f.Add(text)
	}
	for _, form := range slices.Concat(passwordForms, keyForms, literalForms, unquotedForms, namedKeyForms) {
		f.Add(strconv.Quote(strings.Replace(form, "§", "MadeUp99"+madeUp(alnum, 12), 1)))
	}
	for _, pair := range expressionForms {
		f.Add(strconv.Quote(strings.Replace(pair[0], "§", "MadeUp99", 1)))
	}
	f.Add(`"` + spelled("ghp"+"_"+madeUp(alnum, 36), 1) + `"`)
	f.Add(`["` + header + `\n` + keyLine(1, 64) + `\nq1x9Zw==\n` + footer + `", 1234, "\nghp` + "_" + strings.Repeat("a1B2", 9) + `"]`)
	f.Fuzz(func(t *testing.T, text string) {
		got := Text(text)
		require.Equal(t, strings.Count(text, "\n"), strings.Count(got, "\n"))
		require.Equal(t, got, Text(got))
		if jsontext.Value(text).IsValid() {
			require.True(t, jsontext.Value(got).IsValid(), got)
		}
	})
}

func BenchmarkText(b *testing.B) {
	source, err := os.ReadFile("key.go")
	require.NoError(b, err)
	for name, unit := range map[string]string{
		"source": string(source), "json": strconv.Quote(string(source)),
		"prefixes": "sk-ant-", "jwts": "eyJ-", "footers": footer,
		"urls": "a://b:c", "oracle": "jdbc:oracle:a:b/", "mysql": "a@tcp(", "settings": "host=a;password=", "quotes": "Password='a ", "escapes": `\u0061`,
		"names": "token=", "calls": "token=f(", "pairs": "password\n value: ", "elided": "ghp_...",
	} {
		text := strings.Repeat(unit, 4<<20/len(unit))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Text(text)
			}
		})
	}
}

// Each field of each finding is redacted alone, so short texts matter as much as long ones.
func BenchmarkShortTexts(b *testing.B) {
	for b.Loop() {
		for _, text := range []string{"", "error", "errcheck", "internal/shop/orders.go", "The error that Close returns is not checked"} {
			Text(text)
		}
	}
}
