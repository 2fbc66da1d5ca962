// Package loader applies one file, with all that it includes, to a store, in the order in which orx does.
//
// Files are read and compiled on every core, ahead of the loader, and then applied one step at a time.
// The loader runs no command itself: a [Host] does, and such a command may call back to load another file.
//
// The [Result] of a load keeps what each path held. With it the same layer can be applied again, either
// from memory, as when a layer below it is unloaded, or from the files, compiling only those that changed.
package loader

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/internal/check"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// The limits of one load, with all that it includes. A file counts each time that it is included.
const (
	MaxBytes        = 250 << 20
	MaxLines        = 5_000_000
	MaxFiles        = 50_000
	MaxIncludeDepth = 100

	// maxSteps bounds the commands of all the % lines.
	maxSteps = 5 * command.MaxSteps
)

// Options are the same for every load of one config.
type Options struct {
	Files  *Volume
	Home   string // the entry file's folder
	Key    string // of encrypted files
	System [][2]string
	// Condition overrules each conditional include, unless it is nil.
	Condition func(at ast.Place, holds bool) bool
}

// A Source says what a layer is loaded from.
type Source struct {
	Name string
	// IsEntry is set for the first layer. Its name is a path, and orx's start-up surrounds it.
	IsEntry bool
	// Text stands for the file, unless it is nil.
	Text *ast.Source
	// Volume holds the file, and is searched first for its includes. If it is nil, the file is looked for as an include.
	Volume *Volume
}

// A Job is one load of a layer.
type Job struct {
	Source
	// Earlier is an earlier load, whose compiled files are used again where the text is the same. It may be nil.
	Earlier *Result
	// Repeats is set if Earlier is a load of this very layer, whose contents stay if its file is gone.
	Repeats bool
	// FromMemory takes what Earlier read for what the files hold now.
	FromMemory bool
}

// A Host runs the commands of a load, on the store that is being loaded.
type Host interface {
	// Run runs a line in a section. It returns the section that is current after it, and the steps of all lines so far.
	Run(line string, section names.ID) (result command.Result, current names.ID, steps int)
	// System returns what a name means as a condition.
	System(name string) string
	// Text reads a key as one text.
	Text(section, key string) string
	// Texts reads each item of a key.
	Texts(section, key string) []string
}

// A Loader is the state of one load.
type Loader struct {
	store   *store.Store
	options *Options
	job     Job
	host    Host
	reader  *reader
	result  *Result

	request *Request    // of the file that is being applied
	step    *entry.Step // that is being carried out
	section names.ID    // the current one

	depth, requests, cycleReports int
	stopped                       bool
}

// New returns a loader that will edit st.
func New(st *store.Store, options *Options, job Job, host Host) *Loader {
	return &Loader{
		store: st, options: options, job: job, host: host,
		reader: newReader(st.Names, options.Key, job),
		result: &Result{applied: map[*entry.File]*Request{}},
	}
}

// Load carries out the job. An error means that the layer's own file could not be read; the result
// then only tells which paths were tried. Mistakes in the files are the result's diagnostics.
func (l *Loader) Load() (*Result, error) {
	defer func() { l.result.reads = l.reader.finish() }()
	request := l.newRequest(l.job.Name)
	if l.job.IsEntry {
		l.describeSystem()
	}
	found := l.findLayer(request)
	if errors.Is(found.err, fs.ErrNotExist) && l.job.Repeats && !l.job.IsEntry {
		l.Report(problem.Warningf(ast.Place{}, problem.RuleMissingInclude,
			"%s is gone, so its last contents stay", ast.Quote(l.job.Name)))
		l.reader.useMemory() // or a mod whose folder is gone would include the base game's files
		found = fetch{file: l.job.Earlier.Files[0].file, at: l.job.Earlier.Files[0].at}
	}
	if found.err != nil {
		return l.result, found.err
	}
	l.apply(found, request)
	if l.job.IsEntry {
		l.finishStartUp()
	}
	return l.result, nil
}

func (l *Loader) findLayer(request *Request) fetch {
	switch job := l.job; {
	case job.Text != nil:
		return l.reader.compile(job.Text)
	case job.IsEntry:
		request.Name = path.Base(job.Name) // its folder is the one that is searched
		return l.reader.read(location{l.options.Files, job.Name}, anyKind)
	case job.Volume != nil:
		found := l.reader.read(location{job.Volume, job.Name}, regularOnly)
		found.err = nameMissing(found.err, job.Name)
		return found
	}
	return l.find(request, nil)
}

// apply carries out the steps of a file, and then goes back to the section that was current.
func (l *Loader) apply(found fetch, request *Request) {
	f := found.file
	if l.result.applied[f] == nil {
		l.Report(f.Diagnostics...)
	} else { // an entry must tell which include led to it
		f = entry.Compile(l.store.Names, f.Source)
	}
	request.Source, request.file, request.at = f.Source, f, found.at
	request.nameID = l.store.Names.Keys.Intern(request.Name)
	l.result.applied[f] = request
	l.result.Files = append(l.result.Files, request)

	outerSection, outerRequest, outerStep := l.section, l.request, l.step
	l.request = request
	l.depth++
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
	l.depth--
	l.section, l.request, l.step = outerSection, outerRequest, outerStep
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
	if s := l.store.Edit(l.section); s.Opened == nil {
		s.Opened = l.step
	}
}

// Clear carries out a ![Section], and remembers what it removed.
func (l *Loader) Clear(id names.ID) {
	l.result.AppendsOrClears = true
	if s := l.store.Section(id); !s.IsEmpty() {
		l.result.addWipe(id, Wipe{s.Table, l.step})
	}
	l.store.Clear(id)
}

func (l *Loader) applyEntries() {
	step, by := l.step, l.Cause()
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
	if step.Regular && s.IsEmpty() {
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

// Extend carries out a +=, and reports what orx would stumble over on the way.
func (l *Loader) Extend(in names.ID, e entry.Entry) error {
	l.result.AppendsOrClears = true
	base, err := l.store.Extend(in, e, l.Cause())
	switch {
	case err != nil:
		return err
	case base == nil:
		l.reportEndless(in)
	case base.Count() <= entry.MaxItems && l.store.Section(in).Find(e.Key).Count() > entry.MaxItems:
		l.Report(problem.Errorf(e.Place(), ast.RuleTooLong,
			"this makes a list of more than %d items, which orx miscounts; split it over two keys", entry.MaxItems))
	}
	return nil
}

// reportEndless reports a cycle of parents that loading runs into, as a later line may undo it before anything sees it.
func (l *Loader) reportEndless(id names.ID) {
	if l.cycleReports < check.MaxCycleReports && l.store.Lookup(id, 0) == entry.Endless {
		l.cycleReports++
		l.Report(ast.Diagnose(check.Endless(l.store, id, 0)))
	}
}

func (l *Loader) applyCommand() {
	if result := l.run(l.step.Name()); result.Err != nil && !l.stopped {
		l.Report(problem.OfCommand(l.step.Place(), result.Err))
	}
}

func (l *Loader) run(line string) command.Result {
	result, current, steps := l.host.Run(line, l.section)
	l.section, l.result.RanCommands = current, true
	if steps > maxSteps {
		l.stop(fmt.Errorf("%w: the commands of one load may take %d steps", problem.ErrLimit, maxSteps))
	}
	return result
}

func (l *Loader) stop(err error) {
	l.stopped = true
	l.Report(problem.Errorf(l.step.Place(), problem.RuleLimit, "%v; loading stops here", err))
}
