package resolver

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// maxLoadSteps bounds the commands of all the % lines of one load.
const maxLoadSteps = 5 * command.MaxSteps

// A File is one request to load a file: the entry, an include, or a later load.
type File struct {
	Name   string      // as it was asked for
	Source *ast.Source // nil if it was not loaded
	// Includer is the file that asked for this one, and At the line with which it did.
	Includer *File
	At       ast.Place
	Section  string   // the section that keys above its first header go to
	Skipped  bool     // its condition did not hold
	Searched []string // the folders in which it was looked for

	compiled    *file
	conditional bool
	nameID      id
}

// A loader is the state of one load, with all that it includes.
type loader struct {
	reader
	current   *File
	step      *step
	depth     int
	requests  int
	endless   int
	firstStep int
	stopped   bool
	loaded    map[string]bool
}

// loading runs load as one write, in a new loader unless one is at work.
func (c *Cursor) loading(load func(*Cursor) error) error {
	if c.loader != nil {
		return load(c)
	}
	return c.write(&change{do: func(c *Cursor) error {
		known := [...]*trie[*file]{c.own.setting.compiled, c.compiled}
		c.loader = &loader{reader: reader{config: c.config, compiled: known}, firstStep: c.commands().Steps, loaded: map[string]bool{}}
		c.own.version = c.config.versions.Add(1) // nothing is remembered under this one
		top := c.top
		defer func() {
			c.loader.finished.Store(true)
			c.loader.workers.Wait()
			c.loader, c.top = nil, top
		}()
		c.top = Section{} // as when orx starts: a key above the first header has no section
		if err := load(c); err != nil {
			return err
		}
		s := c.own.editSetting()
		s.loads, s.stack = append(s.loads, load), slices.Clone(c.commands().Stack)
		return nil
	}})
}

func (c *Cursor) loadEntry(name string) error {
	return c.loading(func(c *Cursor) error {
		f, err := c.loader.read(name, true)
		if err == nil {
			c.apply(f, c.request(path.Base(name)))
		}
		return err
	})
}

// Load loads a file on top of the config, as a level, a mod or a save is.
// It looks for the file where it would for an include. All of the file shows at once.
// If the file is gone at a reload, its last contents stay.
func (c *Cursor) Load(name string) error {
	var last atomic.Pointer[file]
	return c.loading(func(c *Cursor) error {
		request := c.request(filepath.ToSlash(name))
		err := c.include(request, nil)
		if f := last.Load(); f != nil && errors.Is(err, fs.ErrNotExist) {
			c.report(ast.Diagnostic{Severity: ast.Warning, Rule: RuleMissingInclude, Message: ast.Quote(name) + " is gone, so its last contents stay"})
			c.apply(f, request)
			return nil
		} else if err == nil {
			last.Store(request.compiled)
		}
		return err
	})
}

// LoadBytes is [Cursor.Load] for a file that is in memory.
func (c *Cursor) LoadBytes(name string, data []byte) error {
	return bytesLoader(name, slices.Clone(data))(c)
}

func bytesLoader(name string, data []byte) func(*Cursor) error {
	load := func(c *Cursor) error {
		f, err := c.loader.compile(name, slices.Clone(data)) // decrypting changes the bytes
		if err == nil {
			c.apply(f, c.request(name))
		}
		return err
	}
	return func(c *Cursor) error { return c.loading(load) }
}

func (c *Cursor) request(name string) *File {
	l := c.loader
	request := &File{Name: name, Includer: l.current, At: l.step.place(), Section: c.top.name}
	request.conditional = l.step != nil && (l.step.kind == ast.Command || l.step.flags&ast.Conditional != 0)
	return request
}

func (c *Cursor) record(request *File) {
	s := c.own.editSetting()
	if s.files = append(s.files, request); request.compiled != nil {
		s.requests = s.requests.set(request.compiled.serial, request)
	}
}

// include finds a file and applies it. It uses fetched, if that is not nil, in place of searching.
func (c *Cursor) include(request *File, fetched *fetch) error {
	l := c.loader
	request.Searched = c.searchDirs()
	s := c.own.editSetting()
	if l.requests++; l.requests > MaxFiles {
		return fmt.Errorf("%w: a config may load %d files, counting a file each time that it is included", ErrLimit, MaxFiles)
	}
	if where := s.located.at(c.config.keys.id(request.Name)); where != "" && (fetched == nil || fetched.where != where) {
		fetched = &fetch{where: where}
		fetched.file, fetched.err = l.read(where, false)
	} else if fetched == nil {
		fetched = &fetch{}
		fetched.file, fetched.where, fetched.err = l.search(request.Searched, request.Name)
	}
	if errors.Is(fetched.err, fs.ErrNotExist) {
		return &fs.PathError{Op: "load", Path: request.Name, Err: fs.ErrNotExist}
	} else if fetched.err != nil {
		return fetched.err
	}
	s.located = s.located.set(request.origin(c.config), fetched.where)
	if cycle := l.cycle(request, fetched.file.source.Name); cycle != nil {
		return fmt.Errorf("%w of includes: %s", ErrCycle, describeCycle(cycle))
	} else if l.depth >= MaxIncludeDepth {
		return fmt.Errorf("%w: includes may be %d deep", ErrLimit, MaxIncludeDepth)
	}
	c.apply(fetched.file, request)
	return nil
}

