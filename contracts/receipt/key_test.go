package receipt_test

import (
	"bytes"
	"crypto/ecdh"
	"crypto/x509"
	"encoding/pem"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gavel/gavel/contracts/receipt"
)

func pemPair(t *testing.T) (private, public string) {
	t.Helper()
	privatePEM, publicPEM, err := receipt.GenerateKey(bytes.NewReader(bytes.Repeat([]byte{1}, 32)))
	require.NoError(t, err)
	return string(privatePEM), string(publicPEM)
}

func TestKeysAreReadAsPeopleSaveThem(t *testing.T) {
	privatePEM, publicPEM := pemPair(t)
	wantPrivate, wantPublic := pair(1)
	for name, save := range map[string]func(string) string{
		"as made":       func(s string) string { return s },
		"CRLF":          func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"BOM":           func(s string) string { return "\uFEFF" + s },
		"no final line": strings.TrimSpace,
		"indented":      func(s string) string { return "  " + strings.ReplaceAll(s, "\n", "\n  ") },
		"under a title": func(s string) string { return "Release key\n\n" + s },
		"both halves":   func(string) string { return publicPEM + privatePEM },
		"UTF-16": func(s string) string {
			s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			return s
		},
	} {
		t.Run(name, func(t *testing.T) {
			private, err := receipt.ParsePrivateKey([]byte(save(privatePEM)))
			require.NoError(t, err)
			assert.Equal(t, wantPrivate, private)
			public, err := receipt.ParsePublicKey([]byte(save(publicPEM)))
			require.NoError(t, err)
			assert.Equal(t, wantPublic, public)
		})
	}
}

func TestAWrongKeyIsNamed(t *testing.T) {
	privatePEM, publicPEM := pemPair(t)
	block := func(label string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: label, Bytes: der}))
	}
	other, err := ecdh.P256().NewPrivateKey(bytes.Repeat([]byte{1}, 32))
	require.NoError(t, err)
	otherDER, err := x509.MarshalPKCS8PrivateKey(other)
	require.NoError(t, err)

	for text, want := range map[string]string{
		publicPEM:                               "this is a public key",
		block("ENCRYPTED PRIVATE KEY", nil):     "the key is encrypted",
		block("OPENSSH PRIVATE KEY", nil):       "OpenSSH key",
		block("RSA PRIVATE KEY", nil):           `"RSA PRIVATE KEY", not an Ed25519 key`,
		block("PRIVATE KEY", otherDER):          "not an Ed25519 key",
		block("PRIVATE KEY", []byte("damaged")): "damaged",
		privatePEM[:60]:                         "no whole PEM private key",
		"":                                      "no whole PEM private key",
	} {
		_, err := receipt.ParsePrivateKey([]byte(text))
		require.ErrorContains(t, err, want)
	}
	for text, want := range map[string]string{privatePEM: "this is a private key", "ssh-ed25519 AAAA ci": "OpenSSH key"} {
		_, err := receipt.ParsePublicKey([]byte(text))
		require.ErrorContains(t, err, want)
	}
}

func TestGenerateKeyNeedsRandomness(t *testing.T) {
	_, _, err := receipt.GenerateKey(strings.NewReader("short"))
	require.ErrorContains(t, err, "generating a key")
}
