package redact_test

import (
	"fmt"
	"strings"

	"github.com/gavel/gavel/contracts/record/internal/redact"
)

func ExampleText() {
	token := "ghp" + "_" + strings.Repeat("a1B2", 9)
	fmt.Println(redact.Text(`+var token = "` + token + `"`))
	// Output: +var token = "REDACTED-4a15b04cb7d2"
}
