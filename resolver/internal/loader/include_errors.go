package loader

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
)

func (l *Loader) reportInclude(request *Request, err error) {
	name := ast.Quote(request.Name)
	switch {
	case errors.Is(err, problem.ErrLimit):
		l.stop(err)
	case errors.Is(err, problem.ErrCycle):
		l.Report(problem.Errorf(request.At, problem.RuleIncludeCycle,
			"%v; orx overflows its stack, so remove one of them", err))
	case errors.Is(err, fs.ErrNotExist):
		l.result.Files = append(l.result.Files, request)
		l.Report(problem.Warningf(request.At, problem.RuleMissingInclude,
			"there is no file %s in %s, and orx goes on without it%s",
			name, listFolders(request.Searched), missingFileCause(request.Name)))
	default:
		l.result.Files = append(l.result.Files, request)
		l.Report(problem.Errorf(request.At, problem.RuleMissingInclude, "cannot read %s: %v", name, err))
	}
}

func listFolders(dirs []string) string {
	if len(dirs) == 0 {
		return "any folder"
	}
	var quoted []string
	for _, dir := range dirs {
		if name := `"` + path.Clean(dir) + `"`; !slices.Contains(quoted, name) {
			quoted = append(quoted, name)
		}
	}
	return strings.Join(quoted, " or ")
}

func missingFileCause(name string) string {
	switch {
	case strings.Contains(name, `\`):
		return `; a \ separates folders on Windows only, so write /`
	case name != strings.TrimSpace(name):
		return "; the blanks around the name are part of it"
	}
	return ""
}

// withRequestedName makes the error for an absent file name what was asked for, and not the last path that was tried.
func withRequestedName(err error, name string) error {
	if errors.Is(err, fs.ErrNotExist) {
		return &fs.PathError{Op: "load", Path: name, Err: fs.ErrNotExist}
	}
	return err
}
