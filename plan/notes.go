package plan

import (
	"fmt"
	"slices"

	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

// proseNotes explains each slice that is held back by prose and by no dependency, and each order in prose that is not followed.
func (p *Plan) proseNotes(files *fileIndex, open []link, waves [][]*slice) (notes []string) {
	wave, why := waveNumbers(len(p.slices), waves), make([]string, len(p.slices))
	for n := 1; n < len(waves); n++ {
		files.explainDelays(waves[n-1], waves[n], why)
	}
	for _, l := range open {
		if wave[l.first.position]+1 == wave[l.then.position] {
			why[l.then.position] = fmt.Sprintf(`%s comes after %s because of %s:%d. Say so under "Depends on", or write there "in parallel with".`,
				short(l.then.ID), short(l.first.ID), l.source.name, l.line)
		}
	}
	for _, s := range p.slices {
		if why[s.position] != "" && !s.needsWaveBefore(wave) {
			notes = append(notes, why[s.position])
		}
	}
	for _, l := range p.links {
		isReversed := wave[l.then.position] > 0 && wave[l.first.position] > wave[l.then.position]
		if l.isPlain && l.isDirected() && isReversed {
			notes = append(notes, fmt.Sprintf("%s:%d seems to put %s before %s, but the rest of the plan puts it later.", l.source.name, l.line, short(l.first.ID), short(l.then.ID)))
		}
	}
	return notes
}

// needsWaveBefore reports whether the slice's dependencies explain its wave.
func (s *slice) needsWaveBefore(wave []int) bool {
	return slices.ContainsFunc(s.needs, func(n need) bool { return wave[n.on.position]+1 == wave[s.position] })
}

// explainDelays sets why for each slice of a wave that only a path in prose keeps out of the wave before.
func (x *fileIndex) explainDelays(before, wave []*slice, why []string) {
	users := map[int]use{}
	for _, s := range before {
		for _, u := range x.uses[s.position] {
			users[u.pattern] = u
		}
	}
	for _, s := range wave {
		for other, own := range x.overlapping(x.uses[s.position], card.Reads) {
			rival, isUsed := users[other]
			if !isUsed {
				continue
			}
			named := lessSure(rival, own)
			if named.Use == card.Declares {
				why[s.position] = ""
				break
			}
			if named.Written != "" {
				why[s.position] = fmt.Sprintf("%s is kept apart from %s, since %s on line %d may mean %s. Write its whole path, or ./%[3]s for the root's.",
					short(s.ID), short(rival.by.ID), short(named.Written), named.Line, short(named.Name))
				continue
			}
			why[s.position] = fmt.Sprintf(`%s is kept apart from %s, since %s names %s outside its files (line %d). Add it to them, or write "does not touch".`,
				short(s.ID), short(rival.by.ID), short(named.by.ID), short(named.Name), named.Line)
		}
	}
}

// assumedNotes names the cards that share a wave only because nothing says that they must not.
func assumedNotes(waves [][]*slice) []string {
	var assumed []*slice
	for _, wave := range waves {
		for _, s := range wave[min(1, len(wave)):] {
			if saysNothing := !s.card.HasNeedsField && len(s.needs) == 0 && !s.card.Wave.Declared; saysNothing {
				assumed = append(assumed, s)
			}
		}
	}
	if assumed == nil {
		return nil
	}
	return []string{"No dependencies are stated for " + someIDs(assumed) + `, so each is taken to be free of the others in its wave. Check that, or write "Depends on".`}
}

func (p *Plan) scheduleNotes(conflicts int) (notes []string) {
	var noFiles, alone, noBudget []string
	for _, s := range p.slices {
		if s.runsAlone() {
			noFiles = append(noFiles, short(s.ID))
		} else if s.aloneLine > 0 {
			alone = append(alone, fmt.Sprintf("%s (line %d)", short(s.ID), s.aloneLine))
		}
		if s.Minutes == 0 {
			noBudget = append(noBudget, short(s.ID))
		}
	}
	if len(noFiles) > 0 && len(p.slices) > 1 {
		notes = append(notes, "A slice that declares no files gets a wave to itself: "+words.Some(noFiles, 5)+".")
	}
	if len(alone) > 0 && len(p.slices) > 1 {
		notes = append(notes, "A slice that says it is not parallel gets a wave to itself: "+words.Some(alone, 5)+".")
	}
	if len(noBudget) > 0 && len(noBudget) < len(p.slices) {
		notes = append(notes, "The critical path counts cards, since some have no budget in minutes or hours: "+words.Some(noBudget, 5)+".")
	}
	if conflicts == MaxConflicts {
		notes = append(notes, "Only the first "+words.Number(MaxConflicts)+" conflicts are listed. The waves allow for them all.")
	}
	return notes
}

// rankingNotes explains each slice that a ranking holds back, and gives the line of each that the waves go against.
func (p *Plan) rankingNotes(wave []int) (notes []string) {
	isExplained := map[*slice]bool{}
	for _, k := range p.rankings {
		held, early := k.compare(wave)
		held = slices.DeleteFunc(held, func(s *slice) bool { return isExplained[s] || s.needsWaveBefore(wave) })
		for _, s := range held {
			isExplained[s] = true
		}
		if next := `Write "Depends on: none" to start one sooner.`; len(held) > 0 {
			if k.kind == forOrder {
				next = `Say so under "Depends on", or write there "in parallel".`
			}
			notes = append(notes, fmt.Sprintf("%s is read as an order, which holds back %s. %s", k.lineOf, someIDs(held), next))
		}
		if early != nil {
			notes = append(notes, fmt.Sprintf(`%s seems to put %s later than the rest of the plan does. Settle it under "Depends on".`, k.lineOf, someIDs(early)))
		}
	}
	for _, k := range p.indexes {
		if _, early := k.compare(wave); early != nil {
			notes = append(notes, fmt.Sprintf(`%s only lists or groups slices, and is not read as an order. If it is one, label its parts as in "Wave 1".`, k.lineOf))
		}
	}
	return notes
}

// compare returns the slices that follow a ranking and are in a wave after its earlier steps, and those that are not.
func (k ranking) compare(wave []int) (held, early []*slice) {
	before := 0 // the last wave of the steps so far
	for _, step := range k.steps {
		last := before
		for _, s := range step {
			own := wave[s.position]
			switch last = max(last, own); {
			case before == 0 || own == 0 || !s.follows(k.kind):
			case own <= before:
				early = append(early, s)
			default:
				held = append(held, s)
			}
		}
		before = last
	}
	return held, early
}

func someIDs(list []*slice) string { return short(words.Some(ids(list), 5)) }
