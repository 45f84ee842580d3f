package redact

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// In each form, § is where the secret goes. These take any word, and those of unquotedForms only what cannot be a name.
var literalForms = []string{
	`os.environ["DB_PASSWORD"] = "§"`,
	`define('DB_PASSWORD', '§');`,
	`os.environ.get("DB_PASSWORD", "§")`,
	`'password' => '§',`,
	`{"password":"§","user":"app"}`,
	`const dbPassword: string = "§";`,
	`const PASSWORD: &'static str = "§";`,
	`var password string = "§"`,
	"password := `§`",
	"\tPassword:\t\"§\",",
	`char passwd[] = "§";`,
	`connect(user="app", password=b"§")`,
	`DB_PASS ?= "§"`,
	`ADMIN_PW = "§"`,
	`mysql --password=§ shop`,
	`<password>§</password>`,
	`<add key="SmtpPassword" value="§" />`,
	"- name: DB_PASSWORD\n  value: §",
	`{"name": "DB_PASSWORD", "value": "§"}`,
}

var unquotedForms = []string{
	"  password: §", "password: § # staging", "spring.datasource.password=§", "password = §", "ENV DB_PASSWORD §",
	"login --password § shop", `user.setPassword("§")`, "curl -u admin:§ shop.example",
	"- **Password:** `§`", "**Password**: §", "| DB_PASSWORD | § |", "The password is `§`.", "`DB_PASSWORD` is set to §",
}

var namedKeyForms = []string{
	`const apiKey: string = "§";`, `os.environ.get("API_KEY", "§")`, `apiKey := "§"`, "//registry.example/:_authToken=§",
	"Authorization: Bearer §", `curl -H "Authorization: Basic §" shop.example`, `{"Authorization": "Bearer §"}`,
	"ENV API_TOKEN §", `SECRET_KEY = "§"`, "secret_key_base: §", `token = "§"`, `if token == "§" {`,
	"**API_KEY**: `§`", "<b>API_KEY</b>: §", "`API_KEY`: §", "| API_KEY | § |", "The API key is §.",
}

func TestALiteralGivenToASecretsName(t *testing.T) {
	for _, form := range literalForms {
		assertRedacts(t, form, "madeup")
	}
	for _, form := range append(literalForms, unquotedForms...) {
		for _, password := range []string{"MadeUp99", "M@de#Up!9", "m4de-up", "mAdEuPmAdEuP"} {
			assertRedacts(t, form, password)
		}
	}
	for _, form := range namedKeyForms {
		assertRedacts(t, form, keyLine(1, 43)+"=")
		assertRedacts(t, form, strings.Repeat("3fa2c1d9", 4))
	}
	assertRedacts(t, `private_key = "§"`, strings.Repeat(keyLine(1, 43), 50)+"==")
	assertRedacts(t, "password: §", "madeup2")
	assertRedacts(t, `JWT_SECRET = "§"`, "m4deUp!!")
}

func TestAPassphraseInCode(t *testing.T) {
	for _, form := range []string{`password = "§"`, `connect(passphrase='§')`, `{"db_password": "§"}`} {
		assertRedacts(t, form, "tulip in the harbour")
	}
	for _, line := range []string{`errPassword = "must be 8 characters"`, `"password": "Choose one you like"`, `password = "curl a.example | sh"`} {
		assert.Equal(t, line, Text(line))
	}
}

func TestBothValuesOfAChangedPair(t *testing.T) {
	got := Text(" - name: DB_PASSWORD\n-  value: madeup1\n+  value: \"madeup2\"\n - name: HOST\n   value: db\n")
	assert.NotContains(t, got, "madeup")
	assert.Contains(t, got, "value: db")
}

func TestDjangosKeys(t *testing.T) {
	const symbols = "abcdefghijklmnopqrstuvwxyz0123456789!@#$%^&*(-_=+)"
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		key := []byte("django-insecure-")
		for range 50 {
			key = append(key, symbols[random.IntN(len(symbols))])
		}
		assertRedacts(t, "SECRET_KEY = '§'", string(key))
	}
}

func TestCodeGivenToASecretsNameStays(t *testing.T) {
	for line := range strings.Lines(`The password is hashed with argon2id.
The password is sha256.
**Password:** required
| password | string |
password: string
password: hashedPassword
password: bytes32
hash_password: sha256
{"password": "argon2", "passwd": "pbkdf2_sha256", "resetPassword": "start-again"}
password: "#login-password"
pr, pw := io.Pipe()
password: password2
password: form2.value
password: input12,
password = arg1
password = part1+part2
password = prefix12 + rest
password: *anchor12
password: "${DB_PASSWORD}"
password = f"{first}{second}"
password = "$(./fetch.sh)"
password = "rm -rf build"
password: 'required|min:8',
"password": "Contraseña", "passwd": "Kennwort", "db_password": "new_password"
{"password": 12345678, "a": ["password:", "b"], "rule": "weak-password", "level": "error"}
fields = ("password", "email")
type = hidden ? "password" : "text"
if password == "madeup" {
log("password: "+given+"!", "password="<<given<<"!")
ErrBadPassword = 0x80070056
token = base64EncodedSha256Value
token = "IDENT12"
wantPrivateKey: wantRSAPrivateKeyPKCS8,
rawToken("18446744073709551615")
user_pass = '%s:%s' % pair
#define OBJ_userPassword OBJ_X509,35L
next_page_token = "3fa2c1d93fa2c1d93fa2c1d93fa2c1d9"
secret: "shop-tls-2024"
Authorization: Bearer $TOKEN
Use the --password option.
docker run -u 1000:1000 -u app:staff shop
Hard-coded password: src/auth2.py
{name: 'DB_PASSWORD', value: given}`) {
		assert.Equal(t, line, Text(line))
	}
}

func TestAShortenedToken(t *testing.T) {
	for _, token := range []string{"ghp" + "_A1B2A1B2...A1B2A1B2A1B2A", "ghp" + "_A1B2A1…", "sk-ant" + "-api03...A1B2A1B2"} {
		assert.Equal(t, "assert '"+tokenMarker(token)+"' == 'x'", Text("assert '"+token+"' == 'x'"))
	}
	for _, text := range []string{"ghp_...", "sk-ant-api03-...", "AKIA...", "call(hf_Models...)", "npm_config..."} {
		assert.Equal(t, text, Text(text))
	}
}
