package redact

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPlainWordsInASettingsFile(t *testing.T) {
	for _, c := range []struct{ path, form string }{
		{"a.yaml", "db:\n  password: §\n  user: app\n"},
		{"a.YML", "\uFEFFpassword: § # staging\r\n"},
		{"a.yaml", "# jwt_secret: '§'\n"},
		{"a.yaml", "- name: DB_PASSWORD\n\n  value: §\n"},
		{"a.yaml", "passphrase: >-\n  §\nuser: app\n"},
		{"a.yaml", "environment:\n  - \"BOT_TOKEN=§\"\n"},
		{"a.yaml", "data:\n  app.properties: |\n    user=app\n    db.password: §\n"},
		{"a.yaml", "passwords:\n  - §\nusers:\n  - tulip_user\n"},
		{"deploy/.env.staging", "export DB_PASSWORD=§\n"},
		{".envrc", "export ADMIN_PW='§'\n"},
		{".flaskenv", "SECRET_KEY=§\n"},
		{".dev.vars", "API_TOKEN=§\n"},
		{".envs/.production/.postgres", "POSTGRES_PASSWORD=§\n"},
		{".secrets", "password=§\n"},
		{"Release.xcconfig", "API_KEY = §\n"},
		{".aws/credentials", "[default]\naws_secret_access_key = §\n"},
		{"credentials.txt", "password: §\n"},
		{"terraform.tfstate.backup", "\"password\": \"§\",\n"},
		{"secrets/db_password.txt", "§\n"},
		{".vault-pass", "\uFEFF§\r\n\r\n"},
		{"config/master.key", "§"},
		{"action.yml", "api-token:\n  required: false\n  default: §\nuser:\n  default: tulip_user\n"},
		{"a.properties", "spring.datasource.password=§"},
		{"my.cnf", "[client]\npassword = §\n"},
		{"a.ini", "password = § ; staging\n"},
		{"a.toml", "api_key = \"§\"\n"},
		{"a.json", "{\n  \"clientSecret\": \"§\",\n}\n"},
	} {
		for _, secret := range []string{"tulip", "Tulip", "Tulip in the harbour", "tülip häfen 4"} {
			text := strings.Replace(c.form, "§", secret, 1)
			want := strings.Replace(c.form, "§", marker(secret, passwordDigestBytes), 1)
			assert.Equal(t, want, File(c.path, text, 0))
			assert.Equal(t, want, File(c.path, want, 0))
			added := func(text string) string { return "+" + strings.ReplaceAll(text, "\n", "\n+") }
			assert.Equal(t, added(want), File(c.path, added(text), 1))
		}
	}
}

func TestAServicesKeyInASettingsFile(t *testing.T) {
	for _, c := range []struct{ path, form, key string }{
		{".env", "MAILGUN_KEY=§\n", "Made4Up99"},
		{".env", "MAILGUN_KEY='§'\n", "made-up-2024"},
		{"a.yaml", "mailgun_key: §\n", "Made4Up99"},
		{"a.yaml", "JWT_SECRET: ${JWT:-§}\n", "tulip"},
		{".env", "DB_PASSWORD=§\n", `Made"Up99`},
		{".env", "DB_PASSWORD='§'\n", "made(up)9"},
	} {
		want := strings.Replace(c.form, "§", marker(c.key, passwordDigestBytes), 1)
		assert.Equal(t, want, File(c.path, strings.Replace(c.form, "§", c.key, 1), 0))
		assert.Equal(t, want, File(c.path, want, 0))
	}
}

func TestAPasswordThatIsGivenByItsPosition(t *testing.T) {
	for _, c := range []struct{ path, form string }{
		{"home/.netrc", "machine shop.example login app password §\n"},
		{"_netrc", "\uFEFFpassword \"§\"\r\nlogin app\r\n"},
		{".pgpass", "db:5432:*:app:§\n"},
		{"pgpass.conf", "\\:\\:1:5432:*:app:§"},
		{"Dockerfile", "ENV API_SECRET §\nENV HOST orchid\n"},
		{"api.dockerfile", "arg DB_PASSWORD=\"§\"\nENV DB_PASSWORD $DB_PASSWORD\nENV USE_TOKEN false\nENV DB_PASSWORD /run/db\n"},
	} {
		for _, secret := range []string{"tulip", "tulip99!"} {
			text, want := strings.Replace(c.form, "§", secret, 1), strings.Replace(c.form, "§", marker(secret, passwordDigestBytes), 1)
			assert.Equal(t, want, File(c.path, text, 0))
			assert.Equal(t, want, File(c.path, want, 0))
			assert.Equal(t, "+"+strings.ReplaceAll(want, "\n", "\n+"), File(c.path, "+"+strings.ReplaceAll(text, "\n", "\n+"), 1))
			assert.True(t, NeedsFile(c.path, text))
		}
	}
	for name, code := range map[string]string{"netrc.py": "x = password else other\n", "pgpass.go": "a:=b[1:2:3];c:=run(d)\n"} {
		assert.Equal(t, code, File(name, code, 0), name)
	}
	const prose = "Choose a password that is long.\n"
	assert.Equal(t, prose, File("notes.txt", prose, 0))
}

