package rule

import (
	"fmt"
	"runtime/debug"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/memo"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/reads"
	"github.com/cfgtool/cfgtool/lint/model/script"
)

// hooks has some rules, by the hooks that they have.
type hooks struct {
	program, whole, file, block, section, key, link, call []*Rule
	tracked                                               bool
}

func hooksOf(rules []*Rule, tracked bool) *hooks {
	h := &hooks{tracked: tracked}
	for _, r := range rules {
		add := func(list *[]*Rule, has bool) {
			if has && r.Tracked == tracked {
				*list = append(*list, r)
			}
		}
		add(&h.program, r.Program != nil)
		add(&h.whole, r.Whole != nil)
		add(&h.file, r.File != nil)
		add(&h.block, r.Block != nil)
		add(&h.section, r.Section != nil)
		add(&h.key, r.Key != nil)
		add(&h.link, r.Link != nil)
		add(&h.call, r.Call != nil)
	}
	return h
}

func (h *hooks) visits() bool { return h.link != nil || h.call != nil }

func (h *hooks) isEmpty() bool {
	return len(h.program)+len(h.whole)+len(h.file)+len(h.block)+len(h.section)+len(h.key)+len(h.link)+len(h.call) == 0
}

// A subject is what one task looks at: a file, a block or a section. With none of them, it is the program.
type subject struct {
	file    *model.File
	block   *model.Block
	section *model.Section
	// whole is for the hooks that look at all sections together.
	whole bool
}

// An outcome is what a task has found, and what it has asked about. It never changes.
type outcome struct {
	findings []*ast.Diagnostic
	reads    reads.Set
}

// A task is all the hooks that run on one subject.
type task struct {
	subject
	*outcome // nil if it is not tracked and has found nothing
}

// A run is some rules on one program.
type run struct {
	program *model.Program
	hooks   *hooks
	// tracks is whether tasks note what they ask about.
	tracks bool
	// tasks are in a fixed order, which decides whose message is kept where several find one mistake.
	tasks []task
	due   []int             // the tasks that are to be run
	found []*ast.Diagnostic // by all of them, once they have run

	// base is the run on the program below a level. changes is nil if the level shares no task with it.
	base    *run
	changes *reads.Changes
	// edits is what has changed in a whole program since the run that this one builds on, or nil.
	edits *reads.Changes
	// replaced are the tasks of base that this run has done again.
	replaced []task

	firstOf      map[*model.File]int // the task of each file, which those of its blocks follow
	firstSection int
	byTopic      func() map[reads.Topic][]int32

	facts        memo.Map[AnyFact, *factResult]
	carriedFacts map[AnyFact]*reads.Set // of facts that earlier runs worked out, and that still hold

	faultOnce sync.Once
	fault     error
}

func (r *run) newPass() *Pass {
	p := &Pass{View: r.program.NewView(), run: r, facts: map[AnyFact]*factResult{}}
	if r.tracks {
		p.Reads = &reads.Set{}
	}
	return p
}

// execute runs some of the tasks that are due.
func (r *run) execute(due []int) {
	p := r.newPass()
	p.visit = p.visitor()
	for _, i := range due {
		t := &r.tasks[i]
		p.look(t.subject)
		if r.tracks {
			t.outcome = &outcome{p.findings, p.Reads.Take()}
		} else if p.findings != nil {
			t.outcome = &outcome{findings: p.findings}
		}
		p.findings = nil
	}
}

func (p *Pass) visitor() (visit model.Visitor) {
	h := p.run.hooks
	if h.link != nil {
		visit.Link = func(link *model.Link) {
			for _, p.rule = range h.link {
				p.rule.Link(p, link)
			}
		}
	}
	if h.call != nil {
		visit.Call = func(call *script.Call) {
			for _, p.rule = range h.call {
				p.rule.Call(p, call)
			}
		}
	}
	return visit
}

// look runs the hooks on one subject. If one panics, the other subjects are still looked at.
func (p *Pass) look(at subject) {
	defer p.noteFault()
	h := p.run.hooks
	switch {
	case at.file != nil:
		for _, p.rule = range h.file {
			p.rule.File(p, at.file)
		}
	case at.block != nil:
		for _, p.rule = range h.block {
			p.rule.Block(p, at.block)
		}
		if h.visits() {
			p.VisitSyntax(at.block, p.visit)
		}
	case at.section != nil:
		p.Focus(at.section)
		for _, p.rule = range h.section {
			p.rule.Section(p, at.section)
		}
		for use := range p.OwnUses(at.section) {
			p.lookAtUse(use)
		}
	case at.whole:
		for _, p.rule = range h.whole {
			p.rule.Whole(p)
		}
	default:
		for _, p.rule = range h.program {
			p.rule.Program(p)
		}
	}
}

func (p *Pass) lookAtUse(use *model.Use) {
	h := p.run.hooks
	for _, p.rule = range h.key {
		p.rule.Key(p, use)
	}
	if h.visits() {
		p.VisitUse(use, p.visit)
	}
}

// A Fault is a panic in a rule.
type Fault struct {
	Rule  string
	Value string
	Stack []byte
}

func (f *Fault) Error() string { return fmt.Sprintf("the rule %s failed: %s", f.Rule, f.Value) }

func (p *Pass) noteFault() {
	value := recover()
	if value == nil {
		return
	}
	fault := &Fault{Value: fmt.Sprint(value), Stack: debug.Stack()}
	if p.rule != nil {
		fault.Rule = p.rule.Name
	}
	p.Reads.AddAnything()
	p.run.faultOnce.Do(func() { p.run.fault = fault })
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
