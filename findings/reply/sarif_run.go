package reply

import (
	"cmp"
	"strings"
)

// A sarifRun holds the tables of one run that its results refer to.
type sarifRun struct {
	driver     *sarifComponent
	extensions []*sarifComponent
	named      map[string]*sarifComponent // by name and by GUID
	rules      map[string]*sarifRule      // by id, in any component
	artifacts  []sarifLocation
	bases      map[string]sarifLocation
	overrides  map[sarifOverride]string
}

type sarifComponent struct {
	rules    []*sarifRule
	byID     map[string]*sarifRule // by id and by GUID
	messages map[string]string
	unlisted *sarifRule // stands for any rule that the component does not describe
}

type sarifRule struct {
	id, level, securitySeverity, description string

	messages  map[string]string
	component *sarifComponent
}

type sarifLocation struct{ uri, base string }

type sarifOverride struct {
	invocation int
	rule       *sarifRule
}

func newSARIFRun(v value) *sarifRun {
	run := &sarifRun{
		named: map[string]*sarifComponent{}, rules: map[string]*sarifRule{},
		bases: map[string]sarifLocation{}, overrides: map[sarifOverride]string{},
	}
	run.driver = run.readComponent(v.get("tool", "driver"))
	for extension := range v.get("tool").each("extensions") {
		run.extensions = append(run.extensions, run.readComponent(extension))
	}
	for artifact := range v.each("artifacts") {
		run.artifacts = append(run.artifacts, locationOf(artifact.get("location")))
	}
	for base := range v.get("originalUriBaseIds").children() {
		run.bases[base.key()] = locationOf(base)
	}
	index := 0
	for invocation := range v.each("invocations") {
		for override := range invocation.each("ruleConfigurationOverrides") {
			if rule := run.find(override.get("descriptor"), -1, ""); rule.id != "" {
				run.overrides[sarifOverride{index, rule}] = override.get("configuration", "level").text()
			}
		}
		index++
	}
	return run
}

func (run *sarifRun) readComponent(v value) *sarifComponent {
	c := &sarifComponent{byID: map[string]*sarifRule{}, messages: messageStrings(v.get("globalMessageStrings"))}
	c.unlisted = &sarifRule{component: c}
	for r := range v.each("rules") {
		rule := &sarifRule{
			id:               r.get("id").text(),
			level:            r.get("defaultConfiguration", "level").text(),
			securitySeverity: securitySeverity(r),
			description:      cmp.Or(r.get("shortDescription", "text").text(), r.get("fullDescription", "text").text()),
			messages:         messageStrings(r.get("messageStrings")),
			component:        c,
		}
		c.rules = append(c.rules, rule)
		register(c.byID, rule, rule.id, r.get("guid").text())
		register(run.rules, rule, rule.id)
	}
	register(run.named, c, v.get("name").text(), v.get("guid").text())
	return c
}

// register files an entry under each of its names that is neither empty nor taken.
func register[T any](table map[string]*T, entry *T, names ...string) {
	for _, name := range names {
		if name != "" && table[name] == nil {
			table[name] = entry
		}
	}
}

func messageStrings(v value) map[string]string {
	if !v.filled() {
		return nil
	}
	texts := map[string]string{}
	for message := range v.children() {
		texts[message.key()] = message.get("text").text()
	}
	return texts
}

// ruleOf returns the id and the description of a result's rule (3.27.5 to 3.27.7).
func (run *sarifRun) ruleOf(result value) (string, *sarifRule) {
	reference := result.get("rule")
	id := cmp.Or(result.get("ruleId").text(), reference.get("id").text())
	rule := run.find(reference, result.get("ruleIndex").integer(-1), id)
	return cmp.Or(id, rule.id), rule
}

// find follows a reference to a rule (3.52), with the index and id that stand beside it.
func (run *sarifRun) find(reference value, index int, id string) *sarifRule {
	component := run.driver
	if named := reference.get("toolComponent"); named.exists() {
		if i := named.get("index").integer(-1); i >= 0 && i < len(run.extensions) {
			component = run.extensions[i]
		} else {
			component = cmp.Or(run.named[named.get("guid").text()], run.named[named.get("name").text()], run.driver)
		}
	}
	id = cmp.Or(id, reference.get("id").text())
	indexed := component.unlisted
	if i := reference.get("index").integer(index); i >= 0 && i < len(component.rules) {
		indexed = component.rules[i]
		if id == "" || id == indexed.id {
			return indexed
		}
	}
	// An id may have one more part than its rule's, as "CA5350/md5" has.
	parent, _, _ := cutLast(id, "/")
	guid := reference.get("guid").text()
	return cmp.Or(component.byID[id], component.byID[guid], run.rules[id], component.byID[parent], indexed)
}

// overriddenLevel returns the level that the result's invocation set for its rule, if any.
func (run *sarifRun) overriddenLevel(result value, rule *sarifRule) string {
	return run.overrides[sarifOverride{result.get("provenance", "invocationIndex").integer(0), rule}]
}

func locationOf(v value) sarifLocation {
	return sarifLocation{uri: v.get("uri").text(), base: v.get("uriBaseId").text()}
}

// pathOf resolves an artifact's location through its chain of bases (3.4.4, 3.14.14).
// A base that the run does not define is the root of the tree.
func (run *sarifRun) pathOf(v value) string {
	const longestChain, longestBase = 16, 4096
	at := locationOf(v)
	if at.uri == "" {
		if i := v.get("index").integer(-1); i >= 0 && i < len(run.artifacts) {
			at = run.artifacts[i]
		}
	}
	for range longestChain {
		base, ok := run.bases[at.base]
		if !ok || at.uri == "" || at.uri[0] == '/' || strings.Contains(at.uri, ":/") || len(base.uri)+len(at.uri) > longestBase {
			break
		}
		if base.uri != "" {
			at.uri = strings.TrimSuffix(base.uri, "/") + "/" + at.uri
		}
		at.base = base.base
	}
	return at.uri
}
