package cli

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// interruption ends at the first signal after catchSignals has been called.
var interruption, interrupt = context.WithCancel(context.Background())

// cleanUpGrace is how long gavel still has, after a second signal, to end its programs and remove its copies of the source.
const cleanUpGrace = 5 * time.Second

// catchSignals lets gavel clean up after a signal, where otherwise it would die at once. A second signal sets a limit
// to that. Catching them takes a twentieth of a small review, so that calls it only when it has something to lose.
var catchSignals = sync.OnceFunc(func() {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a closed pipe then fails the write, and does not kill
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	go func() {
		<-signals
		interrupt()
		<-signals
		time.Sleep(cleanUpGrace)
		os.Exit(cannotJudge)
	}()
})
