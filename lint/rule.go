package lint

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Rule finds one kind of mistake. It has any of four hooks, which run on
// several goroutines at once and so keep nothing between calls.
type Rule struct {
	// Name is what findings, settings and ignore comments call it.
	Name     string
	Severity ast.Severity
	// Summary says in one line what it finds.
	Summary string
	// Unanimous keeps a finding only if it holds in every way that its file is loaded.
	Unanimous bool

	// Program runs once for each way in which the config is put together.
	Program func(*Pass)
	// File runs for each file, as it is written.
	File func(*Pass, *File)
	// Section runs for each section.
	Section func(*Pass, *Section)
	// Key runs for the keys that the schema says the engine reads from a section, with
	// their values. It skips a key that an heir reads just as its parent does.
	Key func(*Pass, *Use)
}

// A File is one parsed file of a program.
type File struct {
	*ast.File
	first     string            // the section that keys above its first header go to
	keys      []writtenKey      // those that the rules of keys look at, once one has
	spellings map[[2]string]int // how often each section has each of those, in lower case
}

// NewFile returns a parsed file whose keys above its first header go to a given section.
func NewFile(parsed *ast.File, first string) *File { return &File{File: parsed, first: first} }

// At returns a place in the file.
func (f *File) At(span ast.Span) ast.Place { return ast.Place{Source: f.Source, Span: span} }

// Entries yields each entry, and the name of the section that it is in.
func (f *File) Entries() iter.Seq2[string, *ast.Node] {
	return func(yield func(string, *ast.Node) bool) {
		section := f.first
		for i := range f.Nodes {
			if n := &f.Nodes[i]; n.Kind == ast.Header {
				section = n.SectionName(f.Text).Of(f.Text)
			} else if n.Kind == ast.Entry && !yield(section, n) {
				return
			}
		}
	}
}

// A Pass is what a hook has to work with: the program, a cursor on a throwaway copy of its config, and a way to report.
type Pass struct {
	*Program
	Cursor *resolver.Cursor

	rule     *Rule
	findings []*ast.Diagnostic
	mentions []Mention
	reported map[mistake]bool
	types    map[keyOfKinds]*KeyType
	cycles   int
	runaways resolver.Runaways
}

// NewPass returns a pass for looking at a program outside any rule.
func (p *Program) NewPass() *Pass {
	return &Pass{Program: p, Cursor: p.Config.Snapshot(), reported: map[mistake]bool{}, types: map[keyOfKinds]*KeyType{}}
}

// Reportf records a finding of the running rule, and returns it so that the rule can add notes or a fix.
// Findings of one rule at one place count as one.
func (p *Pass) Reportf(at ast.Place, format string, args ...any) *ast.Diagnostic {
	d := &ast.Diagnostic{Place: at, Rule: p.rule.Name, Severity: p.rule.Severity}
	if m := mistakeOf(d); at.Source != nil && !p.reported[m] {
		d.Message, p.reported[m] = fmt.Sprintf(format, args...), true
		p.findings = append(p.findings, d)
	}
	return d
}

func replace(at ast.Place, text string) []ast.Edit { return []ast.Edit{{Span: at.Span, Text: text}} }

// offer gives a finding the text for its place: as a fix if that is certain, and otherwise for an editor to propose.
func offer(d *ast.Diagnostic, right string, certain bool) {
	if certain {
		d.Fix = replace(d.Place, right)
	} else {
		d.Guess = replace(d.Place, right)
	}
}

// advise adds the nearest name to a finding whose place is the wrong name. Letter case and blanks alone make a certain fix.
func advise(d *ast.Diagnostic, wrong string, nearest suggest.Match) {
	// orx would drop the blanks at the ends of a name again.
	if d.Message += nearest.Advice(); nearest.Name != "" && d.Text() == wrong && nearest.Name == strings.TrimSpace(nearest.Name) {
		offer(d, nearest.Name, nearest.Edits == 0)
	}
}

// doubt keeps a match from making a certain fix, if there is cause.
func doubt(nearest suggest.Match, cause bool) suggest.Match {
	if cause {
		nearest.Edits = max(nearest.Edits, 1)
	}
	return nearest
}

func note(d *ast.Diagnostic, at ast.Place, message string) {
	if at.Source != nil && at != d.Place {
		d.Notes = append(d.Notes, ast.Note{Place: at, Message: message})
	}
}

// A task is small enough to share the work, and large enough to reuse what its pass has looked up.
const (
	filesPerTask    = 16
	sectionsPerTask = 500
)

// applyRules returns the passes that have run, by program, in an order that does not depend on timing.
func applyRules(programs []*Program, rules []*Rule) []*Pass {
	var passes []*Pass
	var tasks []func(*Pass)
	for _, program := range programs {
		if program.Refusal() != nil {
			continue
		}
		tasks = append(tasks, func(p *Pass) { p.checkProgram(rules) })
		for files := range slices.Chunk(program.files, filesPerTask) {
			tasks = append(tasks, func(p *Pass) { p.checkFiles(files, rules) })
		}
		for sections := range slices.Chunk(program.Sections, sectionsPerTask) {
			tasks = append(tasks, func(p *Pass) { p.checkSections(sections, rules) })
		}
		for len(passes) < len(tasks) {
			passes = append(passes, program.NewPass())
		}
	}
	parallel.For(len(tasks), func(i int) { tasks[i](passes[i]) })
	return passes
}

func having(rules []*Rule, has func(*Rule) bool) []*Rule {
	return slices.DeleteFunc(slices.Clone(rules), func(r *Rule) bool { return !has(r) })
}

func (p *Pass) checkProgram(rules []*Rule) {
	for _, p.rule = range having(rules, func(r *Rule) bool { return r.Program != nil }) {
		p.rule.Program(p)
	}
}

func (p *Pass) checkFiles(files []*resolver.File, rules []*Rule) {
	rules = having(rules, func(r *Rule) bool { return r.File != nil })
	file := &File{File: &ast.File{}}
	for _, f := range files {
		file.Source, file.Nodes, file.first, file.keys, file.spellings = f.Source, file.Nodes[:0], f.Section, file.keys[:0], nil
		file.Nodes = slices.Grow(file.Nodes, 1+strings.Count(f.Source.Text, "\n"))
		for scanner := ast.NewScanner(f.Source); scanner.Scan(); {
			file.Nodes = append(file.Nodes, scanner.Node)
		}
		for _, p.rule = range rules {
			p.rule.File(p, file)
		}
	}
}

func (p *Pass) checkSections(sections []*Section, rules []*Rule) {
	ofSections, ofKeys := having(rules, func(r *Rule) bool { return r.Section != nil }), having(rules, func(r *Rule) bool { return r.Key != nil })
	for _, s := range sections {
		for _, p.rule = range ofSections {
			p.rule.Section(p, s)
		}
		for use := range p.uses(s) {
			for _, p.rule = range ofKeys {
				p.rule.Key(p, use)
			}
		}
	}
}

// kindNames lists kinds for a message.
func (p *Pass) kindNames(kinds schema.Kinds) (text string) {
	for kind := range p.Schema.Each(kinds) {
		if text != "" {
			text += " or "
		}
		text += kind.Name
	}
	return cmp.Or(text, "section")
}
