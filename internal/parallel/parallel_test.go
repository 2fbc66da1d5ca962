package parallel

import (
	"runtime"
	"slices"
	"sync"
	"testing"
)

func TestEachTaskRunsOnce(t *testing.T) {
	runs := make([]int, 1000)
	For(len(runs), func(i int) { runs[i]++ })
	if slices.Min(runs) != 1 || slices.Max(runs) != 1 {
		t.Errorf("tasks ran between %d and %d times", slices.Min(runs), slices.Max(runs))
	}
}

func TestAPanicOnAnyGoroutineReachesTheCaller(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	defer func() {
		if fault, _ := recover().(*Panic); fault == nil || fault.Value != "broken" {
			t.Errorf("recovered %v", fault)
		}
	}()
	var both sync.WaitGroup // so that one of the two is not on the caller's goroutine
	both.Add(2)
	For(2, func(int) {
		both.Done()
		both.Wait()
		For(1, func(int) { panic("broken") })
	})
}
