package review

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

// unloadedFileCauses returns a cause for each changed config file that no game on either side is seen to load, unless
// one of the known causes is in it. Nothing shows what such a file does, so its change must not go unreported.
func unloadedFileCauses(before, after *side, known []*Cause) (causes []*Cause) {
	hasCause := map[*ast.Source]bool{}
	for _, cause := range known {
		if cause.Place.Source != nil {
			hasCause[cause.Place.Source] = true
		}
	}
	isLoaded := before.loadedFiles()
	maps.Copy(isLoaded, after.loadedFiles())
	oldFiles, newFiles := before.configFiles(), after.configFiles()
	allFiles := maps.Clone(oldFiles)
	maps.Copy(allFiles, newFiles)

	for _, name := range slices.Sorted(maps.Keys(allFiles)) {
		oldFile, newFile := oldFiles[name], newFiles[name]
		if isLoaded[name] || hasCause[oldFile] || hasCause[newFile] || haveSameStatements(oldFile, newFile) {
			continue
		}
		cause := &Cause{Edit: FileChanged, Place: ast.Place{Source: cmp.Or(newFile, oldFile)}, Revision: after.Revision}
		switch {
		case oldFile == nil:
			cause.Edit = FileAdded
		case newFile == nil:
			cause.Edit = FileRemoved
			cause.Revision = before.Revision
		}
		causes = append(causes, cause)
	}
	return causes
}

// configFiles returns the side's config files by their relative paths. A file that cannot be read is nil.
func (s *side) configFiles() map[string]*ast.Source {
	sources := map[string]*ast.Source{}
	if s.Project == nil {
		return sources
	}
	for _, file := range s.Project.ConfigFiles() {
		sources[s.relative(file)] = s.Project.Source(file)
	}
	return sources
}

// loadedFiles returns the relative paths of the files that the side's games load.
func (s *side) loadedFiles() map[string]bool {
	loaded := map[string]bool{}
	for _, g := range s.games {
		for _, f := range g.Files {
			if !g.ProgramFor(f.Name).Unloaded {
				loaded[s.relative(s.Project.Abs(f.Name))] = true
			}
		}
	}
	return loaded
}

// haveSameStatements reports whether two files differ only in comments, line ends and the blanks around values.
func haveSameStatements(a, b *ast.Source) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Text == b.Text || slices.Equal(statementsOf(a), statementsOf(b))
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
