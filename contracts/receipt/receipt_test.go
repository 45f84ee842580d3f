package receipt_test

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gavel/gavel/contracts/receipt"
)

const inToto = "application/vnd.in-toto+json"

func statement() receipt.Statement {
	return receipt.Statement{
		Subject: receipt.Subject{Name: "shop", Digest: map[string]string{
			receipt.GitTree:   strings.Repeat("1a", 20),
			receipt.GitCommit: strings.Repeat("2b", 20),
		}},
		Predicate: receipt.Predicate{
			ChangeID: "3fa2c1d9e0b7", Verdict: "WARN", Reason: "Who reviewed <cart.go>???",
			Gaps:     []receipt.Gap{{Code: "reviewer_empty", Subject: "style", Severity: "MAJOR", Owner: "reviewer"}},
			Override: &receipt.Override{Reason: "provider outage", By: "on-call", For: "3fa2c1d9e0b7"},
			Files: receipt.Files{
				Run:      receipt.DigestOf([]byte("run")),
				Decision: receipt.DigestOf([]byte("decision")),
				PRBody:   receipt.DigestOf(nil),
			},
		},
	}
}

func pair(seed byte) (ed25519.PrivateKey, ed25519.PublicKey) {
	private := ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, ed25519.SeedSize))
	return private, private.Public().(ed25519.PublicKey)
}

// envelope signs by the DSSE protocol itself, without the code under test.
func envelope(payloadType, payload string, key ed25519.PrivateKey, encoding *base64.Encoding) string {
	signature := ed25519.Sign(key, fmt.Appendf(nil, "DSSEv1 %d %s %d %s", len(payloadType), payloadType, len(payload), payload))
	return fmt.Sprintf(`{"payloadType": %q, "payload": %q, "signatures": [{"keyid": "release", "sig": %q}]}`,
		payloadType, encoding.EncodeToString([]byte(payload)), encoding.EncodeToString(signature))
}

func TestReceiptsKeepTheirSpelling(t *testing.T) {
	private, _ := pair(1)
	signed, err := receipt.Sign(statement().Encode(), private)
	require.NoError(t, err)
	for name, got := range map[string][]byte{"statement.json": statement().Encode(), "envelope.json": signed} {
		want, err := os.ReadFile("testdata/" + name)
		require.NoError(t, err)
		assert.Equal(t, string(want), string(got))
	}
}

func TestOpenAccepts(t *testing.T) {
	private, public := pair(1)
	bare := string(statement().Encode())
	standard := envelope(inToto, bare, private, base64.StdEncoding)
	urlSafe := envelope(inToto, bare, private, base64.URLEncoding)
	require.NotEqual(t, standard, urlSafe)

	for name, tt := range map[string]struct {
		receipt string
		key     ed25519.PublicKey
	}{
		"bare":              {bare, nil},
		"signed, no key":    {standard, nil},
		"standard base64":   {standard, public},
		"URL-safe base64":   {urlSafe, public},
		"an unknown member": {`{"note": 1,` + standard[1:], public},
		"a second signer":   {strings.Replace(standard, `[{`, `[{"sig": "AAAA"}, {`, 1), public},
	} {
		t.Run(name, func(t *testing.T) {
			opened, err := receipt.Open([]byte(tt.receipt), tt.key)
			require.NoError(t, err)
			assert.Equal(t, receipt.Opened{Statement: statement(), Payload: []byte(bare), Signed: tt.receipt != bare}, opened)
		})
	}
}

func TestOpenRefuses(t *testing.T) {
	private, public := pair(1)
	_, stranger := pair(2)
	bare := string(statement().Encode())
	edit := func(from, to string) string { return strings.Replace(bare, from, to, 1) }
	sign := func(payload string) string {
		return envelope(inToto, payload, private, base64.StdEncoding)
	}
	b64 := func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }
	future := edit("review/v1", "review/v2")

	for name, tt := range map[string]struct {
		receipt string
		key     ed25519.PublicKey
		want    string
	}{
		"unsigned, with a key":         {bare, public, receipt.ErrUnsigned.Error()},
		"another key":                  {sign(bare), stranger, receipt.ErrBadSignature.Error()},
		"an empty key":                 {sign(bare), ed25519.PublicKey{}, "not an Ed25519 public key"},
		"an edited payload":            {strings.Replace(sign(bare), b64(bare), b64(edit("WARN", "ALLOW")), 1), public, "has changed"},
		"a future version":             {future, nil, receipt.ErrNewerVersion.Error()},
		"a signed future version":      {sign(future), public, receipt.ErrNewerVersion.Error()},
		"a forged future version":      {sign(future), stranger, receipt.ErrBadSignature.Error()},
		"another predicate":            {edit("gavel/review", "other/review"), nil, "predicateType"},
		"another payload type":         {envelope("text/plain", bare, private, base64.StdEncoding), public, "payloadType"},
		"no signatures":                {`{"payloadType": "application/vnd.in-toto+json", "payload": "` + b64(bare) + `", "signatures": []}`, nil, "signatures"},
		"a repeated payload":           {`{"payload": "",` + sign(bare)[1:], public, "duplicate"},
		"a repeated verdict":           {sign(edit(`"verdict"`, `"verdict": "ALLOW", "verdict"`)), public, "duplicate"},
		"a predicate beside it":        {`{"predicate": {"verdict": "ALLOW"},` + sign(bare)[1:], public, "not a valid receipt"},
		"an envelope in an envelope":   {sign(sign(bare)), public, "no in-toto Statement"},
		"an unknown verdict":           {edit("WARN", "FINE"), nil, "verdict"},
		"no digest of the run":         {edit("run.json", "other.json"), nil, "run.json"},
		"a payload that is not base64": {strings.Replace(sign(bare), b64(bare), "!", 1), nil, "base64"},
		"cut":                          {bare[:len(bare)/2], nil, "not a valid receipt"},
		"empty":                        {"", nil, "not a valid receipt"},
		"null":                         {"null", nil, "not a valid receipt"},
	} {
		t.Run(name, func(t *testing.T) {
			opened, err := receipt.Open([]byte(tt.receipt), tt.key)
			require.ErrorContains(t, err, tt.want)
			assert.Zero(t, opened)
		})
	}
}

func TestSignRefusesAShortKey(t *testing.T) {
	_, err := receipt.Sign(statement().Encode(), nil)
	require.ErrorContains(t, err, "not an Ed25519 private key")
}

func TestNoByteChangesASignedStatement(t *testing.T) {
	private, public := pair(1)
	want := statement().Encode()
	signed, err := receipt.Sign(want, private)
	require.NoError(t, err)

	rapid.Check(t, func(t *rapid.T) {
		start := rapid.IntRange(0, 99).Draw(t, "start")
		for i := start; i < len(signed); i += 100 {
			changed := bytes.Clone(signed)
			changed[i] ^= rapid.ByteMin(1).Draw(t, "flip")
			if opened, err := receipt.Open(changed, public); err == nil {
				require.Equal(t, want, opened.Payload)
				require.Equal(t, statement(), opened.Statement)
			}
		}
	})
}

func TestAnyTextSurvivesARoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := statement()
		s.Predicate.Reason = string(rapid.SliceOf(rapid.Byte()).Draw(t, "reason"))
		s.Predicate.Gaps, s.Predicate.Override = nil, nil
		opened, err := receipt.Open(s.Encode(), nil)
		require.NoError(t, err)
		require.Equal(t, string([]rune(s.Predicate.Reason)), opened.Statement.Predicate.Reason)
		require.Equal(t, s.Encode(), opened.Statement.Encode())
	})
}
