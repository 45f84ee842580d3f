package review

import "github.com/gavel/gavel/coordinator"

// recordIgnoredImports notes the code that the checks may have run on, and that is no part of the change.
func (s *Session) recordIgnoredImports() (err error) {
	if s.Record.Checks != nil {
		s.Record.IgnoredImports, err = s.IgnoredImports(s.Record.Change)
	}
	return err
}

// recordFilesOutside notes the ignored files and the submodules' files that analyzers cite, since a replay has no disk to look at.
func (s *Session) recordFilesOutside() error {
	in, err := s.Record.Input()
	if err == nil {
		s.Record.FilesOutside = coordinator.FindFilesOutside(in, s.OutsideTest(in.Change))
	}
	return err
}
