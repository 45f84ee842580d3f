package criteria

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAsksOnlyForDocumentation(t *testing.T) {
	for _, text := range []string{
		"The rounding is documented.", "Flags and exit codes are documented.", "Flags, limits and errors must be documented in the README.",
		"The README covers installation and error handling.", "README lists the flags, their defaults, and the exit codes of the CLI.",
		"README and CHANGELOG updated", "The README is updated and includes an example.", "Docs are updated.", "Updated documentation",
		"README says that the limit is 100 and the burst is 10.", "The guide explains how to install and run the server.",
		"The docs explain what a refund is and why it fails.", "Document the flag and its default.", "Update the README with flags and limits",
		"Every exported function has a docstring.", "A comment says how Pay rounds.", "The breaking change is called out in the release notes.",
		"docs/pay.md maps each error to a status. The changelog has an entry.", "docs: rate limits", "Fix typos in the README",
		"The new option is listed in docs/configuration.md", "Documentation for the export is added", "SECURITY has an address.",
		"docs/ci.md explains each step; includes a table of secrets and a link to the runner.", "README points to the site and keeps the source link.",
		"The API is documented, with an example", "Docs no longer mention v1", "Code is commented where it is not obvious",
		"Die Dokumentation beschreibt das Limit", "更新文档", "CHANGELOG entry added (under Unreleased)", "API docs describe the request and response formats",
		"Exit codes and flags are documented", "Error codes, retries and timeouts are documented.", "The decision is written up in docs/adr-7.md",
		"The README explains setup, tests, and deployment.", "Flags (old and new) are documented", "README lists the options, e.g. RATE_LIMIT",
		"README is updated. It includes an example.", "README has: the steps to install; the variables", "What Export returns is documented",
		"The guide excludes drafts and explains that they become stale", "README exists and is up to date",
	} {
		assert.True(t, Criterion{Text: text}.AsksOnlyForDocumentation("SECURITY.md"), text)
	}
	for _, text := range []string{
		"Export works and is documented.", "Export is fast and documented.", "Export works and its limits are documented.",
		"The flag is documented and enforced.", "The flag is documented in the README and rejects negative values.",
		"The README is updated and errors return 400.", "README explains the flag and the CLI accepts it.", "README explains how to export, and the export works.",
		"README updated; retries are capped.", "README updated; export streams rows", "README updated and flag added", "Add --json and document it", "Document the flag and validate the input",
		"Retry logic implemented and documented", "Code and docs updated", "Docs and tests", "Every function has a docstring and a test.",
		"Export returns CSV (documented in the README)", "Export works as documented.", "The documented limit is enforced.", "Behaviour matches the docs.",
		"The docs endpoint needs a login.", "Deprecated flags print a warning.", "Users can delete a comment or a document.", "Documents expire.",
		"The footer has a link to the docs.", "The command writes report.md.", "Export returns CSV with documentation", "README lists limits and users get 429",
		"README explains the limit and the server responds with 429.", "The flag is documented in the README and validated on start.",
		"The config validates and all options are documented", "Export has a timeout which is documented", "README updated. Returns the CSV.",
		"Der Export funktioniert und ist dokumentiert", "导出功能正常并更新文档", "Tests and documentation are updated", "Write tests, update the docs",
		"The CLI exits with 2 and the README says so", "Create the endpoint and update the docs", "The link expires and is documented",
		"Each entry is saved, and the README is updated", "The flag is documented and works", "",
	} {
		assert.False(t, Criterion{Text: text}.AsksOnlyForDocumentation("SECURITY.md"), text)
	}
}
