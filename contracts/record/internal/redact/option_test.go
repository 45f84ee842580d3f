package redact

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAPasswordInAProgramsOption(t *testing.T) {
	for _, form := range []string{
		"mysql -uroot -p§ shop",
		"docker exec -it db /usr/bin/mysqldump shop -u root -p'§' >a.sql",
		"a=$(mysql -p§)",
		"mysql -p§|sh",
		`run("mysql -h db -p§")`,
		`test: ["CMD", "mysqladmin", "ping", "-p§"]`,
		"mysql -u root \\\n  -p§",
		"sshpass -p § ssh -p 2222 host",
		"cd a && docker login registry.example -u me -p §",
		`mongosh admin -u me -p "§"`,
		"sqlcmd -S db -U sa -P § -Q x",
		"redis-cli -h cache -a § ping",
		"htpasswd -cb /etc/nginx/users admin §",
		"RUN htpasswd -B -b -C 10 users admin '§' && nginx",
		"htpasswd -nbB admin § >users",
		"htpasswd -b users admin § \\\n  && nginx",
		"mosquitto_passwd -b users sensor §",
		"RUN echo 'root:§' | chpasswd",
		`echo "$USER:§" | sudo chpasswd -c SHA512`,
		"chpasswd <<< app:§",
		"echo § | passwd --stdin app",
		"hash=$(openssl passwd -6 -salt xyz §)",
		"rabbitmqctl add_user app §",
		"keytool -list -storepass §",
		"openssl pkcs12 -passin pass:§ -in a.p12",
		"CREATE USER app IDENTIFIED BY '§';",
		"ALTER ROLE app PASSWORD '§';",
		"create user app with password '§';",
	} {
		for _, password := range []string{"tulip99", "tulip", "123456", "M@de#Up!9"} {
			assertRedacts(t, form, password)
		}
		for placeholder := range strings.FieldsSeq("$PASSWORD ${PW} {password} %s <password> password") {
			text := strings.Replace(form, "§", placeholder, 1)
			assert.Equal(t, text, Text(text))
		}
	}
}

func TestOtherUsesOfThoseOptionsStay(t *testing.T) {
	for line := range strings.Lines(`mysql -u root -p shop; mysqldump shop -p>backup
docker run --name mysql -p3306:3306 mysql
docker run --rm mongo -p 27017:27017
find /var/lib/mysql -print; find . -name mysql -prune
gcc -lmysql -pthread; go test ./mysql -parallel 4
mysql shop && cp -prv a b
sshpass -e ssh -p 2222 host; sshpass -f secret ssh host uptime mkdir -p backup
docker exec mongo mkdir -p /data/backup
run("mysql -p" + password + " shop"); run("mysql -p"+pw+" shop")
"ALTER ROLE app PASSWORD '" + password + "'"
htpasswd -c /etc/nginx/users admin; htpasswd -b users admin "$1"; htpasswd -nb admin $(cat secret)
cat users.txt | chpasswd; getent passwd nobody; openssl passwd -6 -stdin; openssl passwd -in secret.txt
rabbitmqctl add_user "$user" "$1"; rabbitmqctl set_user_tags app administrator
raise Error("bad password 'field'")
DB_PASSWORD=/run/secrets/db-password
`) {
		assert.Equal(t, line, Text(line))
	}
	assert.Equal(t, "mysql\nmkdir -pvvvv a", Text("mysql\nmkdir -pvvvv a"))
}
