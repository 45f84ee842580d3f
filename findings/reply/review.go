package reply

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
)

// readReview reads a model's review: an object with a list of findings, or such a list alone.
func readReview(p *passage, v value) bool {
	before := len(p.Findings)
	switch {
	case v.isList() && !v.filled() && v.whole():
	case isReview(v):
		p.readObject(v, findings.Finding{}, 0)
	case v.isList() && anyChild(v, func(item value) bool { return shapeOf(item).marksList() || isReview(item) }):
		p.readList(v, findings.Finding{}, 0)
	case v.isObject() && p.at.startsLine && !p.at.code && isVoidReview(v):
		p.failWith(failureOf(v))
		p.readObject(v, findings.Finding{}, 0)
		return true
	default:
		return false
	}
	if isForeignEvent(v) {
		p.flag(findings.Malformed, "the reply is a stream of events in a format that gavel does not read")
	}
	v.noteRepeats()
	p.byModel = p.byModel || v.filled()
	p.found(len(p.Findings) == before)
	return true
}

// isForeignEvent reports whether v is an event of a stream such as CodeRabbit's, where an empty list shows nothing.
func isForeignEvent(v value) bool {
	return slices.Contains([]string{"complete", "status", "error", "review_context", "tool_use", "tool_result"}, v.get("type").text())
}

// isReview reports whether v has a list under a list key, itself or one level down.
func isReview(v value) bool {
	if !v.isObject() {
		return false
	}
	if hasList(v) || isOpenCodeReview(v) && v.get("comments").isNull() {
		return true
	}
	// What lies inside an event of some unknown stream may be anything, such as a tool's result.
	isEvent := v.get("type").exists()
	return anyChild(v, func(member value) bool {
		return hasList(member) && !isSetAside(member.key()) && (!isEvent || member.named("review"))
	})
}

func hasList(v value) bool {
	return v.isObject() && anyChild(v, func(member value) bool { return member.isList() && roleOf(member.key()) == roleList })
}

// isVoidReview reports whether v has the key of a review, and something other than a list under it.
func isVoidReview(v value) bool {
	list := v.get("findings")
	return list.isNull() || list.isObject()
}

func anyChild(v value, test func(value) bool) bool {
	for child := range v.children() {
		if test(child) {
			return true
		}
	}
	return false
}

// readObject reads a review, or an object inside one. Its findings start as copies of base.
func (p *passage) readObject(v value, base findings.Finding, depth int) {
	// What a mere mention of a review says of itself, such as its status, is not said of this reply.
	isTop := depth == 0 || depth == 1 && (hasList(v) || v.named("review"))
	if isTop && (p.at.startsLine && !p.at.code || holdsItems(v)) {
		p.readClaims(v)
	}
	warnsOfItsRun := depth == 0 && isOpenCodeReview(v)
	for member := range v.children() {
		key := member.key()
		switch role := roleOf(key); {
		case role == roleList && member.isList():
			p.readList(member, base, depth+1)
		case depth == 0 && member.named("findings"):
			p.flag(findings.Malformed, `"findings" is not a list`)
			p.readOther(member, base, depth)
		case fold(key) == "securityconcerns" && member.isString():
			p.readSecurityConcerns(member)
		case !member.filled(), isSetAside(key), warnsOfItsRun && member.named("warnings"):
		default:
			p.readOther(member, base, depth)
		}
	}
}

// holdsItems reports whether a review lists anything.
func holdsItems(v value) bool {
	return anyChild(v, func(member value) bool {
		return member.isList() && member.filled() && roleOf(member.key()) == roleList || member.isObject() && holdsItems(member)
	})
}

