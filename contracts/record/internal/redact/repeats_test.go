package redact

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func knowing(settings string) *Repeats {
	var r Repeats
	r.Add(settings, File(".env", settings, 0), 0)
	return &r
}

func TestRepeatsInCode(t *testing.T) {
	for _, c := range []struct{ setting, repeat, masked, stays string }{
		{"DB_PASSWORD=abc123", "abc123", `use("§") a\n§ -p§ _§_ a%3A§`, `"abc1234def" fabc123 id_abc123`},
		{"DB_PASSWORD=tulip99", "tulip99", "login §.", "tulip99(a) shop.tulip99 tulip99.open"},
		{"DB_PASSWORD=Made4Up99Made4Up", "Made4Up99Made4Up", "a§b", "Made4Up99"},
		{"DB_PASSWORD=tulip", "tulip", "run -p§", "run -ptulips"},
		{"DB_PASSWORD='p@ss<W0rd>/x9'", "p%40ss%3CW0rd%3E%2Fx9", "?a=§&b=%20", "p%40ss%3C 100%"},
		{"DB_PASSWORD='p@ss<W0rd>/x9'", "p%40ss%3cW0rd%3e/x9", "at §", "%4"},
		{"DB_PASSWORD=tulip in the harbour", "tulip+in+the+harbour", "?a=§", "tulip+in"},
		{"DB_PASSWORD=tulip99", "74756c69703939", `unhex("§") a\n§`, "74756c6970393939 74756c69"},
		{"DB_PASSWORD=tulip", "74756C6970", "X'§' line 41 §", "74756C697073"},
		{"DB_PASSWORD=tulip99", "0x74, 0x75, 0x6c, 0x69, 0x70, 0x39, 0x39", "[]byte{§}", "0x74, 0x75"},
		{"DB_PASSWORD=tulip99", "74:75:6C:69:70:39:39", "is §.", "12:30:45:10"},
		{"DB_PASSWORD=tulip99", `\x74\165\u{6c}\U00000069\\u0070\x399`, `"§"`, `\x74ulip \u{ \`},
		{"DB_PASSWORD=tulip", "tulip", "use(&quot;§&quot;)", ""},
		{"DB_PASSWORD='p@ss<W0rd>/x9'", "p&#64;ss&lt;W0rd&gt;&#x2F;x9", "<b>§</b>&amp;", "p&#64;ss &none; &#;"},
		{"DB_PASSWORD='p@ss<W0rd>/x9'", `p@ss\u0026amp;lt;W0rd\u0026amp;gt;\/x9`, `"§"`, "&amp;lt;"},
		{"DB_PASSWORD='p@ss<W0rd>/x9'", `p\@ss\<W0rd\>/x9`, "login §", `p\@ss`},
		{"DB_PASSWORD='Made4Up😀99'", `Made4Up\ud83d\ude0099`, `"§"`, `Made4Up\ud83d`},
		{"DB_PASSWORD=tulip in the harbour", "tulip&#32;in the harbour", "§", "tulip&#32;in"},
		{"<password>Made&amp;Up99</password>", "Made&Up99", `use("§")`, "Made&Up"},
		{`password = "Made" + "4Up99"`, "Made4Up99", "login §", "Made up"},
		{"password = ('Made'\n  + '4Up'\n  '99')\nother_password = 'Again77'", "Made4Up99", "login §", "Made up"},
		{"DB_PASSWORD=tulip99", `tul" + "ip" . "99`, `use("§", "a" + "b")`, `"tul" + "ip"`},
		{"URL=db://app:Made%40Up99@db", "Made@Up99", `use("§")`, "Made@Up"},
	} {
		r := knowing(c.setting)
		for _, mask := range []func(string) string{r.Mask, func(s string) string { return r.Code(s, 0) }} {
			got := mask(strings.ReplaceAll(c.masked, "§", c.repeat))
			_, marker, _, _ := cutMarker(got)
			assert.Equal(t, strings.ReplaceAll(c.masked, "§", marker[:min(len(marker), len("REDACTED-00"))]), got)
			assert.Equal(t, c.stays, mask(c.stays))
		}
	}
}

func TestATokenOrAKeyOfTheEnvironmentInHex(t *testing.T) {
	token, key := "ghp"+"_"+madeUp(alnum, 36), keyLine(1, 24)
	assert.Equal(t, Text(token), knowing(token).Mask(fmt.Sprintf("%x", token)))
	assert.Equal(t, markerOf(key), HiderOfKeys([]string{"MODEL_API_KEY=" + key})(fmt.Sprintf("%X", key)))
}

func TestASecretInBase64WithOtherText(t *testing.T) {
	encode := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	for _, secret := range []string{"tulip", "tulip99", "Made4Up99Made4Up"} {
		r := knowing("DB_PASSWORD=" + secret)
		for _, user := range []string{"", "a:", "ap:", "app:"} {
			before, _, after, found := cutMarker(r.Code(encode(user+secret+"\n"), 0))
			assert.True(t, found, user+secret)
			assert.LessOrEqual(t, len(before)+len(after), len(encode(user))+4)
			assert.Equal(t, encode(user+"violet77"), r.Code(encode(user+"violet77"), 0))
		}
	}
}

func FuzzRepeats(f *testing.F) {
	r := knowing("A_PASSWORD=tulip\nB_PASSWORD='p@ss<W0rd>/x9'\nURL=db://app:orchid@db\n")
	f.Add(`"74756c6970 \"tulip\" p&#64;ss%3CW0rd\u003e/x9 \u{74}ulip 0x74, 0x75, 0x6c, 0x69, 0x70 %3Aorchid%40"`)
	f.Fuzz(func(t *testing.T, text string) {
		assert.Equal(t, strings.Count(text, "\n"), strings.Count(r.Code(text, 0), "\n"))
	})
}

func TestAPlainWordInProse(t *testing.T) {
	const prose, stays = "Login failed with tulip.", `Plant tulips, tulip_bulb and {"tulip": 1}; it is too short for admin.`
	r := knowing("DB_PASSWORD=tulip\nA_PASSWORD=short\nB_PASSWORD=admin\n")
	assert.Equal(t, "Login failed with "+markerOf("tulip")+".", r.MaskPlainWords(prose))
	assert.Equal(t, stays, r.MaskPlainWords(stays))
	assert.Equal(t, "plant(tulip)", r.Code("plant(tulip)", 0))
	assert.Equal(t, prose, r.MaskPlainWords(prose), "the code has that word")
}

// BenchmarkRepeats compares learning a file of generated users with redacting it, and then masks code that repeats nothing.
func BenchmarkRepeats(b *testing.B) {
	var users strings.Builder
	for i := range 50_000 {
		fmt.Fprintf(&users, "{\n\"id\": %d,\n\"password\": %q,\n\"token\": \"%.16x\"\n},\n", i, keyLine(i, 13)[1:], sha256.Sum256(fmt.Append(nil, i)))
	}
	plain, code := users.String(), strings.Repeat("\tif err := store.Close(ctx); err != nil {\n", 100_000)
	redacted := File("users.json", plain, 0)
	var known Repeats
	known.Add(plain, redacted, 0)
	run := func(name, text string, f func()) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				f()
			}
		})
	}
	run("redact", plain, func() { File("users.json", plain, 0) })
	run("learn", plain, func() { new(Repeats).Add(plain, redacted, 0) })
	run("mask", code, func() { known.Mask(code) })
}
