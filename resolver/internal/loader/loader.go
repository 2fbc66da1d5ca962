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
	"io/fs"
	"path"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/command"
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
	Files         *Volume
	EntryDir      string // the entry file's folder
	EncryptionKey string
	System        []SystemValue // in place of the host's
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
	// Volume holds the file, and is searched first for its includes.
	// If it is nil, the file is looked for as an include.
	Volume *Volume
}

// A Job is one load of a layer.
type Job struct {
	Source
	// Earlier is an earlier load, whose compiled files are used again where the text is the same. It may be nil.
	Earlier *Result
	// SameLayer is set if Earlier is a load of this very layer, whose contents stay if its file is gone.
	SameLayer bool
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

	position
	requests     int // for files, so far
	cycleReports int
	stopped      bool // a limit has been reached
}

// A position is how far a load has got. It is restored after each include.
type position struct {
	request *Request    // of the file that is being applied
	step    *entry.Step // that is being carried out
	section names.ID    // the current one
	depth   int         // of includes
}

// New returns a loader that will edit st.
func New(st *store.Store, options *Options, job Job, host Host) *Loader {
	return &Loader{
		store: st, options: options, job: job, host: host,
		reader: newReader(st.Names, options.EncryptionKey, job),
		result: &Result{applied: map[*entry.File]*Request{}},
	}
}

// Load carries out the job. An error means that the layer's own file could not be read; the result
// then only tells which paths were tried. Mistakes in the files are the result's diagnostics.
func (l *Loader) Load() (*Result, error) {
	defer func() { l.result.reads = l.reader.finish() }()
	request := l.newRequest(l.job.Name)
	if l.job.IsEntry {
		l.addSystemSection()
	}
	found := l.findLayer(request)
	if errors.Is(found.err, fs.ErrNotExist) && l.job.SameLayer && !l.job.IsEntry {
		l.Report(problem.Warningf(ast.Place{}, problem.RuleMissingInclude,
			"%s is gone, so its last contents stay", ast.Quote(l.job.Name)))
		l.reader.reuseEarlierReads() // or a mod whose folder is gone would include the base game's files
		earlier := l.job.Earlier.Files[0]
		found = readResult{file: earlier.file, at: earlier.at}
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

func (l *Loader) findLayer(request *Request) readResult {
	switch job := l.job; {
	case job.Text != nil:
		return l.reader.compile(job.Text)
	case job.IsEntry:
		request.Name = path.Base(job.Name) // its folder is the one that is searched
		return l.reader.read(location{l.options.Files, job.Name}, anyKind)
	case job.Volume != nil:
		found := l.reader.read(location{job.Volume, job.Name}, regularOnly)
		found.err = withRequestedName(found.err, job.Name)
		return found
	}
	return l.find(request, nil)
}
