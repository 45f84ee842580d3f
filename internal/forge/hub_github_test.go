//go:build unix

package forge

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

func (h *hub) gitHubRoutes() routes {
	const repo = " /api/v3/repos/team/shop"
	invalid := object{"message": "Unprocessable Entity"}
	return routes{
		"GET /api/v3/user": func(call) (int, any) {
			return http.StatusForbidden, object{"message": "Resource not accessible by integration"}
		},
		"POST /api/graphql": h.graphQL,
		"POST" + repo + "/labels": func(call) (int, any) {
			if h.hasLabel {
				return http.StatusUnprocessableEntity, invalid
			}
			h.hasLabel = true
			return http.StatusCreated, object{}
		},
		"POST" + repo + "/issues/{pull}/labels": func(c call) (int, any) {
			if !h.hasLabel {
				return http.StatusForbidden, object{"message": "You do not have permission to create labels on this repository."}
			}
			h.labels[c.pull()] = c.texts
			return http.StatusOK, []object{}
		},
		"GET" + repo + "/pulls/{pull}": func(c call) (int, any) {
			pull, head := c.pull(), object{"sha": h.commitsOf(c.pull())[0], "repo": object{"id": 1}}
			if h.authorOf(pull) == deleted {
				head["repo"] = nil
			}
			var labels []object
			for _, name := range h.labels[pull] {
				labels = append(labels, object{"name": name})
			}
			return http.StatusOK, object{
				"labels": labels, "number": pull, "state": map[bool]string{true: "open", false: "closed"}[h.closed[pull] == ""], "title": "Find orders", "body": nil,
				"merged": h.closed[pull] == "merged",
				"user":   account("login", h.authorOf(pull)), "head": head, "base": object{"ref": cmp.Or(h.otherBases[pull], h.base), "repo": object{"id": 1}},
			}
		},
		"GET" + repo + "/compare/{range}": func(c call) (int, any) {
			return http.StatusOK, object{"merge_base_commit": object{"sha": h.mergeBase(strings.Split(c.PathValue("range"), "..."))}}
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
			return http.StatusCreated, h.add(note{pull: c.pull(), author: h.account, body: c.text("body")})
		},
		"PATCH" + repo + "/issues/comments/{id}": h.update,
		"PATCH" + repo + "/pulls/comments/{id}":  h.update,
		"POST" + repo + "/pulls/{pull}/reviews":  h.gitHubReview,
		"GET" + repo + "/commits/{commit}/statuses": func(c call) (int, any) {
			all := []object{{"context": "build", "state": "success", "description": nil, "creator": nil}}
			for _, s := range slices.Backward(h.statuses) {
				if s.commit == c.PathValue("commit") {
					all = append(all, object{"context": "gavel", "state": s.state, "description": s.description, "creator": account("login", s.author+"[bot]")})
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
		n := note{pull: c.pull(), author: h.account, body: comment["body"].(string), file: comment["path"].(string), line: int(comment["line"].(float64))}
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
		return http.StatusOK, object{"data": object{"viewer": object{"login": h.account + "[bot]"}}}
	case strings.Contains(query, "resolveReviewThread"):
		h.find(number("id")).resolved = true
		return http.StatusOK, object{"data": object{}}
	case strings.Contains(query, "states: [OPEN, CLOSED]"):
		return http.StatusOK, object{"data": object{"repository": h.labelledPage(c, h.gitHubListed, "", "closed")}}
	case strings.Contains(query, "states: [MERGED]"):
		return http.StatusOK, object{"data": object{"repository": h.labelledPage(c, h.gitHubListed, "merged")}}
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
		for _, commit := range h.gitHubCommits(h.commitsOf(c.pull())) {
			nodes = append(nodes, object{"commit": commit})
		}
	}
	list := graphQLPage(nodes, number("after"), hubPage)
	return http.StatusOK, object{"data": object{"repository": object{"pullRequest": object{"list": list}}}}
}

func (h *hub) gitHubListed(pull int, notes []*note) object {
	var comments []object
	for _, n := range notes {
		if n.file == "" {
			comments = append(comments, n.onGitHub())
		}
	}
	return object{"number": pull, "author": account("login", h.authorOf(pull)), "list": graphQLPage(comments, 0, hubPage)}
}

func (n *note) onGitHub() object {
	comment := object{"fullDatabaseId": strconv.Itoa(n.id), "body": n.body, "lastEditedAt": nil, "author": object{"login": n.author, "kind": "User"}}
	if strings.HasPrefix(n.author, "bot") {
		comment["author"] = object{"login": n.author, "kind": "Bot"}
	} else if n.author == deleted {
		comment["author"] = nil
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
