package project

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/project/internal/games"
	"github.com/cfgtool/cfgtool/lint/project/internal/listing"
	"github.com/cfgtool/cfgtool/lint/project/internal/outline"
)

const configExtension = ".ini"

func hasConfigExtension(file string) bool { return strings.EqualFold(path.Ext(file), configExtension) }

// mayBeConfig reports whether a file is scanned even if no other includes it.
func (p *Project) mayBeConfig(file string) bool {
	return hasConfigExtension(file) && path.Base(file) != SettingsFile && !slices.Contains(p.Settings.schemas, file)
}

// findConfigs outlines each file that may be config, and groups them into games.
func (p *Project) findConfigs(ctx context.Context) error {
	names := slices.AppendSeq(slices.Clone(p.Settings.Entries), maps.Keys(p.askedFiles))
	for _, name := range p.listing.Files {
		if p.mayBeConfig(name) {
			names = append(names, name)
		}
	}
	for name := range p.unsaved {
		if pathname.Contains(p.Root, name) && p.mayBeConfig(name) {
			names = append(names, name)
		}
	}
	folders := p.foldersOf(names)
	p.loadFiles = p.givenLoads(folders)
	names = append(names, p.loadFiles...)
	if p.options.WithIgnored {
		names = append(names, p.ignoredLoads(folders)...)
	}
	slices.Sort(names)
	p.configs = make(map[string]*games.File, len(names))
	if _, err := p.describeAll(ctx, slices.Compact(names)); err != nil {
		return err
	}
	return p.groupGames()
}

// describeAll scans files into p.configs, and then the files with other extensions that they include.
// It reports whether anything has changed that the grouping into games depends on.
func (p *Project) describeAll(ctx context.Context, names []string) (changed bool, err error) {
	for len(names) > 0 {
		files := make([]*games.File, len(names))
		errs := make([]error, len(names))
		parallel.For(len(names), func(i int) {
			if ctx.Err() == nil {
				files[i], errs[i] = p.describe(names[i])
			}
		})
		if err := cmp.Or(ctx.Err(), cmp.Or(errs...)); err != nil {
			return false, err
		}
		for _, file := range files {
			old := p.configs[file.Path]
			changed = changed || old == nil || old.Vendored != file.Vendored || !old.Outline.Equal(file.Outline)
			p.configs[file.Path] = file
		}
		names = p.unknownIncludes(files)
	}
	return changed, ctx.Err()
}

// unknownIncludes returns the included files that their extensions have kept from being scanned so far.
func (p *Project) unknownIncludes(files []*games.File) (names []string) {
	for _, file := range files {
		for _, name := range slices.Concat(file.Includes, file.Conditional) {
			if p.configs[name] == nil && !hasConfigExtension(name) && p.listing.Has(name) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// describe reads and outlines one file, and resolves the names of files in it.
func (p *Project) describe(name string) (*games.File, error) {
	file := &games.File{Path: name, Outline: &outline.Outline{}, Vendored: p.isVendored(name)}
	isAsked := p.askedFiles[name] && !listing.IsAppleDouble(name)
	file.Requested = isAsked || slices.Contains(p.Settings.Entries, name)
	isConfigByItself := file.Requested || p.mayBeConfig(name) || slices.Contains(p.loadFiles, name)
	file.Excluded = p.Excludes(name) || !isConfigByItself
	source, err := p.read(name)
	if err != nil && file.Excluded {
		return file, nil
	}
	if err != nil {
		return nil, err
	}
	file.Outline = p.scanner.Scan(source)
	file.Includes = p.likelyFiles(file.Outline.Includes, name)
	file.Conditional = p.likelyFiles(file.Outline.Conditional, name)
	file.CommentedOut = p.likelyFiles(file.Outline.CommentedOut, name)
	file.Named = p.likelyFiles(file.Outline.Named, name)
	file.Order, file.Formatted = p.loadOrder(name)
	return file, nil
}

func (p *Project) likelyFiles(names []string, from string) []string {
	files := make([]string, len(names))
	for i, name := range names {
		files[i] = p.likelyFile(name, from)
	}
	return files
}

// isVendored reports whether a file lies in a library, or in a submodule, that the user is not working on.
func (p *Project) isVendored(file string) bool {
	library := games.LibraryOf(p.Root, file, p.listing.Has)
	if library == "" && p.inCheckout {
		library = p.listing.NestedCheckout(file)
	}
	if library == "" || p.unsaved[file] != nil {
		return false
	}
	inLibrary := func(name string) bool { return pathname.Contains(library, name) }
	for asked := range p.askedFiles {
		if inLibrary(asked) {
			return false
		}
	}
	return !slices.ContainsFunc(p.askedDirs, inLibrary) && !slices.ContainsFunc(p.Settings.Entries, inLibrary)
}

// Sections returns the sections that the headers of a config file open, in order. The caller must not change them.
func (p *Project) Sections(file string) []string {
	if config := p.configs[file]; config != nil {
		return config.Outline.Sections
	}
	return nil
}

// ConfigFiles returns the files that are asked for and may be orx config, sorted, whether or not a game has them.
func (p *Project) ConfigFiles() (files []string) {
	inGame := map[string]bool{}
	for _, g := range p.Games {
		for _, name := range g.Files {
			inGame[name] = true
		}
	}
	for name, config := range p.configs {
		mayBeOrx := !config.Excluded && !config.Outline.Foreign && !outline.IsTemplate(name)
		if (inGame[name] || mayBeOrx) && p.Asked(name) {
			files = append(files, name)
		}
	}
	slices.Sort(files)
	return files
}
