package redact

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// In each form, § is where the secret goes.
var passwordForms = []string{
	"DATABASE_URL=postgres://app:§@db/prod",
	"redis://:§@cache:6379/0",
	"mongodb+srv://app:§@a.example,b.example/shop?w=1",
	"smtp://me@shop.example:§@mail.example",
	"https://${USER}:§@git.example/shop.git",
	"See (amqp://app:§@[::1]:5672).",
	`postgres:\/\/app:§@db\/prod`,
	"app:§@tcp(db:3306)/shop",
	"jdbc:oracle:thin:app/§@//db:1521/shop",
	"jdbc:postgresql://db/shop?user=app&password=§&ssl=true",
	"<url>jdbc:mysql://db/shop?user=app&amp;password=§</url>",
	"jdbc:sqlserver://db:1433;user=app@shop;password=§;encrypt=true",
	"Server=db;Database=shop;User Id=app;Password=§;",
	"server=db; uid=app; pwd=§",
	"Data Source = db; User ID = app; Password = §; Encrypt = True",
	`Server=db;Password="§";`,
	"Driver={ODBC Driver 18};Server=db;UID=app;PWD=§",
	`"Server=" + host + ";Password=§"`,
	"cache.example:6380,password=§,ssl=True",
	"host=db user=app password=§ sslmode=require",
	"dsn := `password=§ dbname=shop`",
	"dbname=shop password='§'",
	"PGPASSWORD=§ psql",
	`export DB_PASSWORD="§"`,
}

var keyForms = []string{
	"DefaultEndpointsProtocol=https;AccountName=shop;AccountKey=§;EndpointSuffix=core.windows.net",
	"Endpoint=sb://shop.example/;SharedAccessKeyName=RootManageSharedAccessKey;SharedAccessKey=§",
	"Endpoint=https://shop.example;Id=a1;Secret=§",
	"https://shop.example/c/b?sv=2022-11-02&sig=§&sp=r",
	"https://shop.example/b?X-Amz-Expires=60&X-Amz-Signature=§",
	"MISTRAL_API_KEY=§",
	`client = Client(api_key="§")`,
	`const apiKey = '§';`,
	`{"client_secret": "§", "id": 1}`,
	"  access-token: §",
}

// assertRedacts checks a form as a file, a diff and JSON hold it. All must get one marker, so that a quote still matches.
func assertRedacts(t *testing.T, form, secret string) {
	t.Helper()
	text, want := strings.Replace(form, "§", secret, 1), strings.Replace(form, "§", marker(secret, passwordDigestBytes), 1)
	for _, wrap := range []func(string) string{
		func(s string) string { return s },
		func(s string) string { return "a\r\n-" + s + "\r\n+" + s + "\r\n" },
		func(s string) string { return strconv.Quote("a\n" + s + "\nb") },
		func(s string) string { return strconv.Quote(strconv.Quote(s)) },
	} {
		assert.Equal(t, wrap(want), Text(wrap(text)))
		assert.Equal(t, wrap(want), Text(wrap(want)))
	}
}

func TestPasswordsAreKnownByTheirPlace(t *testing.T) {
	for _, form := range passwordForms {
		for _, password := range []string{"MadeUp99", "madeup", "12345", "M@de#Up!9", "made%2Fup", "m4de$up*", `made\Up`, "Madé-up", "$m4deUp"} {
			assertRedacts(t, form, password)
		}
	}
	for _, form := range keyForms {
		assertRedacts(t, form, keyLine(1, 43)+"=")
		assertRedacts(t, form, strings.Repeat("3fa2c1d9", 4))
	}
	assertRedacts(t, "postgres://app:§@db/prod", "made/Up+9")
	assertRedacts(t, "host=db password='§' dbname=shop", "made up 9")
	assertRedacts(t, `Server=db;Password="§";`, "made;up")
	assertRedacts(t, "Server=db;PWD=§};UID=app", "{made;up")
}

func TestATokenInAPasswordsPlaceKeepsItsMarker(t *testing.T) {
	token := "ghp" + "_" + madeUp(alnum, 36)
	assert.Equal(t, "https://bot:"+tokenMarker(token)+"@git.example", Text("https://bot:"+token+"@git.example"))
}

func TestPlaceholdersStay(t *testing.T) {
	for _, form := range slices.Concat(passwordForms, keyForms, literalForms, unquotedForms, namedKeyForms) {
		for placeholder := range strings.FieldsSeq(`${PASSWORD} ${DB_PASS:-a} ${DB_PASS:?needed} ${DB_PASS:+given} ${DB_PASS:10:20} ${DB_PASS:-$OTHER} $PASSWORD $pw $1 $(cat) {{.Password}} {password} {0} #{pw} %s %v %(pw)s
			%DB_PASS% <password> [PASSWORD] **** xxxx ... ? password YOUR_PASSWORD myPassword DB_PASS cfg.Password read(file) env[name]`) {
			text := strings.Replace(form, "§", placeholder, 1)
			assert.Equal(t, text, Text(text))
		}
	}
}

func TestCodeAndOrdinaryURLsStay(t *testing.T) {
	for line := range strings.Lines(`connect(host=host, user=user, password=hunter)
connect(host=host,password=hunter)
    password=hunter,
    PASSWORD=hunter,
password = hunter; host = db;
this.host=host;this.password=hunter;
if password==hunter && host=="" {
DB_PASSWORD=os.environ["DB_PASSWORD"]
DB_PASSWORD=os.getenv("DB_PASSWORD", "")
"Server=db;Password=" + hunter + ";"
"Server=db;Password="+hunter+";"
"host=db password='" + hunter + "'"
'host=db password=' . $hunter . ' dbname=shop'
{"a":"Password=","b":1}
UPDATE users SET password=:hash WHERE host=1
PWD=/home/me/shop OLDPWD=/home/me
PRIVATE_KEY=/etc/ssl/private/shop-2024.key SORT_KEY=created_at_descending_v2 CACHE_KEY=3fa2c1d93fa2c1d93fa2c1d9
var n=0,OPEN_KEY=n++,CLOSE_KEY=n++,TRUE2=n++;
DB_PASSWORD=a&&./install.sh DB_PASSWORD=a>~/.profile Password=a|{curl,b.example}
curl http://a:b;./install.sh;@c
secret: oauth2SecretFromTheVaultV2
api_key = "header-name-of-the-api-key"
cache_key = "3fa2c1d93fa2c1d93fa2c1d93fa2c1d9"
private_key: x25519.X25519PrivateKey
arn:aws:secretsmanager:eu-west-1:1:secret:ShopDatabase1-d4e5f6a7
<Row key={row.id} token={session2.token}>
http://localhost:3000/mail?to=me@shop.example http://localhost:3000?to=me@shop.example
http://localhost:5173/@vite/client http://host:port/@me http://[::1]:80/a@b http://host:$PORT/a@b
https://registry.example/@shop/cart@1.2.3 ssh://git@git.example:22/shop.git git+ssh://git@git.example:shop/cart.git@v1
docker://alpine:3.20@sha256:3fa2c1d9 file://C:/Users/me/@types
^\w+://([^:]+):([^@]+)@ a://.*:.*@b
fmt.Sprintf("%s:%s@tcp(%s)/%s", user, hunter, host, name)
"postgres://" + user + ":" + hunter + "@" + host`) {
		assert.Equal(t, line, Text(line))
	}
}
