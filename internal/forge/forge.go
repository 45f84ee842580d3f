// Package forge reads and writes a pull request on GitHub, GitLab or Gitea. It is the only code in gavel that uses the
// network. Package posting decides what is written.
package forge

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/gavel/gavel/internal/ci"
	"github.com/gavel/gavel/internal/posting"
)

// client is one pull request on one forge. Lists are read to their last page.
type client interface {
	Dialect() posting.Dialect

	// Self returns the login of the token's account.
	Self(ctx context.Context) (string, error)
	Role(ctx context.Context, login string) (posting.Role, error)
	Pull(ctx context.Context) (posting.Pull, error)
	// AddLabel gives the pull request posting.Label, and Labelled returns the unmerged ones that have it,
	// and the last maxMerged that were merged.
	AddLabel(ctx context.Context) error
	Labelled(ctx context.Context) ([]listed, error)
	// BranchHas reports whether a commit is in a branch's history.
	BranchHas(ctx context.Context, branch, commit string) (bool, error)
	// Heads returns the commits that may have a status of gavel's, among them those that a force push removed.
	Heads(ctx context.Context) ([]string, error)
	// KeepHead makes sure that Heads will always return a commit.
	KeepHead(ctx context.Context, commit string) error

	// Statuses returns all that a commit has had under gavel's name, oldest first. A commit that is gone has none.
	Statuses(ctx context.Context, commit string) ([]posting.Status, error)
	SetStatus(ctx context.Context, s posting.Status) error

	Comments(ctx context.Context) ([]posting.Comment, error)
	// SetComment edits a comment, or adds one if id is 0.
	SetComment(ctx context.Context, id int64, body string) error

	Threads(ctx context.Context) ([]posting.Thread, error)
	// AddThreads leaves out any comment whose line the forge does not find in its own diff.
	AddThreads(ctx context.Context, commit string, comments []posting.LineComment) error
	// EditThread gives a thread's first comment its Body.
	EditThread(ctx context.Context, t posting.Thread) error
	// Resolve returns errors.ErrUnsupported if the server cannot.
	Resolve(ctx context.Context, t posting.Thread) error
}

// errNoPull is a client's error for a pull request that the forge does not have. GitLab's and Gitea's can be deleted.
var errNoPull = errors.New("there is no such pull request")

// reviewText heads a review, on the forges that group comments on lines into one.
const reviewText = "gavel's findings on these lines. Its summary comment has the verdict."

// newClient sends nothing. self is the login of the token's account, if that is known.
func newClient(at ci.Pull, self string, token Token, wait waiter) (client, error) {
	server, err := url.Parse(at.URL)
	switch {
	case at.Forge == "", at.URL == "", at.Repo == "", at.Number <= 0:
		return nil, errors.New("no CI event names a pull request; name one with --forge, --url, --repo and --pr")
	case err != nil, server.Scheme != "https" && server.Scheme != "http", server.Host == "", server.User != nil:
		return nil, errors.New("--url is not a server's address; write it as https://HOST, with no user or password")
	case !isRepoPath(at.Forge, at.Repo):
		return nil, fmt.Errorf("--repo %q is not a repository's path; write it as OWNER/NAME", at.Repo)
	case token == "":
		return nil, errors.New(TokenVariable + " is empty; set it to a token that may comment and write commit statuses")
	case at.Forge == ci.GitHub:
		return newGitHub(at, server, token, wait)
	case at.Forge == ci.GitLab:
		return newGitLab(at, server, token, wait)
	}
	return newGitea(at, self, server, token, wait), nil
}

// isRepoPath reports whether path is OWNER/NAME or, on GitLab, has subgroups too.
func isRepoPath(forge ci.Forge, path string) bool {
	names := strings.Split(path, "/")
	for _, name := range names {
		if strings.Trim(name, ".") == "" || url.PathEscape(name) != name {
			return false
		}
	}
	return len(names) == 2 || forge == ci.GitLab && len(names) > 2
}