// cycle returns the files that lead from name back to it, unless a condition on the way may yet end that.
func (l *loader) cycle(request *File, name string) (names []string) {
	for ; request.Includer != nil; request = request.Includer {
		if request.conditional && l.depth < MaxIncludeDepth {
			return nil
		}
		if names = append(names, request.Includer.Source.Name); request.Includer.Source.Name == name {
			slices.Reverse(names)
			return names
		}
	}
	return nil
}

// apply carries out the steps of a file, and then goes back to the section that was current.
func (c *Cursor) apply(f *file, request *File) {
	l := c.loader
	if !l.loaded[f.source.Name] {
		c.report(f.diagnostics...)
		s := c.own.editSetting()
		l.loaded[f.source.Name], s.compiled = true, s.compiled.set(c.config.keys.intern(f.source.Name), f)
	}
	f = c.copyFor(request, f)
	request.Source, request.compiled = f.source, f
	c.record(request)

	top, outerFile, outerStep := c.top, l.current, l.step
	l.current = request
	l.depth++
	var includes pendingIncludes
	for i := 0; i < len(f.steps) && !l.stopped; i++ {
		s := &f.steps[i]
		switch l.step = s; s.kind {
		case ast.Header:
			c.applyHeader(s)
		case ast.Include:
			c.applyInclude(f.steps[i:], &includes)
		case ast.Command:
			c.applyCommand(s)
		}
		if len(s.entries) > 0 {
			c.applyEntries(s)
		}
	}
	l.depth--
	c.top, l.current, l.step = top, outerFile, outerStep
}

// copyFor returns a file that only one include leads to, as an entry must tell which did. A later load by the same way shares it.
func (c *Cursor) copyFor(request *File, f *file) *file {
	s := c.own.editSetting()
	if earlier := s.requestOf(f); earlier == nil || earlier.way() == request.way() {
		return f
	}
	name := c.config.keys.intern(fmt.Sprint(request.way(), f.source.Name))
	own := s.compiled.at(name)
	if own == nil || own.source != f.source {
		own = c.config.compile(f.source)
		s.compiled = s.compiled.set(name, own)
	}
	return own
}

// way identifies the line that asked for a file.
func (f *File) way() [2]int {
	if f.Includer == nil {
		return [2]int{}
	}
	return [2]int{int(f.Includer.compiled.serial), f.At.Start}
}

func (c *Cursor) report(diagnostics ...ast.Diagnostic) {
	s := c.own.editSetting()
	s.diagnostics = append(s.diagnostics, diagnostics...)
}

func (c *Cursor) applyHeader(s *step) {
	header := s.name().Of(s.file.text)
	if s.flags&ast.Clears != 0 {
		name, _, _ := strings.Cut(header, "@")
		c.clearSection(c.config.sections.id(name))
	}
	opened := c.open(header)
	if section := c.own.edit(opened); section.opened == nil {
		section.opened = s
	}
	c.top = Section{cursor: c, name: c.config.sections.text(opened), id: opened}
}

func (c *Cursor) applyEntries(s *step) {
	if c.top.id == 0 {
		for e := range s.all() {
			c.report(ast.Diagnostic{Place: e.place(), Severity: ast.Error, Rule: RuleNoSection, Message: fmt.Sprintf(
				"%s stands above the first header, where orx crashes; put a [Section] above it", ast.Quote(c.config.keys.text(e.key)))})
		}
		return
	}
	if !c.own.section(c.top.id).exists() {
		c.report(ast.Diagnostic{Place: s.entries[0].place(), Severity: ast.Error, Rule: RuleNoSection, Message: fmt.Sprintf(
			"the current section, %s, has been deleted or renamed, and orx crashes here or misplaces the key; repeat the header above it", ast.Quote(c.top.name))})
	}
	if section := c.create(c.top.id); s.regular && len(section.entries) == 0 {
		section.table = s.table
		return
	}
	for _, e := range s.entries {
		if !e.from.appended {
			c.assign(c.top.id, &e)
		} else if err := c.extend(c.top.id, &e); err != nil {
			c.report(err.Diagnostic())
		}
	}
}

func (c *Cursor) applyCommand(s *step) {
	if result := c.runWhileLoading(s.name().Of(s.file.text)); result.Err != nil && !c.loader.stopped {
		c.report(commandDiagnostic(s.place(), result.Err))
	}
}

func (c *Cursor) runWhileLoading(line string) command.Result {
	result := c.commands().Run(line)
	if c.commands().Steps-c.loader.firstStep > maxLoadSteps {
		c.stopLoading(fmt.Errorf("%w: the commands of one load may take %d steps", ErrLimit, maxLoadSteps))
	}
	return result
}

func (c *Cursor) stopLoading(err error) {
	c.loader.stopped = true
	c.report(ast.Diagnostic{Place: c.loader.step.place(), Severity: ast.Error, Rule: RuleLimit, Message: err.Error() + "; loading stops here"})
}
