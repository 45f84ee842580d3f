package plan

import "slices"

// rankGroups orders the groups of cards under a node, if one has a counter. above holds the labels of the groups that it is in.
func (r *resolver) rankGroups(parent *node, above string) {
	groups := groupsUnder(parent)
	var entries []*entry
	for i, n := range groups {
		e := n.whole()
		if n.hasCounter() && n.counter.numbers[0] == unnumbered { // each "Checkpoint" is another
			e.label = ""
		}
		if i > 0 && n.isLoneCard() && groups[i-1].isLoneCard() {
			entries[len(entries)-1].listed = append(entries[len(entries)-1].listed, e.listed...)
			continue
		}
		if entries = append(entries, e); n.counter.word == "wave" {
			for _, s := range e.listed {
				r.aboveWave[s] = above
			}
		}
		if n.form != asCard {
			r.rankGroups(n, above+n.label+"\n")
		}
	}
	if at := slices.IndexFunc(groups, (*node).hasCounter); at >= 0 {
		r.addCounted(stepsOf(entries), groups[at].entry, listContext{})
	} else if steps := stepsOf(entries); len(steps) > 1 {
		r.indexes = append(r.indexes, ranking{steps, forList, entries[0].lineOf})
	}
}

// groupsUnder returns the cards and the groups of cards under a node. It looks through a file, through the only group, and through
// one that has no counter but holds some that do: "Week 2" under "Back end" is the same as under "Front end".
func groupsUnder(parent *node) (groups []*node) {
	holders := slices.DeleteFunc(slices.Clone(parent.children), func(n *node) bool { return !n.holdsCards })
	for _, n := range holders {
		if n.hasCounter() || n.form == asCard {
			groups = append(groups, n)
		} else if below := groupsUnder(n); n.level == 0 || len(holders) == 1 || slices.ContainsFunc(below, (*node).hasCounter) {
			groups = append(groups, below...)
		} else {
			groups = append(groups, n)
		}
	}
	return groups
}

func (n *node) hasCounter() bool { return n.counter.exists() }

func (n *node) isLoneCard() bool { return n.form == asCard && !n.hasCounter() }
