package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// delayCollections lets the heap grow to what a command needs before it is collected, where Go would start at 4 MiB.
// Most commands keep all that they read until they end, and a tenth of their time went on collections that freed little.
// Those that verify many runs keep little, and would be collected very often.
func delayCollections(args []string) {
	if os.Getenv("GOGC") != "" {
		return
	}
	const anyCommand, timesInput, most = 64 << 20, 7, 1 << 30
	heap := int64(anyCommand)
	for _, arg := range args {
		if info, err := os.Stat(arg); err == nil {
			heap = min(heap+timesInput*info.Size(), most)
		}
	}
	collectAt(heap, 0)
}

// collectAt has the heap collected when it reaches size or, as is usual, twice what is live if that is more.
func collectAt(size, live int64) {
	const goStartsAt, usual = 4 << 20, 100
	percent := max(100*(size-live)/max(live, goStartsAt), usual)
	debug.SetGCPercent(int(percent))
	runtime.AddCleanup(new([64]byte), func(percent int64) { // this runs after the next collection
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		collectAt(size, 100*int64(memory.NextGC)/(100+percent))
	}, percent)
}
