package contracts_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/contracts"
)

func ExampleValidate() {
	fmt.Println(contracts.Validate(contracts.Reply, []byte(`{"findings": []}`)))
	fmt.Println(contracts.Validate(contracts.Reply, []byte(`{"findings": [{"line": "12"}]}`)))
	// Output:
	// <nil>
	// findings.0.line: expected integer, found string
}

func TestEverySchemaCompilesAndRefersOnlyToItself(t *testing.T) {
	for _, name := range contracts.Names() {
		text, err := contracts.Schema(name)
		require.NoError(t, err)
		assert.NotRegexp(t, `"\$ref":\s*"[^#]`, string(text), name)

		var violations contracts.Violations
		require.ErrorAs(t, contracts.Validate(name, []byte(`"no document is a string"`)), &violations, name)
		require.ErrorContains(t, contracts.Validate(name, []byte(`{`)), "not JSON")
	}
}
