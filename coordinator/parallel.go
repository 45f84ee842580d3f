package coordinator

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// inParallel calls work for each docket. Dockets share nothing that is written, so the result is that of a loop.
func inParallel(dockets []*docket, work func(*docket)) {
	const batch = 16 // enough work to be worth another processor
	var next atomic.Int64
	worker := func() {
		for from := int(next.Add(batch)) - batch; from < len(dockets); from = int(next.Add(batch)) - batch {
			for _, d := range dockets[from:min(from+batch, len(dockets))] {
				work(d)
			}
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0)-1, len(dockets)/batch) {
		others.Go(worker)
	}
	worker()
	others.Wait()
}
