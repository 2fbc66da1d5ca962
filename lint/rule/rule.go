// Package rule says what a lint rule is, and runs rules on a model. The built-in rules use nothing else.
//
// A [Rule] has hooks, each of which gets a [Pass] and one thing to look at. The pass reads the
// program, through a [model.View], and takes findings. What many hooks need is worked out once, as a [Fact].
//
// [Apply] notes what each call of a [Rule.Tracked] rule asks about. For a level, and after an edit,
// it makes again only the calls whose answers may have changed.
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
	// Tracked promises that the hooks learn what they report from their arguments, their facts and the methods of
	// the pass, and not through Pass.Cursor, Pass.Game or Pass.Program. They are then not called again for what a
	// level or an edit leaves alone. The Program hook is exempt: it always runs, and in a level need look only at what that adds.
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

	run      *run
	rule     *Rule
	visit    model.Visitor
	findings []*ast.Diagnostic
	facts    map[AnyFact]*factResult
	counts   map[*Rule]int
}

// Rule returns the rule that is running.
func (p *Pass) Rule() *Rule { return p.rule }

// Reportf records a finding of the running rule, and returns it so that the rule can add notes or a fix.
// Findings of one rule at one place count as one, and one that has no place is dropped.
func (p *Pass) Reportf(at ast.Place, format string, args ...any) *ast.Diagnostic {
	return p.Report(ast.Diagnostic{Place: at, Severity: p.rule.Severity, Message: fmt.Sprintf(format, args...)})
}

// Report is Reportf for a finding that is already made.
func (p *Pass) Report(d ast.Diagnostic) *ast.Diagnostic {
	d.Rule = p.rule.Name
	if d.Source != nil {
		p.findings = append(p.findings, &d)
	}
	return &d
}

// Spend counts one piece of slow work of the running rule, such as tracing a cycle.
func (p *Pass) Spend() {
	if p.counts == nil {
		p.counts = map[*Rule]int{}
	}
	p.counts[p.rule]++
}

// Spent returns how often the rule has called Spend, among the last few hundred sections.
// A rule that gives up at some count checks even a config with very many mistakes quickly.
func (p *Pass) Spent() int {
	if len(p.counts) == 0 || p.counts[p.rule] == 0 {
		return 0
	}
	p.Reads.AddAnything() // what is skipped now may be due after an edit
	return p.counts[p.rule]
}
