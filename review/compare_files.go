package review

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

// unplacedFiles returns a cause for each config file that differs, that no game on either side is seen to load, and
// that none of the known causes lies in. What such a file does is a guess, so it is never passed over in silence.
func unplacedFiles(old, fresh *side, known []*Cause) (causes []*Cause) {
	placed, withCauses := map[string]bool{}, map[*ast.Source]bool{}
	for _, cause := range known {
		withCauses[cause.Place.Source] = true
	}
	was, now := old.configFiles(placed), fresh.configFiles(placed)
	all := maps.Clone(was)
	maps.Copy(all, now)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		cause := &Cause{Edit: FileChanged, Place: ast.Place{Source: all[name]}, Revision: fresh.Revision}
		switch {
		case placed[name] || all[name] == nil || sayTheSame(was[name], now[name]):
			continue
		case was[name] != nil && withCauses[was[name]] || now[name] != nil && withCauses[now[name]]:
			continue
		case was[name] == nil:
			cause.Edit = FileAdded
		case now[name] == nil:
			cause.Edit, cause.Revision = FileRemoved, old.Revision
		}
		causes = append(causes, cause)
	}
	return causes
}

// configFiles returns the side's config files by their relative paths, and notes which of them a game loads.
func (s *side) configFiles(loaded map[string]bool) map[string]*ast.Source {
	sources := map[string]*ast.Source{}
	if s.Project == nil {
		return sources
	}
	for _, file := range s.Project.ConfigFiles() {
		sources[s.relative(file)] = s.Project.Source(file)
	}
	for _, g := range s.games {
		for _, f := range g.Files {
			if !g.ProgramFor(f.Name).Unloaded {
				loaded[s.relative(s.Project.Abs(f.Name))] = true
			}
		}
	}
	return sources
}

// sayTheSame reports whether two files differ only in comments, line ends and the blanks around values.
func sayTheSame(a, b *ast.Source) bool {
	return a != nil && b != nil && (a.Text == b.Text || slices.Equal(statementsOf(a), statementsOf(b)))
}

type statement struct {
	kind        ast.Kind
	flags       ast.Flags
	name, value string
}

func statementsOf(src *ast.Source) (all []statement) {
	for scanner := ast.NewScanner(src); scanner.Scan(); {
		if n := &scanner.Node; n.Kind != ast.Blank && n.Kind != ast.Comment {
			value := strings.ReplaceAll(n.Value.Of(src.Text), "\r\n", "\n")
			all = append(all, statement{n.Kind, n.Flags, n.Name.Of(src.Text), value})
		}
	}
	return all
}
