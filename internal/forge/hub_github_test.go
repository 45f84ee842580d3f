//go:build unix

package forge

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const gitHubBot = "github-actions"

func (h *hub) gitHubRoutes() routes {
	const repo = " /api/v3/repos/team/shop"
	invalid := object{"message": "Unprocessable Entity"}
	user := func(login string) object {
		if login == gitHubBot {
			return object{"login": login + "[bot]", "type": "Bot"}
		}
		return object{"login": login, "type": "User"}
	}
	describe := func(pull int) object {
		return object{
			"number": pull, "state": map[bool]string{true: "open", false: "closed"}[h.closed[pull] == ""], "title": "Find orders", "user": user(h.authorOf(pull)),
			"merged_at": map[string]any{"merged": "2030-01-01T00:00:00Z"}[h.closed[pull]],
			"head":      object{"sha": h.commitsOf(pull)[0], "label": "team:" + strconv.Itoa(h.branchOf(pull)), "repo": object{"id": 1}},
			"base":      object{"ref": h.baseOf(pull), "repo": object{"id": 1, "default_branch": "main"}},
		}
	}
	return routes{
		"GET /api/v3/user": func(call) (int, any) {
			return http.StatusForbidden, object{"message": "Resource not accessible by integration"}
		},
		"POST /api/graphql":                      h.graphQL,
		"GET" + repo + "/pulls":                  h.list(describe),
		"GET" + repo + "/issues":                 h.list(func(pull int) object { return object{"number": pull, "pull_request": object{}} }),
		"GET" + repo + "/commits/{commit}/pulls": h.listWithCommit(describe),
		"GET" + repo + "/pulls/{pull}": func(c call) (int, any) {
			if strings.HasSuffix(c.Header.Get("Accept"), "diff") {
				return h.diff(c)
			}
			return http.StatusOK, describe(c.pull())
		},
		"GET" + repo + "/compare/{range}": func(c call) (int, any) {
			refs, commits := strings.Split(c.PathValue("range"), "..."), []object{}
			for _, commit := range h.commitsOf(h.number) {
				commits = append(commits, object{"sha": commit})
			}
			code, page := c.page(commits)
			return code, object{"merge_base_commit": object{"sha": h.mergeBase(refs)}, "commits": page}
		},
		"GET" + repo + "/collaborators/{login}/permission": func(c call) (int, any) {
			if role := map[string]string{"visitor": "triage", "author": "write", "maintainer": "maintain"}[c.PathValue("login")]; role != "" {
				return http.StatusOK, object{"role_name": role}
			}
			return http.StatusNotFound, object{"message": "Not Found"}
		},
		"POST" + repo + "/issues/{pull}/comments": func(c call) (int, any) {
			if utf8.RuneCountInString(c.text("body")) > 65_536 {
				return http.StatusUnprocessableEntity, invalid
			}
			return http.StatusCreated, h.add(note{pull: c.pull(), author: gitHubBot, body: c.text("body")})
		},
		"PATCH" + repo + "/issues/comments/{id}": h.update,
		"POST" + repo + "/pulls/{pull}/reviews":  h.gitHubReview,
		"GET" + repo + "/commits/{commit}/statuses": func(c call) (int, any) {
			var all []object
			for _, s := range slices.Backward(h.statuses) {
				if s.commit == c.PathValue("commit") {
					all = append(all, object{"context": "gavel", "state": s.state, "description": s.description, "creator": user(gitHubBot)})
				}
			}
			return c.page(all)
		},
		"POST" + repo + "/statuses/{commit}": func(c call) (int, any) {
			if len(c.text("description")) > 140 || c.text("context") != "gavel" {
				return http.StatusUnprocessableEntity, invalid
			}
			h.addStatus(c.PathValue("commit"), c.text("state"), c.text("description"))
			return http.StatusCreated, object{}
		},
	}
}

// gitHubReview adds all of a review's comments, or none.
func (h *hub) gitHubReview(c call) (int, any) {
	var notes []note
	for _, item := range c.body["comments"].([]any) {
		comment := item.(object)
		n := note{pull: c.pull(), author: gitHubBot, body: comment["body"].(string), file: comment["path"].(string), line: int(comment["line"].(float64))}
		if n.line == h.outsideDiff || c.text("event") != "COMMENT" || c.text("body") == "" {
			return http.StatusUnprocessableEntity, object{"message": "Unprocessable Entity", "errors": []string{"Line could not be resolved"}}
		}
		notes = append(notes, n)
	}
	for _, n := range notes {
		h.add(n)
	}
	return http.StatusOK, object{}
}