// readOther reads a member that is under no list key. It counts where it holds findings all the same.
func (p *passage) readOther(v value, base findings.Finding, depth int) {
	if !v.isObject() && !v.isList() {
		return
	}
	level := headingLevel(v.key())
	p.rate(&base, level)
	base.PreExisting = base.PreExisting || strings.HasPrefix(fold(v.key()), "preexisting")
	switch {
	case v.isObject() && shapeOf(v).isFinding() && !hasList(v):
		p.readEntry(v, base, depth)
	case v.isObject():
		p.readObject(v, base, depth+1)
	case level != "" && p.severity(level) == findings.Blocker,
		anyChild(v, func(item value) bool { return shapeOf(item).isClaim(level != "") }):
		p.readList(v, base, depth+1)
	default:
		for item := range v.children() {
			if item.isObject() {
				p.readGroup(item, base, depth+1)
			}
		}
	}
}

func (p *passage) readList(list value, base findings.Finding, depth int) {
	p.expect(list.count())
	for item := range list.children() {
		if p.err != nil {
			return
		}
		p.readEntry(item, base, depth)
	}
}

func (p *passage) readEntry(item value, base findings.Finding, depth int) {
	shape := shapeOf(item)
	switch {
	case shape.list:
		if shape.isFinding() || !holdsItems(item) && shape.isClaim(false) {
			f := p.readItem(item, base)
			p.keep(item, &f)
		}
		if !shape.isFinding() || anyChild(item, holdsFindings) {
			p.readGroup(item, base, depth)
		}
	case shape.rated || shape.placed || shape.worded:
		f := p.readItem(item, base)
		p.keep(item, &f)
	case item.whole():
		p.addUnreadable(item)
	}
}

func holdsFindings(v value) bool {
	return v.isList() && anyChild(v, func(item value) bool { return shapeOf(item).isFinding() })
}

// readGroup reads a list item that holds findings of its own: one reviewer's, or one file's.
func (p *passage) readGroup(group value, base findings.Finding, depth int) {
	for member := range group.children() {
		if member.isString() && roleOf(member.key()).namesFile() {
			base.File = member.text()
		}
	}
	p.readObject(group, base, depth)
}

// readClaims reads what a review says of itself.
func (p *passage) readClaims(v value) {
	p.failWith(failureOf(v))
	for member := range v.children() {
		switch roleOf(member.key()) {
		case roleStance:
			p.readVerdict(member)
		case roleHead:
			p.addHead(member)
		case roleFilesReviewed:
			p.readFilesReviewed(member)
		default:
			if member.named("approved") && member.isFalse() {
				p.take(findings.Objects)
			} else if member.named("status") || member.named("recommendation") {
				p.take(exactStance(phrase(member.text())))
			}
		}
	}
	if isOpenCodeReview(v) {
		p.addHead(v.get("manifest", "input", "resolved_head"))
	}
}

func (p *passage) readVerdict(v value) {
	text := v.prose()
	switch {
	case fold(v.key()) == "overallcorrectness" && text == "":
		// Codex puts an empty review in the place of one that it could not parse.
		p.fail("Codex could not read its model's review", "")
	case saysUnfinished(text):
		p.fail("the reviewer gave no verdict", text)
	default:
		p.take(stanceOf(text))
	}
}

func (p *passage) addHead(v value) {
	if head := v.text(); head != "" {
		p.Heads = append(p.Heads, head)
	}
}

func (p *passage) readFilesReviewed(list value) {
	if !list.isList() {
		return
	}
	if p.FilesReviewed == nil {
		p.FilesReviewed = []string{}
	}
	for item := range list.children() {
		var f findings.Finding
		readPlace(&f, item)
		if f.File != "" {
			p.FilesReviewed = append(p.FilesReviewed, f.File)
		}
	}
}

// readSecurityConcerns reads pr-agent's prose field, which has no severity and often no place.
func (p *passage) readSecurityConcerns(v value) {
	text := v.text()
	if !v.whole() || text == "" || v.isFalse() || deniesProblems(text) {
		return
	}
	f := findings.Finding{Title: "Security concern", Detail: text}
	f.File, f.Line, f.EndLine = findPlace(text)
	p.add(&f)
}

// isOpenCodeReview recognises that tool's report, whose "comments" are null when there are none.
func isOpenCodeReview(v value) bool {
	return v.get("status").isString() && v.get("comments").exists() &&
		cmp.Or(v.get("tool_calls"), v.get("manifest")).isObject()
}
