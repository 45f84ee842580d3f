package git

import "syscall"

// ownGroup keeps a process from the console's Ctrl-C, after which gavel still needs git to record the run.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
