package forge

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/posting"
	"github.com/gavel/gavel/internal/review"
)

// judging is a job whose change is open.
type judging struct {
	Job
	session    *review.Session
	change     change.Change
	baseBranch string
	roles      posting.Roles
	// rulings and override are those from the base and the command line.
	rulings  []coordinator.Ruling
	override *coordinator.Override
	// ruledOut holds the rulings that the models were told of.
	ruledOut []coordinator.Ruling
	// unsealed is the record before it was first judged, or nil until then.
	unsealed *record.Record
	round    *posting.Round
}

// follow gives the review the last round and the commands that a page has.
func (j *judging) follow(page *posting.Page, memory *posting.Memory) (*posting.Commands, error) {
	id, err := j.session.ChangeID()
	commands, r := page.Commands(memory, id, j.session.Config.CI, j.roles), &j.session.Record
	r.Rulings, r.Override = slices.Concat(j.rulings, commands.Rulings), cmp.Or(commands.Override, j.override)
	if r.Previous, r.LastRoundLost = memory.PreviousFor(id), ""; memory.Lost != nil {
		r.LastRoundLost = memory.Lost.Cause
	}
	return &commands, err
}

// unseal puts the record back as it was before it was judged. A sealed record no longer knows its secrets, so it
// could not mask them in a memory that is read later.
func (j *judging) unseal() {
	r := &j.session.Record
	if j.unsealed == nil {
		j.unsealed = new(*r)
	}
	*r = *j.unsealed
	unshare(reflect.ValueOf(r).Elem()) // sealing edits its texts in place
}

// unshare gives v its own copy of all that its exported fields lead to.
func unshare(v reflect.Value) {
	if !v.CanSet() || v.IsZero() {
		return
	}
	copyOf := func(value reflect.Value) reflect.Value {
		own := reflect.New(value.Type()).Elem()
		own.Set(value)
		unshare(own)
		return own
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(copyOf(v.Elem()).Addr())
	case reflect.Slice:
		v.Set(reflect.AppendSlice(v.Slice3(0, 0, 0), v))
		for i := range v.Len() {
			unshare(v.Index(i))
		}
	case reflect.Map:
		own := reflect.MakeMap(v.Type())
		for key, value := range v.Seq2() {
			own.SetMapIndex(key, copyOf(value))
		}
		v.Set(own)
	case reflect.Struct:
		for _, field := range v.Fields() {
			unshare(field)
		}
	default:
	}
}

// mask redacts, in place, the secrets that this review knows and an earlier one may not have.
// It does so by sealing the record with only those rulings.
func (j *judging) mask(remembered []*coordinator.Ruling) error {
	if len(remembered) == 0 {
		return nil
	}
	j.unseal()
	r := &j.session.Record
	r.Previous, r.Rulings = nil, nil
	for _, ruling := range remembered {
		r.Rulings = append(r.Rulings, *ruling)
	}
	if err := j.session.Seal(); err != nil {
		return err
	}
	for i, ruling := range remembered {
		*ruling = r.Rulings[i]
	}
	return nil
}

// judge decides on the page as it is after the reviewers have answered, which may be minutes after they were asked.
func (j *judging) judge(page *posting.Page, memory *posting.Memory) (*posting.Round, error) {
	s := j.session
	if err := j.mask(memory.Rulings()); err != nil {
		return nil, err
	}
	j.unseal()
	commands, err := j.follow(page, memory)
	if err != nil {
		return nil, err
	}
	d, err := s.Finish()
	if err == nil && posting.Restore(&s.Record.Facts, d) {
		d, err = s.Finish()
	}
	if err != nil {
		return nil, err
	}
	isModel := func(name string) bool { return s.Config.Reviewers[name].Kind != config.Analyzer }
	if override := s.Config.CI.BotOverride(page.Pull, d, isModel); override != nil {
		s.Record.Override = override
		if d, err = s.Finish(); err != nil {
			return nil, err
		}
	}
	in, err := s.Record.Input()
	if err != nil {
		return nil, err
	}
	j.round = &posting.Round{
		Record: &s.Record, Input: in, Decision: d, Next: coordinator.NextRound(in), Commands: commands, RuledOut: j.ruledOut,
		BaseBranch: j.baseBranch, Passes: d.ExitStatus(cmp.Or(j.FailOn, s.Config.FailOn)) == 0,
	}
	return j.round, nil
}
