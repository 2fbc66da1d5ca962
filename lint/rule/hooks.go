package rule

import (
	"fmt"
	"runtime/debug"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/script"
)

// A hook is a rule in a list of hooks.
type hook struct {
	*Rule
	// firstNeed is the position of the rule's first fact in Pass.facts.
	firstNeed int
}

// hooks has either the tracked rules or the others, by the hooks that they have.
type hooks struct {
	program, whole, file, block, section, key, link, call []*hook

	tracked bool
	needs   int // of all the rules together
}

func hooksOf(rules []*Rule, tracked bool) *hooks {
	all := &hooks{tracked: tracked}
	for _, r := range rules {
		if r.Tracked == tracked {
			all.add(r)
		}
	}
	return all
}

func (all *hooks) add(r *Rule) {
	h := &hook{Rule: r, firstNeed: all.needs}
	all.needs += len(r.Needs)
	addIf := func(has bool, list *[]*hook) {
		if has {
			*list = append(*list, h)
		}
	}
	addIf(r.Program != nil, &all.program)
	addIf(r.Whole != nil, &all.whole)
	addIf(r.File != nil, &all.file)
	addIf(r.Block != nil, &all.block)
	addIf(r.Section != nil, &all.section)
	addIf(r.Key != nil, &all.key)
	addIf(r.Link != nil, &all.link)
	addIf(r.Call != nil, &all.call)
}

func (all *hooks) isEmpty() bool {
	return all.program == nil && all.whole == nil && all.file == nil && all.block == nil &&
		all.section == nil && all.key == nil && !all.needLinker()
}

func (all *hooks) needLinker() bool { return all.link != nil || all.call != nil }

// newVisitor returns a visitor that calls the Link and Call hooks.
func (p *Pass) newVisitor() (visitor model.Visitor) {
	all := p.run.hooks
	if all.link != nil {
		visitor.Link = func(link *model.Link) {
			for _, p.hook = range all.link {
				p.hook.Link(p, link)
			}
		}
	}
	if all.call != nil {
		visitor.Call = func(call *script.Call) {
			for _, p.hook = range all.call {
				p.hook.Call(p, call)
			}
		}
	}
	return visitor
}

// callHooks runs the hooks on one subject. If one panics, only this task is lost.
func (p *Pass) callHooks(on subject) {
	defer p.recordPanic()
	all := p.run.hooks
	switch {
	case on.file != nil:
		for _, p.hook = range all.file {
			p.hook.File(p, on.file)
		}
	case on.block != nil:
		p.callBlockHooks(on.block)
	case on.section != nil:
		p.callSectionHooks(on.section)
	case on.whole:
		for _, p.hook = range all.whole {
			p.hook.Whole(p)
		}
	default:
		for _, p.hook = range all.program {
			p.hook.Program(p)
		}
	}
}

func (p *Pass) callBlockHooks(b *model.Block) {
	all := p.run.hooks
	for _, p.hook = range all.block {
		p.hook.Block(p, b)
	}
	if all.needLinker() {
		p.VisitSyntax(b, p.visitor)
	}
}

func (p *Pass) callSectionHooks(s *model.Section) {
	all := p.run.hooks
	p.Focus(s)
	for _, p.hook = range all.section {
		p.hook.Section(p, s)
	}
	for use := range p.OwnUses(s) {
		for _, p.hook = range all.key {
			p.hook.Key(p, use)
		}
		if all.needLinker() {
			p.VisitUse(use, p.visitor)
		}
	}
}

// A Fault is a panic in a rule.
type Fault struct {
	Rule  string
	Value string
	Stack []byte
}

func (f *Fault) Error() string { return fmt.Sprintf("the rule %s failed: %s", f.Rule, f.Value) }

// recordPanic keeps the run's first panic. It must be deferred.
func (p *Pass) recordPanic() {
	value := recover()
	if value == nil {
		return
	}
	fault := &Fault{Value: fmt.Sprint(value), Stack: debug.Stack()}
	if p.hook != nil {
		fault.Rule = p.hook.Name
	}
	p.Reads.AddAnything() // what the task would have read is not known
	p.run.faultOnce.Do(func() { p.run.fault = fault })
}
