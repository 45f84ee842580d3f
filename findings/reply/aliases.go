package reply

import (
	"slices"
	"strings"
)

// A role is what a key means, however it is spelled. Labels and table columns in markdown have roles too.
type role uint8

const (
	roleNone role = iota

	roleList
	roleStance
	roleHead
	roleFilesReviewed

	roleFile
	roleLocation
	roleLine
	roleEndLine
	roleSeverity
	rolePriority
	roleTitle
	roleDetail
	roleFix
	roleQuote
	roleEvidence
	roleRule
	roleBrief
	roleBlocking
	rolePreExisting
)

func (r role) describesFinding() bool { return r >= roleFile }

func (r role) namesFile() bool { return r == roleFile || r == roleLocation }

// maxKey is longer than any alias.
const maxKey = 32

// roleOf is the alias table. Keys match without regard to case, "_", "-" or spaces.
func roleOf(key string) role {
	var buffer [maxKey]byte
	switch string(appendFolded(buffer[:0], key)) {
	case "findings", "issues", "comments", "confirmed", "keyissuestoreview":
		return roleList
	case "verdict", "overallcorrectness", "decision", "overallverdict", "finalverdict":
		return roleStance
	case "head", "headsha", "headcommit", "reviewedcommit":
		return roleHead
	case "filesreviewed", "reviewedfiles":
		return roleFilesReviewed
	case "file", "path", "filepath", "filename", "relevantfile", "absolutefilepath":
		return roleFile
	case "location", "where", "codelocation", "files", "locations":
		return roleLocation
	case "line", "lines", "startline", "linestart", "linerange", "linenumber", "linenumbers", "range":
		return roleLine
	case "endline", "lineend":
		return roleEndLine
	case "severity", "level":
		return roleSeverity
	case "priority":
		return rolePriority
	case "title", "summary", "issueheader":
		return roleTitle
	case "detail", "details", "description", "body", "message", "content", "problem", "issue", "issuecontent",
		"failurescenario", "exploitscenario", "whyitmatters", "impact", "reasoning", "rationale", "explanation",
		"comment", "finding", "text":
		return roleDetail
	case "recommendedaction", "recommendation", "suggestion", "suggestedfix", "fixsuggestion", "fix", "requiredfix",
		"suggestioncode", "remediation":
		return roleFix
	case "quote", "snippet", "existingcode", "currentcode", "anchortext":
		return roleQuote
	case "evidence", "firstevidence":
		return roleEvidence
	case "rulekey", "rule", "ruleid":
		return roleRule
	case "briefref", "brief":
		return roleBrief
	case "blocking":
		return roleBlocking
	case "preexisting":
		return rolePreExisting
	}
	return roleNone
}

// appendFolded appends key in lower case and without separators, as far as buffer has room.
func appendFolded(buffer []byte, key string) []byte {
	for i := 0; i < len(key) && len(buffer) < cap(buffer); i++ {
		switch c := key[i]; {
		case isLetter(c):
			buffer = append(buffer, c|0x20)
		case c != '_' && c != '-' && c != ' ':
			buffer = append(buffer, c)
		}
	}
	return buffer
}

func fold(key string) string { return string(appendFolded(make([]byte, 0, maxKey), key)) }

// isSetAside reports whether a key is over things that the reviewer has taken back, or does not claim as problems.
func isSetAside(key string) bool {
	return fold(key) == "fixed" || isPraise(key) || opensWith(key,
		"rejected", "refuted", "dismissed", "discarded", "dropped", "withdrawn", "excluded", "filtered", "falsepositive", "resolved")
}

// isPraise reports whether a key or a heading is over what is good in a change, or over a tour of it.
func isPraise(name string) bool {
	return fold(name) == "reviewed" || opensWith(name,
		"positive", "strength", "praise", "changedfiles", "fileschanged", "filesreviewed", "reviewedfiles", "filesummaries", "walkthrough")
}

func opensWith(name string, prefixes ...string) bool {
	name = fold(name)
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
