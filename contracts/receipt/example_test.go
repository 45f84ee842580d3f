package receipt_test

import (
	"crypto/rand"
	"fmt"

	"github.com/gavel/gavel/contracts/receipt"
)

func ExampleOpen() {
	privatePEM, publicPEM, _ := receipt.GenerateKey(rand.Reader)
	private, _ := receipt.ParsePrivateKey(privatePEM)
	public, _ := receipt.ParsePublicKey(publicPEM)

	unsigned := statement().Encode()
	signed, _ := receipt.Sign(unsigned, private)

	opened, err := receipt.Open(signed, public)
	fmt.Println(opened.Statement.Predicate.Verdict, err)
	_, err = receipt.Open(unsigned, public)
	fmt.Println(err)
	// Output:
	// WARN <nil>
	// the receipt is not signed
}
