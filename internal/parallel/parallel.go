// Package parallel spreads numbered tasks over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For runs task for each number below count, and waits for them all.
func For(count int, task func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			task(i)
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
}
