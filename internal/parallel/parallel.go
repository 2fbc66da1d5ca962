// Package parallel spreads numbered tasks over the processors.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// A Panic is one that happened in a task. It keeps the stack of the goroutine that ran the task.
type Panic struct {
	Value any
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("%v\n\n%s", p.Value, p.Stack) }

// For runs task for each number below count, and waits for them all. If one panics, no more are started,
// and For panics with a [*Panic] on the caller's goroutine, where it can be recovered from.
func For(count int, task func(i int)) {
	var next atomic.Int64
	var first atomic.Pointer[Panic]
	work := func() {
		defer func() {
			value := recover()
			if value == nil {
				return
			}
			fault, nested := value.(*Panic)
			if !nested {
				fault = &Panic{Value: value, Stack: debug.Stack()}
			}
			first.CompareAndSwap(nil, fault)
			next.Store(int64(count))
		}()
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			task(i)
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	if fault := first.Load(); fault != nil {
		panic(fault)
	}
}
