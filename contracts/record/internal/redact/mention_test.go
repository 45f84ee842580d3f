package redact

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAChosenPasswordBesideAMention(t *testing.T) {
	for _, c := range []struct{ path, form string }{
		{"a.py", `user, password = name, "§"`},
		{"a.py", `requests.get("u", auth=("admin", "§"))`},
		{"a.py", `@pytest.mark.parametrize("user,password", [("a", "§")])`},
		{"a.py", "@pytest.mark.parametrize(\n  \"user,password\",\n  [\n    (\"a\", \"§\"),\n    pytest.param(\"b\", \"§\"),\n  ],\n)\nuse(\"Other7Thing\")"},
		{"seed.sql", "INSERT INTO users (name, password) VALUES ('admin', '§');"},
		{"seed.sql", "INSERT INTO users (name, password)\nVALUES\n  ('a', '§'),\n  ('b', '§');\nSELECT 'Other7Thing';"},
		{"users.csv", "name,Password,city\r\n\"Doe, J\",§,Other7Thing\r\nb,\"§\",c\r\n"},
		{"users.tsv", "name\tdb_password\na\t§\n"},
		{"README.md", "| User | Password |\n|---|---|\n| Other7Thing | `§` |\n\n| a | Other7Thing |"},
		{"README.md", "Default login (user/password): admin / §"},
		{"README.md", "Log in with the password **§**."},
		{"CHANGELOG", "- Changed the admin password to §."},
		{"", "Change the db password to §"},
		{"e.spec.ts", `await page.getByLabel("Password").fill("§");`},
		{"e.cy.js", `cy.get("#password").type("§");`},
		{"redis.conf", "requirepass §\nmasterauth §"},
		{"start.sh", "redis-server --requirepass §"},
		{"compose.yml", "command: redis-server --requirepass §"},
		{".env.prod", "NEO4J_AUTH=neo4j/§"},
	} {
		for _, secret := range []string{"Maple7Grove", "tulip@2031", "tulip99"} {
			text, want := strings.ReplaceAll(c.form, "§", secret), strings.ReplaceAll(c.form, "§", marker(secret, passwordDigestBytes))
			added := func(s string) string { return "+" + strings.ReplaceAll(s, "\n", "\n+") }
			assert.Equal(t, want, File(c.path, text, 0))
			assert.Equal(t, want, File(c.path, want, 0))
			assert.Equal(t, added(want), File(c.path, added(text), 1))
			assert.True(t, NeedsFile(c.path, added(text)), text)
		}
	}
}

func TestAPlainPasswordByItsPositionOrInRareQuotes(t *testing.T) {
	for _, c := range []struct{ path, form string }{
		{"users.csv", "name,pw\nann,§\n"},
		{"users.tsv", "db_pass\tname\n§\tann\n"},
		{"README.md", "| User | Password |\n|---|---|\n| maple | `§` |\n| guest | none |\n| staff | Required |"},
		{"a.py", `user, password = name, "§"`},
		{"a.py", `get(url, auth=("maple", "§"), mode=("read", "fast"))`},
		{"a.py", "@parametrize(\"user,password\", [\n  (\"maple\", \"§\"),\n])"},
		{"seed.sql", "INSERT INTO users (id, pw, city) VALUES (1, '§', 'maple'),\n  (2, '§', 'grove');"},
		{"a.pl", "my $password = q(§);\nmy $db_pass = qq{§};\n$passwd = q/§/;"},
		{"a.lua", "password = [[§]]\ndb_pw = [==[§]==]\n"},
		{"a.ex", "password: ~s(§)\n"},
	} {
		for _, secret := range []string{"tulip", "Maple7Grove"} {
			text, want := strings.ReplaceAll(c.form, "§", secret), strings.ReplaceAll(c.form, "§", marker(secret, passwordDigestBytes))
			assert.Equal(t, want, File(c.path, text, 0))
			assert.Equal(t, want, File(c.path, want, 0))
		}
	}
}

func TestWhatIsNoPasswordBesideAMentionStays(t *testing.T) {
	for _, c := range []struct{ path, text string }{
		{"a.go", "check(password, Maple7Grove)"},
		{"a.java", `hash(password, "PBKDF2WithHmacSHA256", "Argon2id", "Bytes32Value")`},
		{"a.tsx", `<input type="password" className="mt-4" id="Step2Password" name="address1" />`},
		{"a.py", `author("Maple7Grove"); bypass("Maple7Grove")`},
		{"a.py", `user, password = row["maple"], read("grove")`},
		{"a.py", `fields = ("name", "password"); order = ("maple", "grove")`},
		{"a.js", `password = query(field); passwords = [[1, 2], [3, 4]]`},
		{"a.sh", `password=$(read_it) && [[ -n $password ]]`},
		{"rules.csv", "Forms,Let people see the password\nText,spacing\n"},
		{"a.py", "check(password)\n[\"Maple7Grove\"]"},
		{"README.md", "Passwords need OAuth2Client, see docs/Step2Guide.md or ask ann1@shop.example"},
		{"CHANGELOG.md", "Drop the password from the log (6616f02)"},
		{"README.md", "| password | string |\n| item2Count | number |"},
	} {
		assert.Equal(t, c.text, File(c.path, c.text, 0))
	}
}

func TestARemovedRowNeedsItsFile(t *testing.T) {
	for path, hunk := range map[string]string{"a.csv": " a,b\n-c,d\n", "a.md": "-| a | b |\n", "a.sql": "-  ('a', 'b');\n"} {
		assert.True(t, NeedsFile(path, hunk), path)
	}
	assert.False(t, NeedsFile("a.go", " a := b(c)\n-d := author(e)\n"))
}
