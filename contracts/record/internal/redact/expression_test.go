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
	{"variable \"db_password\" {\n  type = string\n  description = \"Of the shop\"\n  default = \"§\"\n}", "variable \"db_password\" {\n  tag = \"shop\"\n}\nvariable \"user\" {\n  default = \"tulip\"\n}"},
	{`password = isLocal ? "§" : given`, `password = ("staging12" == mode) ? first : second`},
	{"password = mode.startsWith('prod')\n  ? given\n  : '§';", `password = mode.includes("local") ? first : second`},
	{`password = wrap(a ? b ? c : d : "§")`, ":type password: :py:data:`bytes`"},
	{`let password = if local { "§" } else { given };`, `let password = if enabled("vault") { read() } else { given };`},
	{"let password = match mode {\n  \"prod\" => given,\n  _ => \"§\",\n};", `let password = match mode { "staging12" => given };`},
	{`val password = if (local) "§" else given`, `resetPassword = wrap(async () => { log("user1234") })`},
	{`password = ENV.fetch("PW") { "§" }`, `password = ENV.fetch("PW") { raise "unset" }`},
	{`password = env::var("PW").unwrap_or_else(|_| "§".into());`, `password = digest(given).toString("binary")`},
	{`password = props.getProperty("db.password", "§")`, `password = props.get("secrets", "credential")`},
	{"password = isCI\n  // it's unset there\n  ? '§'\n  : given", "password = given\n// See \"field12\".\nuse('tulip99')"},
	{`password = cmp.Or(os.Getenv("PW"), "§")`, `password = os.Getenv("credential")`},
	{`password = Encoding.UTF8.GetBytes("§")`, `password = bundle.getString("credential")`},
	{"$password = @\"\n§\n\"@", "$password = @\"\n$given\n\"@"},
	{`password = ENV["PW"] || %q(§)`, `log("password = %q(%s)", given)`},
	{`password: %Q{§},`, `password: %Q{#{given}},`},
	{`password = decode("§")`, `password = read("field")`},
	{`password = bcrypt.hash("§", 10)`, `password = given.encode("ascii") + b"\x00" + t("auth.label")`},
	{`password = new Sealed(Cipher.wrap(L"§"))`, `password = cond ? f"user_{i}" : given`},
	{`password = prefix + "§"`, `errPassword = "Not for " + user + " or " + "others"`},
	{`$password = $prefix . '§';`, `run --password="$PW" "orders"`},
	{`password = given.split(",")[0] || "§"`, `password = given.split(",")["field12"]`},
	{"password = <<~EOS\n  §\nEOS\n", "password = <<~EOS\n  Enter your password\nEOS\nuser1234\n"},
	{"$password = <<<'PW'\n§\nPW;", "$password = <<<PW\n$given\nPW;"},
	{"PASSWORD=$(cat <<EOF\n§\nEOF\n)", "PASSWORD=$(cat <<EOF\n${GIVEN}\nEOF\n)"},
	{"password = \"\"\"\n§\n\"\"\".strip()", "password = given\n\"\"\"\ntulip\n\"\"\""},
	{"password := `\n§\n`", "password := `\nselect hash from users\nwhere id = $1\n`"},
	{
		"password = pick(\n" + strings.Repeat("  other, // the user's choice\n", 40) + "  default='§',\n)",
		"# password = pick(\n" + strings.Repeat("run(other)\n", 40) + "run(default='tulip99')",
	},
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
	for _, form := range []string{
		`password = hash(salt, "§")`, `jwtSecret = new SecretKeySpec("§".getBytes(), "AES")`, `password = {dev: "§"}[mode]`,
		`$password = ConvertTo-SecureString "§" -AsPlainText`, `password = ["§", given][i]`,
		`PASSWORD="$PREFIX"'§'`, `password = "${prefix}§"`, `password = f"§{suffix}"`,
	} {
		assertRedacts(t, form, "Made4Up99")
		code := strings.Replace(form, "§", "madeup", 1)
		assert.Equal(t, code, Text(code))
	}
}

func TestThePiecesOfAConcatenationAreJudgedTogether(t *testing.T) {
	for _, form := range []string{
		`apiKey = "q7" + "Z9x" + "4Wv2"`, "apiKey = (\n  'q7'\n  'Z9x'\n  '4Wv2'\n)", "char *apiKey = \"q7\"\n  \"Z9x\" \"4Wv2\";", "apiKey = <<EOF\nq7Z9x\n4Wv2\nEOF",
	} {
		assert.NotRegexp(t, "q7|Z9x|4Wv2", Text(form))
		assert.NotRegexp(t, "q7|Z9x|4Wv2", Text(inJSON(form, false)))
	}
}

func TestBothValuesOfAWrappedLiteral(t *testing.T) {
	assert.NotContains(t, Text(" const password =\n-  'madeup';\n+  'madeupagain';\n"), "madeup")
}

func TestAnExpressionEndsWithTheStringThatQuotesIt(t *testing.T) {
	for _, quote := range []string{`token = read(`, `token = read(\"a`, `token = read(\"a\", `, `token = %q(a`} {
		reply := `{"quote":"` + quote + `","head":"3fa2c1d93fa2c1d93fa2c1d9","title":"Not '3fa2c1d93fa2c1d93fa2c1d9'"}`
		assert.Equal(t, reply, Text(reply))
	}
}

func TestAPasswordThatHoldsAQuote(t *testing.T) {
	assertRedacts(t, `DB_PASSWORD='§'`, `Made"Up99`)
	assertRedacts(t, `password = "§"`, `Made'Up99`)
	assertRedacts(t, `password = "§"`, `Made\"Up99`)
	assertRedacts(t, `password = %q(§)`, `Made"Up-(99`+")x")
	const code = `sql = "password='"+given+"'"`
	assert.Equal(t, code, Text(code))
}

func TestALongLiteral(t *testing.T) {
	for _, form := range []string{`password = "§"`, `password = given || '§'`} {
		assertRedacts(t, form, strings.Repeat("Made4Up!", 200))
		assertRedacts(t, form, strings.Repeat("tulip in the ", 100)+"harbour")
	}
	assertRedacts(t, "PASSWORD=§", strings.Repeat("Made4Up!", 32))
	message := `password = "Your ` + strings.Repeat("very ", 100) + `long password"`
	assert.Equal(t, message, Text(message))
}

func TestAnExpressionGoesOnBelowALineWithNoLiteral(t *testing.T) {
	for _, form := range []string{
		"password = find(user)\n  || \"§\"", "password = pick(find(user)\n  , \"§\")", "password = find(user) or\n  \"§\"",
		"setPassword(\"§\")", "password[] = \"§\"", "{name: DB_PASSWORD,\n value: §\n}",
	} {
		assert.NotContains(t, Text(strings.Replace(form, "§", "Maple77Grove", 1)), "Maple", form)
	}
	const next = "password = find(user)\nprint(\"Maple77Grove\")"
	assert.Equal(t, next, Text(next))
}
