package loader

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
)

var errTooManyFiles = fmt.Errorf("%w: a config may load %d files, counting a file each time that it is included",
	problem.ErrLimit, MaxFiles)

func (l *Loader) newRequest(name string) *Request {
	return &Request{
		Name:        name,
		Includer:    l.request,
		At:          l.step.Place(),
		Section:     l.store.Names.Sections.Text(l.section),
		conditional: l.step != nil && !isPlainInclude(l.step),
	}
}

func isPlainInclude(s *entry.Step) bool { return s.Kind == ast.Include && s.Flags&ast.Conditional == 0 }

// Include loads a file for a command that runs in the given section. If text is not nil, it stands for the file.
// A failure is reported as well as returned.
func (l *Loader) Include(name string, text *ast.Source, section names.ID) error {
	outer := l.section
	defer func() { l.section = outer }()
	l.section = section
	request := l.newRequest(name)
	if text != nil {
		return l.include(request, l.reader.compile(text))
	}
	return l.include(request, l.find(request, nil))
}

// pendingIncludes follows the unconditional includes of one file as they are read ahead.
type pendingIncludes struct {
	ahead *readAhead
	taken int
}

// applyInclude carries out the first of steps, which are the rest of a file.
func (l *Loader) applyInclude(steps []entry.Step, pending *pendingIncludes) {
	request := l.newRequest(l.step.Name())
	var prefetched *readResult
	if !request.conditional {
		prefetched = l.takeReadAhead(steps, pending)
	} else if !l.conditionHolds() {
		request.Skipped = true
		request.Searched = l.store.Folders.Dirs
		l.result.Files = append(l.result.Files, request)
		return
	}
	_ = l.include(request, l.find(request, prefetched)) // include has reported the error
}

// takeReadAhead returns the file of the next unconditional include, or nil if the folders to search have changed.
func (l *Loader) takeReadAhead(steps []entry.Step, pending *pendingIncludes) *readResult {
	folders := l.searchFolders()
	if pending.ahead == nil {
		var included []string
		for i := range steps {
			if isPlainInclude(&steps[i]) && len(included) <= MaxFiles {
				included = append(included, steps[i].Name())
			}
		}
		pending.ahead = l.reader.readAhead(folders, included)
	}
	pending.taken++
	if !slices.Equal(folders, pending.ahead.folders) {
		return nil
	}
	return pending.ahead.wait(pending.taken - 1)
}

// conditionHolds runs a condition as a command, or else takes it for the name of something in [System].
func (l *Loader) conditionHolds() bool {
	condition := l.step.Condition()
	result := l.run(condition.Text())
	if !result.Ran {
		result.Value = command.TextValue(l.host.System(condition.Text()))
	} else if result.Err != nil {
		l.Report(problem.OfCommand(condition, result.Err))
	}
	holds := true
	switch result.Type {
	case command.Bool:
		holds = result.Bool
	case command.Text:
		holds = result.Text != "" && command.Lower(result.Text) != "false"
	}
	if l.options.Condition != nil {
		return l.options.Condition(condition, holds)
	}
	return holds
}

// find looks for the file of a request. Prefetched is what reading ahead has found for it, or nil.
func (l *Loader) find(request *Request, prefetched *readResult) readResult {
	folders := l.searchFolders()
	request.Searched = l.searchFolderNames()
	l.requests++
	if l.requests > MaxFiles {
		return readResult{err: errTooManyFiles}
	}
	name := l.store.Names.Keys.Intern(request.Name)
	located := location{l.options.Files, l.store.Folders.Located.Get(name)}
	var found readResult
	switch {
	case prefetched != nil && (located.path == "" || prefetched.at == located):
		found = *prefetched
	case located.path == "":
		found = l.reader.search(folders, request.Name)
	default:
		found = l.reader.search(l.ownFolders(), request.Name)
		if errors.Is(found.err, fs.ErrNotExist) {
			found = l.reader.read(located, regularOnly)
		}
	}
	// Where a layer's own volume has a file is not remembered, so that it does not leak into other layers.
	if found.err == nil && found.at.volume == l.options.Files && found.at != located {
		remembered := &l.store.EditEnvironment().Folders.Located
		*remembered = remembered.Put(name, found.at.path)
	}
	found.err = withRequestedName(found.err, request.Name)
	return found
}

// include applies what was found for a request, or reports and returns why it cannot.
func (l *Loader) include(request *Request, found readResult) error {
	err := found.err
	if err == nil {
		err = l.refuseRecursion(request, found)
	}
	if err != nil {
		l.reportInclude(request, err)
		return err
	}
	l.apply(found, request)
	return nil
}

// refuseRecursion returns an error for a file that includes itself, directly or not.
// It allows that if a condition on the way may yet end the recursion.
func (l *Loader) refuseRecursion(request *Request, found readResult) error {
	var cycle []string
	for ; request.Includer != nil; request = request.Includer {
		if request.conditional && l.depth < MaxIncludeDepth {
			break
		}
		includer := request.Includer
		cycle = append(cycle, includer.Source.Name)
		otherVolume := includer.at.volume != nil && includer.at.volume != found.at.volume
		if includer.Source.Name == found.file.Source.Name && !otherVolume {
			slices.Reverse(cycle)
			return fmt.Errorf("%w of includes: %s", problem.ErrCycle, problem.DescribeCycle(cycle))
		}
	}
	if l.depth >= MaxIncludeDepth {
		return fmt.Errorf("%w: includes may be %d deep", problem.ErrLimit, MaxIncludeDepth)
	}
	return nil
}
