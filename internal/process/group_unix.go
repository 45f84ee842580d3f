//go:build unix

package process

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
)

// group is a process group, with a watchdog that ends it if gavel dies first.
type group struct {
	id       int
	watchdog *exec.Cmd
	lifeline io.WriteCloser
}

// startGroup starts cmd as the leader of a new session. That also takes the terminal away, so a password prompt
// fails at once, where a background group would be stopped until its time-out.
func startGroup(cmd *exec.Cmd) (*group, error) {
	g := &group{}
	g.watch()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		g.release()
		return nil, err
	}
	g.id = cmd.Process.Pid
	if g.watchdog != nil {
		_, _ = fmt.Fprintln(g.lifeline, g.id) // it fails only if the watchdog has been killed
	}
	return g, nil
}

// watch starts a shell that reads the id of a group, and kills that group when its input closes, which the kernel does
// however gavel dies. It starts before the group, which is then unwatched only until one write. Linux's parent-death
// signal would reach only the leader. A machine with no shell goes without.
func (g *group) watch() {
	watchdog := exec.Command("/bin/sh", "-c", `read -r id || exit; read -r end; kill -s KILL -- "-$id"`)
	watchdog.Env = []string{}
	watchdog.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if lifeline, err := watchdog.StdinPipe(); err == nil && watchdog.Start() == nil {
		g.watchdog, g.lifeline = watchdog, lifeline
	}
}

func (g *group) release() {
	if g.watchdog != nil {
		g.lifeline.Close()
		_ = g.watchdog.Wait() // it fails, having no group left to kill
	}
}

func (g *group) interrupt() { g.signal(syscall.SIGTERM) }

func (g *group) end() {
	g.signal(syscall.SIGKILL)
	g.release()
}

func (g *group) signal(s syscall.Signal) {
	_ = syscall.Kill(-g.id, s) // it fails when the group is already empty
}

// signalOf describes the signal that ended a process, or is "" when it exited.
func signalOf(state *os.ProcessState) string {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return status.Signal().String()
	}
	return ""
}
