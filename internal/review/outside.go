package review

import "github.com/gavel/gavel/coordinator"

// recordFilesOutside notes the ignored files and the submodules' files that analyzers cite, since a replay has no disk to look at.
func (s *Session) recordFilesOutside() error {
	in, err := s.Record.Input()
	if err == nil {
		s.Record.FilesOutside = coordinator.FindFilesOutside(in, s.OutsideTest(in.Change))
	}
	return err
}
