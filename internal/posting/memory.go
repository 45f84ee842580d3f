package posting

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
)

// Memory is what one job leaves on a pull request for the next. The zero value is that of a first round.
type Memory struct {
	// Version is memoryVersion. Job tells apart two jobs that have the same result.
	Version int    `json:"version"`
	Job     string `json:"job"`

	Previous *coordinator.Previous `json:"previous,omitempty"`
	// Base is the branch that the pull request then went into. Passed is set if the post was a pass, as by an override.
	Base   string `json:"base,omitempty"`
	Passed bool   `json:"passed,omitzero"`
	// Lost is set from the time that blockers may have been lost, until a maintainer overrides.
	Lost *Loss `json:"lost,omitempty"`
	// Dismissals holds the rulings that comments asked for, by the comment's id. Whether one counts is decided in each job.
	Dismissals map[int64][]coordinator.Ruling `json:"dismissals,omitempty"`
	// Posted holds the latest versions of the change that gavel posted, the newest first.
	Posted []Posted `json:"posted,omitempty"`
	// Files is of the latest version, or nil if it did not fit.
	Files Files `json:"files,omitempty"`
	// Below holds, for each pull request below this one in a stack, the files that this one changes further.
	Below map[int]Files `json:"below,omitempty"`
	// Sources holds, by a blocker's id, the pull request from which it was taken over.
	Sources map[string]int `json:"sources,omitempty"`
	// Accounts holds, for each other account that gavel has posted as, the last post whose blockers were taken.
	Accounts map[string]int `json:"accounts,omitempty"`
	// hasAdopted is set when another pull request's blocker has come since the memory was read.
	hasAdopted bool

	// Replies holds the models' reviews of the last round, so that they are not paid for again. RuledOut holds the
	// ids of the rulings that the models were told of, and Unread the files that none of them read.
	Replies  []record.Recording `json:"replies,omitempty"`
	RuledOut []string           `json:"ruled_out,omitempty"`
	Unread   []string           `json:"unread,omitempty"`
	// Unsettled names the reviewers that neither reported a blocker of theirs again nor showed it to be fixed.
	Unsettled []string `json:"unsettled,omitempty"`
}

const memoryVersion = 1

// Loss says that blockers may be missing from a memory.
type Loss struct {
	Cause string `json:"cause"`
	// LastComment is the id of the last comment before the loss was noticed. Only a later override answers for it.
	LastComment int64 `json:"last_comment"`
}

// Posted is one version of the change, with the ruling that would dismiss each of its findings.
type Posted struct {
	Change   string               `json:"change"`
	Findings []coordinator.Ruling `json:"findings"`
}

// Recall returns the memory on a page, with the blockers that gavel has since posted there with another account's token.
func (p *Page) Recall() (Memory, error) {
	m, err := p.recallOwn()
	isFirstPost := len(p.tickets()) == 0
	for _, t := range slices.Backward(allTickets(p.Statuses)) {
		if t.Pull != p.Number || t.Author == p.Self || t.Post <= m.Accounts[t.Author] {
			continue
		}
		other := *p
		other.Self = t.Author
		theirs, unread := other.recallOwn()
		m.add(theirs.Previous, func(coordinator.PreviousFinding) bool { return true })
		if isFirstPost {
			m.Lost, err = cmp.Or(m.Lost, theirs.Lost), cmp.Or(err, unread)
		}
		if m.Accounts == nil {
			m.Accounts = map[string]int{}
		}
		if !other.IsPosting() {
			m.Accounts[t.Author], _, _ = other.lastPost()
		}
	}
	return m, err
}

// recallOwn returns the memory of the page's own account. If the statuses do not vouch for it, the result has only Lost.
func (p *Page) recallOwn() (Memory, error) {
	h := hiddenIn(p.Summary().Body)
	switch {
	case !p.vouchesFor(h.digest()) && h == hidden{}:
		return p.lost("gavel's comment, which held them, is gone or was edited"), nil
	case !p.vouchesFor(h.digest()):
		return p.lost("gavel's comment does not hold what its last status says"), nil
	case h == hidden{}:
		return Memory{}, nil
	}
	if m, ok := h.decode(); ok {
		return m, nil
	}
	return Memory{}, p.errLaterGavel()
}

// decode returns the memory, or else one that has only the version that it names.
func (h hidden) decode() (m Memory, ok bool) {
	text, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(h.data)))
	if err != nil || json.UnmarshalRead(text, &m) != nil || m.Version != memoryVersion {
		return Memory{Version: m.Version}, false
	}
	return m, true
}

func (p *Page) errLaterGavel() error {
	return fmt.Errorf("a later gavel wrote the last round on pull request %d; upgrade gavel to read it", p.Number)
}

func (p *Page) lost(cause string) Memory {
	loss := Loss{Cause: cause}
	for _, c := range p.Comments {
		loss.LastComment = max(loss.LastComment, c.ID)
	}
	return Memory{Lost: &loss}
}

// PreviousFor returns what a review of the change with that id takes from the last round.
// Another review of the same change is the same round again.
func (m *Memory) PreviousFor(changeID string) *coordinator.Previous {
	if !m.isLatest(changeID) {
		return m.Previous
	}
	previous := *m.Previous
	previous.Round--
	return &previous
}

// isLatest reports whether the last version that was posted has that id.
func (m *Memory) isLatest(changeID string) bool {
	return len(m.Posted) > 0 && m.Posted[0].Change == changeID
}