func TestWhatIsNoSecretInASettingsFileStays(t *testing.T) {
	for path, text := range map[string]string{
		"a.ts":                  "password: tulip\n",
		"config/locales/de.yml": "password: Kennwort\n",
		"package.json":          `"reset-password": "node reset"`,
		"a.toml":                "password = other\n",
		"secrets/load.py":       "password = other\n",
		"mail/password.txt":     "Hello\nWelcome\n",
		"reset_password.txt":    "Follow the link\n",
		"bin/db-password":       "./fetch.sh\n",
		".envrc":                "export APP_TOKEN=x make deploy\n",
		"monkey.txt":            "banana\n",
		"Taskfile.yml":          "rotate-password: drop all users\nhash_password: tulip\npassword: argon2id\n",
		"users.json":            `"avatarKey": "Made4Up99"`,
		".env":                  "SORT_KEY=created99\nTHEME_KEY=dark_mode_v2\nSSH_KEY=keys/shop2024.pem\nMONKEY=Made4Up99\nPW_LENGTH=123456\nR2_KEY='your-r2-key-01'\n",
		"a.yaml": `password: string
password: ""
generate-password: latest
password: *shared
password: !vault abc
password: ${DB_PASSWORD}
password: {{ .Values.password }}
password: The user's password.
password: rm -rf build
password: /run/secrets/db
require_password: false
id-token: write
existingSecretKey: username
secret: shop-tls
env:
  - name: HOST
    value: tulip
script:
  - password=none make deploy
run: |
  login({
    password: given
  })
`,
	} {
		assert.Equal(t, text, File(path, text, 0), path)
		added := "+" + strings.ReplaceAll(text, "\n", "\n+")
		assert.Equal(t, added, File(path, added, 1), path)
	}
}

func TestGeneratedWords(t *testing.T) {
	for text, isDigest := range map[string]bool{
		`set(vendor = "§")`: false, "+§": false, "https://shop.example/hook/§?a": false, `sha_key = "§"`: false,
		"uses: shop/build@§": true, `"checksum": "§"`: true,
	} {
		for _, word := range []string{"M4deUp1M4deUp2", "3fa2c1d9-3fa2-4fa2-8fa2-3fa2c1d93fa2", "3fa2c1d93fa2c1d9"} {
			line := strings.Replace(text, "§", word, 1)
			assert.Equal(t, map[string]bool{word: isDigest}, maps.Collect(GeneratedWords(line)), line)
			assert.Equal(t, strings.Replace(text, "§", Marker(word), 1), HideWords(line, map[string]bool{word: true}))
		}
	}
	const code = "x509.ParsePKCS1PrivateKey(TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256, 0x3fa2c1d93fa2c1d9, GOROOT/lib/fips140/README) REDACTED-3fa2c1d9e0b7"
	assert.Empty(t, slices.Collect(maps.Keys(maps.Collect(GeneratedWords(code)))))
}

func FuzzFile(f *testing.F) {
	f.Add("a:\n  password: |\n    tulip in it\n- name: A_TOKEN\n  value: 'b c' # d\n")
	f.Add("a,password\n(b,\"Maple7Grove\"\n| password |\n|-|\n|**a/b1**.| auth=(")
	f.Add("x = \"M4deUp1M4deUp2\\u0041/\"; password = 'a b c'\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "")
		for margin := range 2 {
			text = strings.Repeat("+", margin) + strings.ReplaceAll(text, "\n", "\n"+strings.Repeat("+", margin))
			redacted := File("a.yaml", text, margin)
			assert.Equal(t, strings.Count(text, "\n"), strings.Count(redacted, "\n"))
			var repeats Repeats
			repeats.Add(text, redacted, margin)
			assert.Equal(t, strings.Count(text, "\n"), strings.Count(repeats.Code(redacted, margin), "\n"))
			for _, path := range []string{"secrets/db_password.txt", "a.csv", "a.md", "a.py"} {
				assert.Equal(t, strings.Count(text, "\n"), strings.Count(File(path, text, margin), "\n"))
			}
			repeats.MaskPlainWords(repeats.Mask(text))
			HideWords(text, maps.Collect(GeneratedWords(text)))
		}
	})
}
