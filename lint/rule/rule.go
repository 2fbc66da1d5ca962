// Package rule says what a lint rule is, and runs rules on a model. The built-in rules use nothing else.
//
// A [Rule] has hooks, each of which gets a [Pass] and one thing to check. The pass reads the program through a
// [model.View], and collects findings. What many hooks need is computed once, as a [Fact].
//
// [Apply] makes a run for each program, and splits it into tasks: one for each file, block and section. Tasks run in
// parallel. A task of the [Rule.Tracked] rules records what it reads, so that a level, another build or an edit
// repeats only the tasks that it can affect. The findings of all programs are then merged.
package rule

import (
	"fmt"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/script"
)

// A Rule finds one kind of mistake. Its hooks run on several goroutines at once, and so keep nothing between calls.
type Rule struct {
	// Name is what findings, settings and ignore comments call it.
	Name     string
	Severity ast.Severity
	// Summary says in one line what it finds.
	Summary string
	// Unanimous keeps a finding only if it holds in every way that its file is loaded.
	Unanimous bool
	// Needs are the facts that its hooks use.
	Needs []AnyFact
	// Tracked promises that the hooks read only their arguments, their facts and the methods of the pass, and not
	// Pass.Cursor, Pass.Game or Pass.Program. They are then not called again for what a level or an edit leaves alone.
	// The Program hook is exempt: it always runs, and in a level it needs to check only what the level adds.
	Tracked bool

	// Program runs once for each way in which the config is loaded.
	Program func(*Pass)
	// Whole does too, for what follows from many sections together. Unlike Program, it is tracked from edit to edit.
	Whole func(*Pass)
	// File runs for each file, and Block for each header with the lines below it, as they are written.
	File  func(*Pass, *model.File)
	Block func(*Pass, *model.Block)
	// Section runs for each section.
	Section func(*Pass, *model.Section)
	// Key runs for the keys that the engine reads from a section, with their
	// resolved values. It skips a key that an heir reads just as its parent does.
	Key func(*Pass, *model.Use)
	// Link and Call run for the links and the commands of those keys, and
	// for those of headers, includes, references and % commands.
	Link func(*Pass, *model.Link)
	Call func(*Pass, *script.Call)
}

// A Pass is what a hook has to work with: a view of the program, and a way to report.
type Pass struct {
	*model.View

	run     *run
	hook    *hook // the one that is running
	visitor model.Visitor
	// task numbers the tasks that the pass runs, from 1. findings are those of the present one.
	task     int
	findings []*ast.Diagnostic
	facts    []usedFact
	slowWork map[*Rule]int
}

// Rule returns the rule that is running.
func (p *Pass) Rule() *Rule { return p.hook.Rule }

// Reportf records a finding of the running rule, and returns it so that the rule can add notes or a fix.
// Findings of one rule at one place count as one, and one that has no place is dropped.
func (p *Pass) Reportf(at ast.Place, format string, args ...any) *ast.Diagnostic {
	return p.Report(ast.Diagnostic{Place: at, Severity: p.hook.Severity, Message: fmt.Sprintf(format, args...)})
}

// Report is Reportf for a finding that is already made.
func (p *Pass) Report(d ast.Diagnostic) *ast.Diagnostic {
	d.Rule = p.hook.Name
	if d.Source != nil {
		p.findings = append(p.findings, &d)
	}
	return &d
}

// AddSlowWork counts one piece of slow work of the running rule, such as tracing a cycle.
func (p *Pass) AddSlowWork() {
	if p.slowWork == nil {
		p.slowWork = map[*Rule]int{}
	}
	p.slowWork[p.hook.Rule]++
}

// SlowWork returns how often the rule has called AddSlowWork, in this share of the sections.
// A rule that gives up at some count checks even a config with very many mistakes quickly.
func (p *Pass) SlowWork() int {
	count := p.slowWork[p.hook.Rule]
	if count > 0 {
		p.Reads.AddAnything() // what is skipped now may have to be done after an edit
	}
	return count
}
