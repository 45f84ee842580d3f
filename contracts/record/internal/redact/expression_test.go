package redact

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// Each form has § where any word is a secret, and is paired with code like it that must stay.
var expressionForms = [][2]string{
	{`const password = process.env.PW || '§';`, `const password = process.env.PW || 'not-set', user = given || 'guest';`},
	{`password: options?.pw ?? "§",`, `password: mode === "staging12" ? first : second,`},
	{"const password =\n  env.PW\n  ?? '§'", "const password = env.PW\nconst user = env.USER ?? 'tulip'"},
	{`password = os.getenv('DB_PW') or '§'`, `password = os.environ["DB_PASSWORD"] or request.form["field12"]`},
	{`password = os.getenv("PW", "§")`, `password = config.get("database", "credential")`},
	{`password = given if given else "§"`, `password = getpass("Enter password") or getpass(host or "tulip")`},
	{`$password = $_ENV['PW'] ?: '§';`, `$password = $vault->read('shop-db-2024');`},
	{`password = env::var("PW").unwrap_or("§".into());`, `password = env::var("PW2024").expect("unreadable");`},
	{`POSTGRES_PASSWORD: ${PW:-§}`, `POSTGRES_USER: ${USER:-tulip}`},
	{`password="${A:-${B:-§}}"`, `password="${A:-${B}}"`},
	{`run "${DB_PASSWORD:="§"}"`, `run "${DB_PASSWORD:?unknown}"`},
	{`url=db://app:${db.password:§}@db`, `url=db://app@${db.host:tulip}`},
	{`db_password: SecretStr = Field(alias="pw", default="§")`, `db_password: str = Field(alias="login", title="credential")`},
	{`var password = []byte("§")`, `password = hash(given, "sha256", "pbkdf2_sha256")`},
	{`let password = String::from("§");`, `password = await db.from("users")`},
	{`define( 'DB_PASSWORD', '§' );`, `fields( 'password', 'email' );`},
	{`storePassword '§'`, `The password "field"`},
	{"const DB_PASSWORD =\n  '§';", "if not password:\n  login('tulip99')"},
	{"PASSWORD = (\n    \"§\"\n)", "PASSWORD=\nUSER='tulip99'"},
	{"variable \"db_password\" {\n  type = string\n  description = \"Of the shop\"\n  default = \"§\"\n}", "variable \"db_password\" {\n  tag = \"tulip99\"\n}\nvariable \"user\" {\n  default = \"tulip\"\n}"},
}

func TestALiteralInAnExpression(t *testing.T) {
	for _, pair := range expressionForms {
		for _, password := range []string{"madeup", "Made4Up99"} {
			assertRedacts(t, pair[0], password)
			got := Text("+" + strings.ReplaceAll(strings.Replace(pair[0], "§", password, 1), "\n", "\n+"))
			assert.NotContains(t, got, password)
		}
		assert.Equal(t, pair[1], Text(pair[1]))
	}
}

func TestAnArgumentIsASecretIfItCannotBeAName(t *testing.T) {
	for _, form := range []string{`password = bcrypt.hash("§", 10)`, `jwtSecret = new SecretKeySpec("§".getBytes(), "AES")`, `password = isLocal ? "§" : given`} {
		assertRedacts(t, form, "Made4Up99")
		code := strings.Replace(form, "§", "madeup", 1)
		assert.Equal(t, code, Text(code))
	}
}

func TestBothValuesOfAWrappedLiteral(t *testing.T) {
	assert.NotContains(t, Text(" const password =\n-  'madeup';\n+  'madeupagain';\n"), "madeup")
}

func TestAnExpressionEndsWithTheStringThatQuotesIt(t *testing.T) {
	for _, quote := range []string{`token = read(`, `token = read(\"a`, `token = read(\"a\", `} {
		reply := `{"quote":"` + quote + `","head":"3fa2c1d93fa2c1d93fa2c1d9","title":"Not '3fa2c1d93fa2c1d93fa2c1d9'"}`
		assert.Equal(t, reply, Text(reply))
	}
}

func TestAPasswordThatHoldsAQuote(t *testing.T) {
	assertRedacts(t, `DB_PASSWORD='§'`, `Made"Up99`)
	assertRedacts(t, `password = "§"`, `Made'Up99`)
	assertRedacts(t, `password = "§"`, `Made\"Up99`)
	const code = `sql = "password='"+given+"'"`
	assert.Equal(t, code, Text(code))
}
