package redact

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWhichVariablesAreSecrets(t *testing.T) {
	for entry, isSecret := range map[string]bool{
		"MISTRAL_API_KEY=q7Lm2Xv9Rt4Kp8Zs3Wd6Yh1Bn5":            true,
		"AZURE_OPENAI_KEY=0f3a9c1e7b5d4a2f8e6c0b1d3f5a7c9e":     true,
		"CI_JOB_TOKEN=64_q7Lm2Xv9Rt4Kp8Zs3Wd6":                  true,
		"DB_PASSWORD=q7Lm2Xv9Rt4Kp8Zs3Wd6\n":                    true,
		"DB_PASSWORD=postgres":                                  false,
		"PWD=/home/runner/work/shop2/shop2":                     false,
		"OLDPWD=/builds/Team-7/x9Shop":                          false,
		`PWD=D:\a\Shop2\Shop2\backend`:                          false,
		"SSH_AUTH_SOCK=/tmp/ssh-x7Lm2Xv9/agent.41":              false,
		"GOOGLE_APPLICATION_CREDENTIALS=/home/runner/k7.json":   false,
		"GITHUB_SHA=0f3a9c1e7b5d4a2f8e6c0b1d3f5a7c9e0f3a9c1e":   false,
		"CI_MERGE_REQUEST_TITLE=Set the key with password=x7Lm": false,
	} {
		assert.Equal(t, isSecret, keysIn([]string{entry}) != nil, entry)
	}
}

func TestNoSecretsNameIsPassedOver(t *testing.T) {
	const value = "q7Lm2Xv9Rt4Kp8Zs3Wd6Yh1Bn5q7Lm2Xv9Rt4Kp8"
	names := []string{"AWS_SECRET_ACCESS_KEY", "awsSecretKey", "AccountKey", "Pwd", "HOME", "TOKEN_FILE"}
	for _, w := range secretWords {
		names = append(names, "db_"+w.word, "api_"+w.word)
	}
	for _, setting := range secretSettings {
		names = append(names, setting.ending, "my"+setting.ending)
	}
	for _, name := range names {
		for _, entry := range []string{name + "=" + value, strings.ToUpper(name) + "=" + value} {
			assert.Equal(t, Text(entry) != entry[:len(name)+1]+Text(value), keysIn([]string{entry}) != nil, entry)
		}
	}
}

func BenchmarkKeysIn(b *testing.B) {
	environment := slices.Repeat([]string{"PATH=/usr/local/go/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin", "LANG=C"}, 20)
	for b.Loop() {
		keysIn(environment)
	}
}
