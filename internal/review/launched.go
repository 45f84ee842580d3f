package review

import (
	"slices"
	"strings"
)

// Launched records that gavel itself ran a reviewer's command on the working tree. Of the command it keeps only
// the options that are set to 0, since the rest may hold a key.
func (s *Session) Launched(reviewer string, command []string) {
	isSeparator := func(c rune) bool { return strings.ContainsRune(" \t\r\n=\"'\\;", c) }
	args, zeroOptions := strings.FieldsFunc(strings.Join(command, " "), isSeparator), []string{}
	for i := 1; i < len(args); i++ {
		if name, isOption := strings.CutPrefix(args[i-1], "--"); isOption {
			zeroOptions = slices.DeleteFunc(zeroOptions, func(earlier string) bool { return earlier == name })
			if args[i] == "0" {
				zeroOptions = append(zeroOptions, name)
			}
		}
	}
	if s.Record.Launched == nil {
		s.Record.Launched = map[string][]string{}
	}
	s.Record.Launched[reviewer] = zeroOptions
}

// recordLoaded notes the changed files that the configured commands load, unless the policy lists its own trust paths.
func (s *Session) recordLoaded() (err error) {
	r := &s.Record
	if hasCommands := len(s.Config.Checks)+len(r.Launched)+len(r.Policy.Scripts) > 0; !hasCommands || r.Policy.TrustPaths != nil {
		return nil
	}
	var changed []string
	for _, f := range r.Change.Files {
		changed = append(changed, f.Source(), f.Path)
	}
	r.LoadedByCommands, err = s.Config.Loaded(s.Tip, s.Head, slices.Compact(changed))
	return err
}
