//go:build unix

package git

import "syscall"

// ownGroup keeps a process from the terminal's Ctrl-C, after which gavel still needs git to record the run.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