func (h *hub) graphQL(c call) (int, any) {
	query := c.text("query")
	variables, _ := c.body["variables"].(object)
	number := func(name string) int {
		text, _ := variables[name].(string)
		n, _ := strconv.Atoi(text)
		return n
	}
	var nodes []object
	switch {
	case strings.Contains(query, "viewer"):
		return http.StatusOK, object{"data": object{"viewer": object{"login": gitHubBot + "[bot]"}}}
	case strings.Contains(query, "resolveReviewThread"):
		h.find(number("id")).resolved = true
		return http.StatusOK, object{"data": object{}}
	case strings.Contains(query, "n0: "):
		return http.StatusOK, object{"data": object{"repository": h.gitHubNodes(query)}}
	case strings.Contains(query, "reviewThreads("):
		for _, n := range h.notesOf(c) {
			first := n.onGitHub()
			if n.file != "" {
				nodes = append(nodes, object{"id": strconv.Itoa(n.id), "path": n.file, "isResolved": n.resolved, "comments": object{"nodes": []object{first}}})
			}
		}
	case strings.Contains(query, "list: comments("):
		for _, n := range h.notesOf(c) {
			if n.file == "" {
				nodes = append(nodes, n.onGitHub())
			}
		}
	case strings.Contains(query, "HEAD_REF_FORCE_PUSHED_EVENT"):
		pushes := h.pushesOf(c.pull())
		for i, before := range pushes[:len(pushes)-1] {
			if !slices.Contains(pushes[i+1], before[0]) {
				nodes = append(nodes, object{"beforeCommit": object{"history": object{"nodes": h.gitHubCommits(before)}}})
			}
		}
	default:
		for _, commit := range h.gitHubCommits(h.commitsOf(c.pull())[:min(len(h.commitsOf(c.pull())), maxListed)]) {
			nodes = append(nodes, object{"commit": commit})
		}
	}
	start := number("after")
	end := min(start+hubPage, len(nodes))
	list := object{"nodes": nodes[start:end], "pageInfo": object{"hasNextPage": end < len(nodes), "endCursor": strconv.Itoa(end)}}
	return http.StatusOK, object{"data": object{"repository": object{"pullRequest": object{"list": list}}}}
}

// gitHubNodes answers a query for many pull requests or commits.
func (h *hub) gitHubNodes(query string) object {
	nodes := object{}
	for _, match := range regexp.MustCompile(`(n\d+): \w+\((\w+): "?(\w+)`).FindAllStringSubmatch(query, -1) {
		name, by, key := match[1], match[2], match[3]
		if by == "oid" {
			nodes[name] = h.gitHubCommits([]string{key})[0]
			continue
		}
		pull, _ := strconv.Atoi(key)
		var comments []object
		for _, n := range h.notes {
			if n.pull == pull && n.file == "" {
				comments = append(comments, n.onGitHub())
			}
		}
		nodes[name] = object{
			"state": strings.ToUpper(cmp.Or(h.closed[pull], "open")), "baseRefName": h.baseOf(pull),
			"repository": object{"defaultBranchRef": object{"name": "main"}},
			"list":       object{"nodes": comments[:min(len(comments), hubPage)], "pageInfo": object{"hasNextPage": len(comments) > hubPage}},
		}
	}
	return nodes
}

func (n *note) onGitHub() object {
	comment := object{"fullDatabaseId": strconv.Itoa(n.id), "body": n.body, "lastEditedAt": nil, "author": object{"login": n.author, "kind": "User"}}
	if n.author == gitHubBot {
		comment["author"] = object{"login": n.author, "kind": "Bot"}
	}
	if n.edited {
		_, comment["lastEditedAt"] = n.times()
	}
	return comment
}

func (h *hub) gitHubCommits(ids []string) (commits []object) {
	for _, id := range ids {
		commit := object{"oid": id, "status": nil}
		for _, s := range h.statuses {
			if s.commit == id {
				commit["status"] = object{"context": object{"id": strconv.Itoa(s.id), "state": strings.ToUpper(s.state), "description": s.description}}
			}
		}
		commits = append(commits, commit)
	}
	return commits
}