// add adds the wanted blockers of other that m has not met, and reports whether there were any.
func (m *Memory) add(other *coordinator.Previous, wanted func(coordinator.PreviousFinding) bool) bool {
	known := m.Previous.Blockers()
	isNew := func(f coordinator.PreviousFinding) bool { return wanted(f) && !hasID(known, f.ID) }
	if !slices.ContainsFunc(other.Blockers(), isNew) {
		return false
	}
	m.Previous = m.Previous.Join(other, isNew)
	return true
}

// Rulings returns the dismissals and those that are on offer, for the caller to edit.
func (m *Memory) Rulings() (all []*coordinator.Ruling) {
	lists := slices.Collect(maps.Values(m.Dismissals))
	for _, version := range m.Posted {
		lists = append(lists, version.Findings)
	}
	for _, list := range lists {
		for i := range list {
			all = append(all, &list[i])
		}
	}
	return all
}

// LastRound returns as much of the last round's run as it takes to reuse its replies. Each blocker that the memory
// has now was raised in that round, or was asked about there. With asksAgain, the replies that left one unsettled are not offered.
func (m *Memory) LastRound(asksAgain bool) (*record.Stored, error) {
	replies := slices.DeleteFunc(slices.Clone(m.Replies), func(r record.Recording) bool { return asksAgain && slices.Contains(m.Unsettled, r.Reviewer) })
	last := &record.Record{Replies: replies, Facts: coordinator.Facts{Previous: m.Previous}}
	for _, id := range m.RuledOut {
		last.Rulings = append(last.Rulings, coordinator.Ruling{ID: id})
	}
	decision, err := json.Marshal(coordinator.Decision{Gaps: []coordinator.Gap{{Code: coordinator.FilesNotReviewed, Files: m.Unread}}})
	return &record.Stored{Record: last, Run: record.Run{Decision: decision}}, err
}

// hidden is a memory as the summary holds it, with the commit that it was posted for. The zero value is none.
type hidden struct{ commit, data string }

const hiddenStart, hiddenEnd = "<!-- gavel:memory ", " -->"

func (h hidden) String() string {
	if h == (hidden{}) {
		return ""
	}
	return hiddenStart + h.commit + " " + h.data + hiddenEnd
}

func hiddenIn(summary string) (h hidden) {
	_, rest, _ := strings.Cut(summary, hiddenStart)
	rest, _, _ = strings.Cut(rest, hiddenEnd)
	h.commit, h.data, _ = strings.Cut(rest, " ")
	return h
}

func (h hidden) digest() string {
	sum := sha256.Sum256([]byte(h.String()))
	return hex.EncodeToString(sum[:16])
}

// LastPosted returns the commit that the summary says it was posted for, whose statuses should be read, or "".
func (p *Page) LastPosted() string {
	commit := hiddenIn(p.Summary().Body).commit
	if _, err := hex.DecodeString(commit); err != nil {
		return ""
	}
	return commit
}

// hide encodes a memory in two thirds of a comment. It forgets what matters least first. If the blockers themselves
// do not fit, it says that they are lost.
func (p *Page) hide(m Memory, w Writer) (hidden, error) {
	replies := m.Replies
	m.Previous = new(*cmp.Or(m.Previous, &coordinator.Previous{}))
	for _, forget := range []func(*Memory){
		func(*Memory) {},
		func(m *Memory) { m.Files, m.Below = nil, nil },
		func(m *Memory) { m.Posted = first(m.Posted, 1) },
		func(m *Memory) { m.Previous.Findings = m.Previous.Blockers() },
		func(m *Memory) { m.Posted = withFindings(m.Posted, 50) },
		func(m *Memory) { m.Previous.Lines = m.Previous.LinesInUse() },
		func(m *Memory) { m.Replies = nil },
		func(m *Memory) { m.Previous.Lines, m.Replies = nil, replies },
		func(m *Memory) { m.Replies, m.Unread = nil, nil },
		func(m *Memory) {
			m.Previous.Findings, m.Previous.Masked, m.Previous.FailedTests = nil, nil, nil
			m.Sources, m.Lost = nil, p.lost("there were more than a comment can hold").Lost
		},
		func(m *Memory) { m.Posted, m.Dismissals = withFindings(m.Posted, 0), nil },
	} {
		forget(&m)
		text, err := json.Marshal(m, json.Deterministic(true))
		if err != nil {
			return hidden{}, err
		}
		if h := (hidden{p.Head, pack(w.Hide(string(text)))}); len(h.String()) <= w.CommentLimit*2/3 {
			return h, nil
		}
	}
	return hidden{}, errors.New("the forge's comments are too small for gavel")
}

func pack(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text) // a buffer takes everything
	_ = w.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

// withFindings returns the versions with at most n findings each.
func withFindings(versions []Posted, n int) (cut []Posted) {
	for _, v := range versions {
		cut = append(cut, Posted{v.Change, first(v.Findings, n)})
	}
	return cut
}

func openBlockers(p *coordinator.Previous) []coordinator.PreviousFinding {
	return slices.DeleteFunc(p.Blockers(), func(f coordinator.PreviousFinding) bool { return !f.IsOpenBlocker() })
}

func hasID(findings []coordinator.PreviousFinding, id string) bool {
	return slices.ContainsFunc(findings, func(f coordinator.PreviousFinding) bool { return f.ID == id })
}

func first[T any](items []T, n int) []T { return items[:min(len(items), n)] }
