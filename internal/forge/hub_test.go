//go:build unix

package forge

import (
	"cmp"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"

	"github.com/gavel/gavel/internal/ci"
	"github.com/gavel/gavel/internal/gittest"
)

// hub is a repository's pull requests in memory, which a local server offers as GitHub's or GitLab's documentation describes.
// Its pages hold two items, so that every list has several.
type hub struct {
	t      *testing.T
	forge  ci.Forge
	server *httptest.Server

	// mu is held for the whole of each request, since gavel sends several at once. A test takes it with locked.
	mu sync.Mutex
	// interceptor, if set, sees each request first. It answers in the hub's place, or calls serve.
	interceptor interceptor
	// pushes holds each head's history, the newest commit first.
	pushes   [][]string
	notes    []*note
	statuses []*hubStatus
	lastID   int
	// outsideDiff is a line that the forge's own diff does not have.
	outsideDiff int
	// pipeline is the merge request's latest, if it has one.
	pipeline any
	// base is the branch that the pull requests go into.
	base string
	// merged is a pushed commit that the base has since been given.
	merged string
	// otherBases holds the branches of those that go into another.
	otherBases map[int]string
	// authors holds those who are not "author".
	authors map[int]string
	// labels holds each pull request's. hasLabel is set once the repository has gavel's.
	labels   map[int][]string
	hasLabel bool
	// lacksNoteQuery is set for a GitLab that cannot say who edited a note.
	lacksNoteQuery bool
	// listPage is the number of labelled pull requests on a page.
	listPage int
	// account is the one whose token gavel has.
	account string
	// number is the pull request that people use. closed holds "closed" or "merged" for those that are not open.
	number int
	closed map[int]string
	// firstPush holds, for each pull request, the index of the push that it was opened with.
	firstPush map[int]int
	// branchedAt holds the index of the push that began each branch after the first.
	branchedAt []int
}

// note is a comment, which is on a line if it has a file.
type note struct {
	id, pull, line     int
	author, body, file string
	edited, resolved   bool
	// hasReaction is set when someone has given it an emoji, which on GitLab updates it.
	hasReaction bool
}

type hubStatus struct {
	id                                 int
	commit, state, description, author string
}

type interceptor func(w http.ResponseWriter, r *http.Request, serve http.Handler)

type object = map[string]any

const hubToken = "a-token-for-the-local-hub"

func newHub(t *testing.T, forge ci.Forge) *hub {
	t.Helper()
	h, mux := &hub{t: t, forge: forge, base: "main", number: 1, closed: map[int]string{}, firstPush: map[int]int{}}, http.NewServeMux()
	h.authors, h.account, h.labels, h.listPage = map[int]string{}, "bot", map[int][]string{}, hubPage
	routes := h.gitLabRoutes()
	if forge == ci.GitHub {
		routes = h.gitHubRoutes()
	}
	for pattern, answer := range routes {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") != "Bearer "+hubToken && r.Header.Get("Private-Token") != hubToken {
				http.Error(w, `{"message": "Bad credentials"}`, http.StatusUnauthorized)
				return
			}
			c := call{Request: r, answerHeader: w.Header()}
			if sent, _ := io.ReadAll(r.Body); json.Unmarshal(sent, &c.body) != nil {
				_ = json.Unmarshal(sent, &c.texts) // a GET has neither
			}
			code, value := answer(c)
			w.WriteHeader(code)
			if text, isText := value.(string); isText {
				_, _ = io.WriteString(w, text)
			} else {
				assert.NoError(t, json.MarshalWrite(w, value))
			}
		})
	}
	h.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		defer h.mu.Unlock()
		if h.interceptor != nil {
			h.interceptor(w, r, mux)
		} else {
			mux.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(h.server.Close)
	return h
}

// locked reads or changes the hub between two requests.
func (h *hub) locked(do func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	do()
}

func (h *hub) intercept(with interceptor) { h.locked(func() { h.interceptor = with }) }

// call is one request to a hub.
type call struct {
	*http.Request
	answerHeader http.Header
	// Its body is an object, or a list of texts.
	body  object
	texts []string
}

type routes map[string]func(call) (code int, answer any)

func (c call) text(key string) string {
	text, _ := c.body[key].(string)
	return text
}

func (c call) id() int {
	id, _ := strconv.Atoi(c.PathValue("id"))
	return id
}

// pull returns the number of the pull request that a call is about.
func (c call) pull() int {
	if variables, ok := c.body["variables"].(object); ok {
		number, _ := variables["number"].(float64)
		return int(number)
	}
	number, _ := strconv.Atoi(c.PathValue("pull"))
	return number
}

func (h *hub) notesOf(c call) []*note {
	return slices.DeleteFunc(slices.Clone(h.notes), func(n *note) bool { return n.pull != c.pull() })
}

// branchOf numbers the branch of a pull request, from 0.
func (h *hub) branchOf(pull int) int {
	branch, _ := slices.BinarySearch(h.branchedAt, h.firstPush[pull]+1)
	return branch
}

func (h *hub) pushesOf(pull int) [][]string {
	ends := append(slices.Clone(h.branchedAt), len(h.pushes))
	return h.pushes[h.firstPush[pull]:ends[h.branchOf(pull)]]
}

// commitsOf returns a pull request's commits, the newest first.
func (h *hub) commitsOf(pull int) []string {
	pushes := h.pushesOf(pull)
	return pushes[len(pushes)-1]
}

