package gate

import (
	"context"
	"net/url"
	"os"

	"github.com/gavel/gavel/failureclasses/proof"
	"github.com/gavel/gavel/internal/testreport"
)

// withoutFailureDetails is a module that takes the values which a test compared out of jest's report.
const withoutFailureDetails = `const {stringify} = JSON;
JSON.stringify = (value, ...rest) =>
  value?.testResults ? stringify(value, (key, inner) => key === 'failureDetails' ? [] : inner) : stringify(value, ...rest);`

// runJestWithoutDetails runs a test again whose failure jest could not report, since it compared a circular value or a BigInt.
// It returns the first run if that does not help.
func runJestWithoutDetails(ctx context.Context, spec testreport.Spec, first proof.Run) proof.Run {
	spec.Env = append(spec.Env, "NODE_OPTIONS="+os.Getenv("NODE_OPTIONS")+" --import=data:text/javascript,"+url.PathEscape(withoutFailureDetails))
	if run := testreport.RunCases(ctx, spec); len(run.Cases) > 0 {
		return run
	}
	return first
}
