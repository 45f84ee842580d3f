package plan

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/words"
)

// readParallel remembers the slices that a sentence calls parallel, if it says nothing else: "S2 and S3 can run in parallel".
func (r *resolver) readParallel(sentence string, runs []run, about subject, isInDoubt bool) {
	if isInDoubt || len(runs) != 2 || runs[1].direction != independent {
		return
	}
	left, right := runs[0], runs[1]
	hasWordsOnRight := right.isNoList || right.endsInWords || right.between > 0
	saysMore := left.isNoList || hasWordsOnRight
	if saysMore || words.ContainsAny(" "+words.Phrase(sentence), " within ", " inside ", " each ", " tasks in ", " slices in ", " no ", " if ") {
		return
	}
	if isOfSubject := about.own != nil || about.isTitle; left.named == nil && isOfSubject && right.named != nil {
		left.named = about.all
	}
	r.parallelSentences++
	for _, s := range slices.Concat(left.named, right.named) {
		r.parallelIn[s] = r.parallelSentences
	}
}

// joinParallel joins each step to the one before it, if one sentence calls all the slices of both parallel.
func (r *resolver) joinParallel(steps [][]*slice) (joined [][]*slice) {
	before := 0
	for _, step := range steps {
		sentence := r.parallelIn[step[0]]
		if slices.ContainsFunc(step, func(s *slice) bool { return r.parallelIn[s] != sentence }) {
			sentence = 0
		}
		if sentence == 0 || sentence != before {
			joined = append(joined, nil)
		}
		joined[len(joined)-1], before = append(joined[len(joined)-1], step...), sentence
	}
	return joined
}

var lanesInParallel = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(track|lane|stream|workstream|team|agent)s (?:(?:can|may|all|are|be|run|go|work|proceed|in) )+(?:parallel|independent|concurrent)`)
})

// readParallelLanes remembers the word for the groups that a file says are side by side: "The tracks run in parallel".
func (r *resolver) readParallelLanes(source *sourceFile) {
	for _, section := range source.Outside {
		for _, l := range section.Text {
			if m := lanesInParallel().FindStringSubmatch(l.Text); m != nil && saysSideBySide(l.Text) {
				r.parallelLanes[strings.ToLower(m[1])] = true
			}
		}
	}
}
