package loader

import (
	"runtime"
	"sync/atomic"
)

// A readAhead reads the files that one file includes, on every core, before the loader gets to them.
type readAhead struct {
	reader  *reader
	folders []location
	tasks   []task
	next    atomic.Int64 // the first task that nobody has taken
}

type task struct {
	name  string
	done  chan struct{}
	found readResult
}

func (r *reader) readAhead(folders []location, names []string) *readAhead {
	a := &readAhead{reader: r, folders: folders, tasks: make([]task, len(names))}
	for i, name := range names {
		a.tasks[i] = task{name: name, done: make(chan struct{})}
	}
	workers := min(runtime.GOMAXPROCS(0), len(names)) - 1 // the loader's own goroutine works too
	for range workers {
		r.workers.Go(func() {
			for a.work() {
			}
		})
	}
	return a
}

// work does the next task that nobody has taken, and reports whether there was one.
func (a *readAhead) work() (more bool) {
	i := int(a.next.Add(1)) - 1
	if i >= len(a.tasks) || a.reader.finished.Load() {
		return false
	}
	t := &a.tasks[i]
	t.found = a.reader.search(a.folders, t.name)
	close(t.done)
	return true
}

// wait returns what task i found, and does later ones while another goroutine is busy with it.
func (a *readAhead) wait(i int) *readResult {
	for t := &a.tasks[i]; ; {
		select {
		case <-t.done:
			return &t.found
		default:
			if !a.work() {
				<-t.done
			}
		}
	}
}
