//go:build unix

package forge

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

func (h *hub) gitLabRoutes() routes {
	const project = " /api/v4/projects/team%2Fshop"
	const request = project + "/merge_requests/{pull}"
	users := []string{"visitor", "author", "maintainer", "robot"}
	describe := func(pull int) object {
		head := h.commitsOf(pull)[0]
		return object{
			"iid": pull, "state": cmp.Or(h.closed[pull], "opened"), "title": "Find orders", "author": account("username", h.authorOf(pull)), "sha": head,
			"description": nil, "target_branch": cmp.Or(h.otherBases[pull], h.base), "source_project_id": map[bool]any{false: 0}[h.authorOf(pull) == deleted], "target_project_id": 0,
			"diff_refs": object{"head_sha": head, "base_sha": "ba5e", "start_sha": "ba5e"}, "head_pipeline": h.pipeline, "labels": h.labels[pull],
		}
	}
	return routes{
		"GET /api/v4/user": func(call) (int, any) { return http.StatusOK, object{"username": h.account} },
		"POST /api/graphql": func(c call) (int, any) {
			for name, state := range map[string]string{"opened": "", "closed": "closed", "merged": "merged"} {
				if strings.Contains(c.text("query"), "state: "+name) {
					return http.StatusOK, object{"data": object{"project": h.labelledPage(c, h.gitLabListed, state)}}
				}
			}
			if h.lacksNoteQuery {
				return http.StatusForbidden, object{"message": "403 Forbidden"}
			}
			var id int
			_, _ = fmt.Sscanf(c.text("query"), `query { note(id: "gid://gitlab/Note/%d")`, &id)
			editor := map[bool]any{true: object{"username": "author"}}[h.find(id).edited]
			return http.StatusOK, object{"data": object{"note": object{"lastEditedBy": editor}}}
		},
		"GET /api/v4/users": func(c call) (int, any) {
			return http.StatusOK, []object{{"id": slices.Index(users, c.URL.Query().Get("username"))}}
		},
		"GET /api/v4/users/{id}": func(c call) (int, any) { return http.StatusOK, object{"bot": users[c.id()] == "robot"} },
		"GET" + project + "/members/all/{id}": func(c call) (int, any) {
			if c.id() == 0 {
				return http.StatusNotFound, object{"message": "404 Not found"}
			}
			return http.StatusOK, object{"access_level": 30}
		},
		"PUT" + request: func(c call) (int, any) {
			h.labels[c.pull()] = strings.Split(c.text("add_labels"), ",")
			return http.StatusOK, describe(c.pull())
		},
		"GET" + request: func(c call) (int, any) { return http.StatusOK, describe(c.pull()) },
		"GET" + project + "/repository/commits/" + trialMerge: func(call) (int, any) {
			return http.StatusOK, object{"parent_ids": []string{"ba5e", h.head()}}
		},
		"GET" + project + "/repository/merge_base": func(c call) (int, any) {
			return http.StatusOK, object{"id": h.mergeBase(c.URL.Query()["refs[]"])}
		},
		"GET" + request + "/versions": func(c call) (int, any) {
			var all []object
			for _, push := range slices.Backward(h.pushesOf(c.pull())) {
				all = append(all, object{"head_commit_sha": push[0]})
			}
			return c.page(all)
		},
		"GET" + request + "/commits": func(c call) (int, any) {
			var all []object
			for _, commit := range h.commitsOf(c.pull()) {
				all = append(all, object{"id": commit})
			}
			return c.page(all)
		},
		"GET" + request + "/pipelines": func(c call) (int, any) {
			if c.pull() > 1 {
				return c.page(nil)
			}
			return c.page([]object{{"sha": trialMerge}})
		},
		"GET" + request + "/discussions": h.gitLabDiscussions,
		"POST" + request + "/notes": func(c call) (int, any) {
			return http.StatusCreated, h.add(note{pull: c.pull(), author: h.account, body: c.text("body")})
		},
		"PUT" + request + "/notes/{id}":                      h.update,
		"PUT" + request + "/discussions/{thread}/notes/{id}": h.update,
		"POST" + request + "/discussions": func(c call) (int, any) {
			at := c.body["position"].(object)
			n := note{pull: c.pull(), author: h.account, body: c.text("body"), file: at["new_path"].(string), line: int(at["new_line"].(float64))}
			if n.line == h.outsideDiff || at["head_sha"] != h.commitsOf(c.pull())[0] || at["old_path"] == nil {
				return http.StatusBadRequest, object{"message": `400 Bad request - Note {:line_code=>["must be a valid line code"]}`}
			}
			h.add(n)
			return http.StatusCreated, object{}
		},
		"PUT" + request + "/discussions/{id}": func(c call) (int, any) {
			h.find(c.id()).resolved = c.body["resolved"] == true
			return http.StatusOK, object{}
		},
		"GET" + project + "/repository/commits/{commit}/statuses": func(c call) (int, any) {
			var all []object
			for _, s := range h.statuses {
				if s.commit == c.PathValue("commit") {
					all = append(all, object{"id": s.id, "name": "gavel", "status": s.state, "description": s.description, "author": account("username", s.author)})
				}
			}
			if c.URL.Query().Get("all") != "true" {
				all = all[max(len(all)-1, 0):]
			}
			return c.page(all)
		},
		"POST" + project + "/statuses/{commit}": h.gitLabStatus,
	}
}

func (h *hub) gitLabListed(pull int, notes []*note) object {
	var nodes []object
	for _, n := range notes {
		nodes = append(nodes, object{"body": n.body, "author": account("username", n.author)})
	}
	return object{"iid": strconv.Itoa(pull), "author": account("username", h.authorOf(pull)), "list": graphQLPage(nodes, 0, hubPage)}
}

// trialMerge is the commit of a merged results pipeline.
const trialMerge = "7e57"

func (h *hub) gitLabDiscussions(c call) (int, any) {
	var all []object
	for _, n := range h.notesOf(c) {
		created, updated := n.times()
		first := object{
			"id": n.id, "body": n.body, "author": account("username", n.author),
			"system": false, "resolved": n.resolved, "created_at": created, "updated_at": updated,
		}
		if n.file != "" {
			first["position"] = object{"new_path": n.file}
		}
		all = append(all, object{"id": strconv.Itoa(n.id), "notes": []object{first}})
	}
	return c.page(all)
}

// gitLabStatus updates a pending status in place, and otherwise adds one.
func (h *hub) gitLabStatus(c call) (int, any) {
	state, commit := c.text("state"), c.PathValue("commit")
	i := slices.IndexFunc(h.statuses, func(s *hubStatus) bool { return s.commit == commit && s.state == "pending" })
	switch {
	case !slices.Contains([]string{"pending", "success", "failed"}, state):
		return http.StatusBadRequest, object{"error": "state does not have a valid value"}
	case i < 0:
		h.addStatus(commit, state, c.text("description"))
	case state == "pending":
		return http.StatusBadRequest, object{"message": "Cannot transition status via :enqueue from :pending"}
	default:
		h.statuses[i].state, h.statuses[i].description = state, cmp.Or(c.text("description"), h.statuses[i].description)
	}
	return http.StatusCreated, object{}
}
