package rule

import (
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/memo"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/reads"
)

// A subject is what one task checks: a file, a block or a section. With none of them, it is the program.
type subject struct {
	file    *model.File
	block   *model.Block
	section *model.Section
	// whole is set for the task of the Whole hooks.
	whole bool
}

// An outcome is what a task has found, and what it has read. It never changes, so runs can share it.
type outcome struct {
	findings []*ast.Diagnostic
	reads    reads.Set
}

// A task is all the hooks that run on one subject.
type task struct {
	subject
	*outcome // nil if the task is not tracked and has found nothing
}

// A run is some rules on one program.
type run struct {
	program *model.Program
	hooks   *hooks
	// tracksReads is whether tasks record what they read, so that another run can reuse their outcomes.
	tracksReads bool

	// tasks are in a fixed order, which decides whose message is kept where several find one mistake.
	tasks []task
	// taskOfFile is the position of each file's task. Those of its blocks follow it.
	taskOfFile       map[*model.File]int
	firstSectionTask int
	tasksByTopic     func() map[reads.Topic][]int32
	// pending are the positions of the tasks that have to be executed.
	pending []int
	// findings are those of all tasks, once they have been executed.
	findings []*ast.Diagnostic

	// changes is what differs from the run that this one reuses, or nil. A level does not have it.
	changes *reads.Changes

	// base is the run on the program below a level. levelChanges is nil if the level shares no task with it.
	base         *run
	levelChanges *reads.Changes
	// replaced are the tasks of base that this run executes again.
	replaced []task

	facts memo.Map[AnyFact, *factResult]
	// keptFacts are those of earlier runs that still hold.
	keptFacts map[AnyFact]*factResult

	faultOnce sync.Once
	fault     error
}

// newPass returns a pass with room for a number of facts.
func (r *run) newPass(facts int) *Pass {
	p := &Pass{View: r.program.NewView(), run: r, facts: make([]usedFact, facts), task: 1}
	if r.tracksReads {
		p.Reads = &reads.Set{}
	}
	return p
}

// execute runs some of the pending tasks, on one goroutine.
func (r *run) execute(positions []int) {
	p := r.newPass(r.hooks.needs)
	p.visitor = p.newVisitor()
	for _, i := range positions {
		t := &r.tasks[i]
		p.callHooks(t.subject)
		if r.tracksReads {
			t.outcome = &outcome{p.findings, p.Reads.Take()}
		} else if p.findings != nil {
			t.outcome = &outcome{findings: p.findings}
		}
		p.findings = nil
		p.task++
	}
}

// findingsOf returns the findings of some tasks, in order.
func findingsOf(tasks []task) (all []*ast.Diagnostic) {
	for _, t := range tasks {
		if t.outcome != nil {
			all = append(all, t.findings...)
		}
	}
	return all
}