// labelledPage answers a GraphQL query for the labelled pull requests that are in one of some states.
func (h *hub) labelledPage(c call, describe func(pull int, comments []*note) object, states ...string) object {
	var nodes []object
	for _, pull := range slices.Sorted(maps.Keys(h.labels)) {
		if strings.Contains(c.text("query"), `["`+h.labels[pull][0]+`"]`) && slices.Contains(states, h.closed[pull]) {
			nodes = append(nodes, describe(pull, slices.DeleteFunc(slices.Clone(h.notes), func(n *note) bool { return n.pull != pull })))
		}
	}
	after, _ := c.body["variables"].(object)["after"].(string)
	start, _ := strconv.Atoi(after)
	if states[0] == "merged" {
		slices.Reverse(nodes)
		return object{"list": graphQLPage(nodes, start, maxMerged)}
	}
	return object{"list": graphQLPage(nodes, start, h.listPage)}
}

func graphQLPage(nodes []object, start, size int) object {
	end := min(start+size, len(nodes))
	return object{"nodes": nodes[start:end], "pageInfo": object{"hasNextPage": end < len(nodes), "endCursor": strconv.Itoa(end)}}
}

func (h *hub) authorOf(pull int) string { return cmp.Or(h.authors[pull], "author") }

// deleted is an account that is null in an answer.
const deleted = "deleted"

// account returns a user, with its name under the forge's key.
func account(key, name string) any {
	if name == deleted {
		return nil
	}
	return object{key: name}
}

// hubPage is the number of items on a page.
const hubPage = 2

// page answers with one page of a list, and names the next in both forges' ways.
func (c call) page(items []object) (int, any) {
	n, _ := strconv.Atoi(c.URL.Query().Get("page"))
	start := min(max(n-1, 0)*hubPage, len(items))
	if start+hubPage < len(items) {
		next, query := strconv.Itoa(start/hubPage+2), c.URL.Query()
		query.Set("page", next)
		c.answerHeader.Set("X-Next-Page", next)
		c.answerHeader.Set("Link", "<http://"+c.Host+c.URL.EscapedPath()+"?"+query.Encode()+`>; rel="next"`)
	}
	return http.StatusOK, items[start:min(start+hubPage, len(items))]
}

func (h *hub) head() string { return h.pushes[len(h.pushes)-1][0] }

// mergeBase returns that of a commit and, before it, the base branch or a head.
func (h *hub) mergeBase(refs []string) string {
	has := func(push []string) bool { return slices.Contains(push, refs[1]) }
	if i := slices.IndexFunc(h.pushes, func(push []string) bool { return push[0] == refs[0] }); i >= 0 && has(h.pushes[i]) {
		return refs[1]
	} else if i < 0 && (refs[1] == h.merged || !slices.ContainsFunc(h.pushes, has)) {
		return refs[1]
	}
	return "ba5e"
}

func (h *hub) add(n note) object {
	h.lastID++
	n.id = h.lastID
	h.notes = append(h.notes, &n)
	return object{"id": n.id}
}

func (h *hub) find(id int) *note {
	return h.notes[slices.IndexFunc(h.notes, func(n *note) bool { return n.id == id })]
}

func (h *hub) update(c call) (int, any) {
	n := h.find(c.id())
	n.body, n.edited = c.text("body"), true
	return http.StatusOK, object{"id": n.id}
}

func (h *hub) addStatus(commit, state, description string) {
	h.lastID++
	h.statuses = append(h.statuses, &hubStatus{h.lastID, commit, state, description, h.account})
}

func (n *note) times() (created, updated time.Time) {
	created = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	if n.edited || n.hasReaction {
		return created, created.Add(time.Millisecond)
	}
	return created, created
}

func (h *hub) options() Options {
	return Options{At: ci.Pull{Forge: h.forge, URL: h.server.URL, Repo: "team/shop", Number: h.number}, Token: hubToken}
}

func (h *hub) push(repo gittest.Repo) {
	history := strings.Fields(repo.Git("rev-list", "main..HEAD"))
	h.locked(func() { h.pushes = append(h.pushes, history) })
}

// pushToFirst pushes to the first pull request, after a second has branched off.
func (h *hub) pushToFirst(repo gittest.Repo) {
	history := strings.Fields(repo.Git("rev-list", "main..HEAD"))
	h.locked(func() {
		h.pushes = slices.Insert(h.pushes, h.branchedAt[0], history)
		h.branchedAt[0]++
		h.firstPush[2]++
	})
}

func (h *hub) openAnother() {
	h.locked(func() {
		h.closed[h.number] = "closed"
		h.number++
		h.firstPush[h.number] = len(h.pushes) - 1
	})
}

func (h *hub) branchOff(repo gittest.Repo) {
	h.push(repo)
	h.locked(func() {
		h.number++
		h.firstPush[h.number], h.branchedAt = len(h.pushes)-1, append(h.branchedAt, len(h.pushes)-1)
	})
}

func (h *hub) openAs(user string) { h.locked(func() { h.authors[h.number+1] = user }) }

func (h *hub) use(pull int) { h.locked(func() { h.number = pull }) }

func (h *hub) say(user, text string) int64 {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.add(note{pull: h.number, author: user, body: text})
	return int64(h.lastID)
}

func (h *hub) edit(id int64, text string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	n := h.find(int(id))
	n.body, n.edited = text, true
}

func (h *hub) remove(id int64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.notes = slices.DeleteFunc(h.notes, func(n *note) bool { return n.id == int(id) })
}
