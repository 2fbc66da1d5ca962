package objects

import (
	"sync"
	"sync/atomic"
)

// loops counts the loops in progress, and has the changes that wait for their end.
// Loops may run on several goroutines.
type loops struct {
	locking    atomic.Int32 // loops over rows, attempts and hooks, during which rows must stay where they are
	nonLocking atomic.Int32 // loops over items, and passes, which allow any change

	waiting   atomic.Bool // postponed is not empty
	mutex     sync.Mutex
	postponed []func()
}

// during runs a loop that is counted in one of the counters, and then what it has put off.
func (l *loops) during(counter *atomic.Int32, loop func()) {
	func() {
		counter.Add(1)
		defer counter.Add(-1)
		loop()
	}()
	l.runPostponed()
}

func (l *loops) runPostponed() {
	if l.waiting.Load() && l.locking.Load() == 0 && l.nonLocking.Load() == 0 {
		l.drain()
	}
}

func (l *loops) drain() {
	l.nonLocking.Add(1) // What a change puts off in turn must come after those that already wait.
	defer l.nonLocking.Add(-1)
	for len(l.postponed) > 0 {
		change := l.postponed[0]
		l.postponed[0] = nil
		l.postponed = l.postponed[1:]
		change()
	}
	l.waiting.Store(false)
}

// Later puts off a change until the outermost loop over a [Query], pass, hook or [World.Parallel] has ended.
// Changes run in the order in which they were put off. With nothing in progress, it runs at once.
func (w *World) Later(change func()) {
	l := &w.loops
	l.mutex.Lock()
	l.postponed = append(l.postponed, change)
	l.waiting.Store(true)
	l.mutex.Unlock()
	l.runPostponed()
}

// Parallel runs each system on a goroutine of its own, and returns when all have, and what they put off has run.
// They may use queries, [Property.Read], [Property.Get], the methods of an item that only read, and [World.Later].
//
// Goroutines that the game starts itself may do the same, except for Later, for as long as nothing changes the world.
func (w *World) Parallel(systems ...func()) {
	w.loops.during(&w.loops.locking, func() {
		var running sync.WaitGroup
		for _, system := range systems {
			running.Go(system)
		}
		running.Wait()
	})
}
