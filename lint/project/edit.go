package project

import (
	"context"
	"maps"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/pathname"
)

// Edit returns a snapshot in which files have new, unsaved contents. It scans only those files, and does not list
// the folders again. The settings, the schema and the code stay as they were, even if their files are edited.
func (p *Project) Edit(ctx context.Context, unsaved map[string][]byte) (*Project, error) {
	edited := *p
	edited.unsaved = maps.Clone(p.unsaved)
	edited.configs = maps.Clone(p.configs)
	var knownFiles []string
	hasNewFile := false
	for name, data := range unsaved {
		file := p.Abs(name)
		source := p.decode(file, slices.Clone(data))
		if p.configs[file] != nil {
			knownFiles = append(knownFiles, file)
			source = reuseIfSame(p.Source(file), source)
		} else if pathname.Contains(p.Root, file) && p.mayBeConfig(file) {
			hasNewFile = true
		}
		edited.unsaved[file] = source
	}
	if hasNewFile { // any other file may name it, so all are scanned again
		return &edited, edited.findConfigs(ctx)
	}
	changed, err := edited.describeAll(ctx, knownFiles)
	if err != nil {
		return nil, err
	}
	if changed {
		return &edited, edited.groupGames()
	}
	return &edited, nil
}

// reuseIfSame returns the old source if the new one equals it, since later stages compare sources by their address.
func reuseIfSame(old, source *ast.Source) *ast.Source {
	if old != nil && old.Text == source.Text && old.Encoding == source.Encoding && old.Key == source.Key {
		return old
	}
	return source
}

// WithCodeRenamed returns a snapshot whose code has new names in place of old ones, as it will once the user has
// followed a rename in the config. It is p itself if the code has none of them. The names keep their places.
func (p *Project) WithCodeRenamed(names map[string]string) *Project {
	oldNames := slices.Collect(maps.Keys(names))
	if !slices.ContainsFunc(oldNames, p.Code.Mentions) {
		return p
	}
	code := *p.Code
	code.places = maps.Clone(code.places)
	code.literals = slices.Clone(code.literals)
	for old, name := range names {
		if p.Code.Mentions(old) { // the old name stays too, since a string may have it in another sense
			code.places[name] = slices.Concat(p.Code.places[name], p.Code.places[old])
		}
	}
	for i, literal := range code.literals {
		if name, isRenamed := names[literal.Text]; isRenamed {
			code.literals[i].Text = name
		}
	}
	renamed := *p
	renamed.Code = &code
	return &renamed
}
