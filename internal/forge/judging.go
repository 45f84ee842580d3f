package forge

import (
	"cmp"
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
	round    *posting.Round
}

// readChange reads the change as a record keeps it, since blockers know their code with its secrets redacted.
func (j *judging) readChange() error {
	c, err := j.session.Change()
	if err != nil {
		return err
	}
	r := record.Record{Change: c}
	err = r.Seal(j.session.Head)
	j.change = r.Change
	return err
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

// judge decides on the page as it is after the reviewers have answered, which may be minutes after they were asked.
func (j *judging) judge(page *posting.Page, memory *posting.Memory) (*posting.Round, error) {
	s := j.session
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
