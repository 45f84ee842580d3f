package receipt

import (
	"context"
	"crypto"
	"crypto/ed25519"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/secure-systems-lab/go-securesystemslib/dsse"

	"github.com/gavel/gavel/contracts"
)

// The errors of Open when it is given a key.
var (
	ErrUnsigned     = errors.New("the receipt is not signed")
	ErrBadSignature = errors.New("the receipt was not signed with this key, or has changed since")
)

// Sign wraps an encoded Statement in a DSSE envelope. The same statement and key always give the same bytes.
func Sign(statement []byte, key ed25519.PrivateKey) ([]byte, error) {
	if len(key) != ed25519.PrivateKeySize {
		return nil, errors.New("signing the receipt: not an Ed25519 private key")
	}
	envelopes, err := dsse.NewEnvelopeSigner(signer(key))
	if err != nil {
		return nil, fmt.Errorf("signing the receipt: %w", err)
	}
	envelope, err := envelopes.SignPayload(context.Background(), payloadType, statement)
	if err != nil {
		return nil, fmt.Errorf("signing the receipt: %w", err)
	}
	return encode(envelope), nil
}

// Opened is a receipt that has been read.
type Opened struct {
	Statement Statement
	// Payload is the bytes that Statement was read from, and with a key the bytes that were verified.
	Payload []byte
	// Signed reports that the receipt is an envelope. Its signature was checked only if Open was given a key.
	Signed bool
}

// Open reads a receipt, signed or not. With a key, it must hold that key's signature; with nil, none is checked.
func Open(receipt []byte, key ed25519.PublicKey) (Opened, error) {
	var members map[string]jsontext.Value
	if err := json.Unmarshal(receipt, &members); err != nil {
		return Opened{}, invalid(err)
	}
	opened := Opened{Payload: receipt, Signed: members["payloadType"] != nil}
	var err error
	if opened.Signed {
		opened.Payload, err = openEnvelope(receipt, key)
	} else if key != nil {
		err = ErrUnsigned
	}
	if err == nil {
		opened.Statement, err = decodeStatement(opened.Payload)
	}
	if err != nil {
		return Opened{}, err
	}
	return opened, nil
}

func openEnvelope(data []byte, key ed25519.PublicKey) ([]byte, error) {
	if err := contracts.Validate(contracts.Receipt, data); err != nil {
		return nil, invalid(err)
	}
	var envelope dsse.Envelope
	if err := json.Unmarshal(data, &envelope); err != nil {
		return nil, invalid(err)
	}
	if key != nil {
		return verify(&envelope, key)
	}
	payload, err := envelope.DecodeB64Payload()
	if err != nil {
		return nil, invalid(err)
	}
	return payload, nil
}

func verify(envelope *dsse.Envelope, key ed25519.PublicKey) ([]byte, error) {
	if len(key) != ed25519.PublicKeySize {
		return nil, errors.New("checking the receipt: not an Ed25519 public key")
	}
	envelopes, err := dsse.NewEnvelopeVerifier(verifier(key))
	if err != nil {
		return nil, fmt.Errorf("checking the receipt: %w", err)
	}
	// A key id is only a hint, and other tools derive it in other ways.
	for i := range envelope.Signatures {
		envelope.Signatures[i].KeyID = ""
	}
	_, payload, err := envelopes.VerifyAndDecode(context.Background(), envelope)
	if err != nil {
		return nil, ErrBadSignature
	}
	return payload, nil
}

type signer ed25519.PrivateKey

func (s signer) Sign(_ context.Context, data []byte) ([]byte, error) {
	return ed25519.Sign(ed25519.PrivateKey(s), data), nil
}

func (s signer) KeyID() (string, error) { return dsse.SHA256KeyID(ed25519.PrivateKey(s).Public()) }

type verifier ed25519.PublicKey

func (v verifier) Verify(_ context.Context, data, signature []byte) error {
	if !ed25519.Verify(ed25519.PublicKey(v), data, signature) {
		return ErrBadSignature
	}
	return nil
}

func (v verifier) KeyID() (string, error)   { return dsse.SHA256KeyID(v.Public()) }
func (v verifier) Public() crypto.PublicKey { return ed25519.PublicKey(v) }
