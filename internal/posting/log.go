package posting

import "strings"

// ForJobLog turns the next steps in a view of a decision, which are for a command line, into those for a pull request.
func ForJobLog(view, changeID string) string {
	return strings.NewReplacer(
		"with gavel dismiss", "with the comment /gavel dismiss "+changeID,
		"give its reviewer the packet of this round, which asks where", "comment /gavel review, and its reviewer is asked where",
	).Replace(view)
}
