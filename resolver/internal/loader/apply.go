package loader

import (
	"fmt"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/internal/check"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// apply carries out the steps of a file, and then goes back to the section that was current.
func (l *Loader) apply(found readResult, request *Request) {
	f := found.file
	if l.result.applied[f] == nil {
		l.Report(f.Diagnostics...)
	} else { // each include needs its own entries, so that an entry can tell which include led to it
		f = entry.Compile(l.store.Names, f.Source)
	}
	request.Source = f.Source
	request.file = f
	request.at = found.at
	request.nameID = l.store.Names.Keys.Intern(request.Name)
	l.result.applied[f] = request
	l.result.Files = append(l.result.Files, request)

	outer := l.position
	l.request = request
	l.depth++
	l.applySteps(f)
	l.position = outer
}

func (l *Loader) applySteps(f *entry.File) {
	var includes pendingIncludes
	for i := 0; i < len(f.Steps) && !l.stopped; i++ {
		l.step = &f.Steps[i]
		switch l.step.Kind {
		case ast.Header:
			l.applyHeader()
		case ast.Include:
			l.applyInclude(f.Steps[i:], &includes)
		case ast.Command:
			l.applyCommand()
		}
		if !l.step.IsEmpty() {
			l.applyEntries()
		}
	}
}

// Cause returns the line that is being carried out.
func (l *Loader) Cause() store.Cause {
	if l.step == nil {
		return store.Cause{}
	}
	return store.Cause{Step: l.step, File: l.request.nameID}
}

// Report adds to the load's diagnostics.
func (l *Loader) Report(diagnostics ...ast.Diagnostic) {
	l.result.Diagnostics = append(l.result.Diagnostics, diagnostics...)
}

func (l *Loader) applyHeader() {
	header := l.step.Name()
	if l.step.Flags&ast.Clears != 0 {
		name, _, _ := strings.Cut(header, "@")
		l.Clear(l.store.Names.Sections.Find(name))
	}
	l.section = l.store.Open(header, l.Cause())
	if s := l.store.Edit(l.section); s.Header == nil {
		s.Header = l.step
	}
}

// Clear carries out a ![Section], and remembers what it removed.
func (l *Loader) Clear(id names.ID) {
	l.result.AppendsOrClears = true
	if s := l.store.Section(id); !s.IsEmpty() {
		l.result.addCleared(id, Cleared{s.Table, l.step})
	}
	l.store.Clear(id)
}

func (l *Loader) applyEntries() {
	step := l.step
	by := l.Cause()
	if l.section == 0 {
		for e := range step.All() {
			l.Report(problem.Errorf(e.Place(), problem.RuleNoSection,
				"%s stands above the first header, where orx crashes; put a [Section] above it",
				ast.Quote(l.store.Names.Keys.Text(e.Key))))
		}
		return
	}
	s := l.store.Section(l.section)
	if !s.Exists() {
		l.Report(problem.Errorf(step.Written()[0].Place(), problem.RuleNoSection,
			"the current section, %s, has been deleted or renamed, and orx crashes here or misplaces the key; "+
				"repeat the header above it", ast.Quote(l.store.Names.Sections.Text(l.section))))
	}
	if step.Adoptable && s.IsEmpty() {
		l.store.Create(l.section, by).Table = step.Table
		return
	}
	for _, e := range step.Written() {
		if !e.Appends() {
			l.store.Assign(l.section, &e, by)
		} else if err := l.Extend(l.section, e); err != nil {
			l.Report(ast.Diagnose(err))
		}
	}
}

// Extend carries out a +=, and reports what would make orx crash or miscount.
func (l *Loader) Extend(in names.ID, e entry.Entry) error {
	l.result.AppendsOrClears = true
	base, err := l.store.Extend(in, e, l.Cause())
	switch {
	case err != nil:
		return err
	case base == nil:
		l.checkParentCycle(in)
	case base.Count() <= entry.MaxItems && l.store.Section(in).Find(e.Key).Count() > entry.MaxItems:
		l.Report(problem.Errorf(e.Place(), ast.RuleTooLong,
			"this makes a list of more than %d items, which orx miscounts; split it over two keys", entry.MaxItems))
	}
	return nil
}

// checkParentCycle reports a cycle of parents that loading runs into.
// A check after the load would miss one that a later line undoes.
func (l *Loader) checkParentCycle(id names.ID) {
	if l.cycleReports < check.MaxCycleReports && l.store.Lookup(id, 0) == entry.Endless {
		l.cycleReports++
		l.Report(ast.Diagnose(check.CycleError(l.store, id, 0)))
	}
}

func (l *Loader) applyCommand() {
	if result := l.run(l.step.Name()); result.Err != nil && !l.stopped {
		l.Report(problem.OfCommand(l.step.Place(), result.Err))
	}
}

func (l *Loader) run(line string) command.Result {
	result, current, steps := l.host.Run(line, l.section)
	l.section = current
	l.result.RanCommands = true
	if steps > maxSteps {
		l.stop(fmt.Errorf("%w: the commands of one load may take %d steps", problem.ErrLimit, maxSteps))
	}
	return result
}

func (l *Loader) stop(err error) {
	l.stopped = true
	l.Report(problem.Errorf(l.step.Place(), problem.RuleLimit, "%v; loading stops here", err))
}
