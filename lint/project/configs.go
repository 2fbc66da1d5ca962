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

// mayBeConfig reports whether a file is looked at even if no other includes it.
func (p *Project) mayBeConfig(file string) bool {
	hasExtension := strings.EqualFold(path.Ext(file), configExtension)
	return hasExtension && path.Base(file) != SettingsFile && !slices.Contains(p.Settings.schemas, file)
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
	if p.withIgnored {
		names = append(names, p.ignoredLoads(folders)...)
	}
	slices.Sort(names)
	p.configs = make(map[string]*games.File, len(names))
	if _, err := p.describeAll(ctx, slices.Compact(names)); err != nil {
		return err
	}
	p.groupGames()
	return nil
}

// Edit returns a snapshot in which files have new, unsaved contents. It scans only those files, and does not list
// the folders again. The settings, the schema and the code stay as they were, even if their files are edited.
func (p *Project) Edit(ctx context.Context, unsaved map[string][]byte) (*Project, error) {
	edited := *p
	edited.unsaved, edited.configs = maps.Clone(p.unsaved), maps.Clone(p.configs)
	var names []string
	hasNewFile := false
	for name, data := range unsaved {
		file := p.Abs(name)
		source, isKnown := p.decode(file, slices.Clone(data)), p.configs[file] != nil
		if isKnown {
			old := p.Source(file)
			if old != nil && old.Text == source.Text && old.Encoding == source.Encoding && old.Key == source.Key {
				source = old
			}
		}
		edited.unsaved[file] = source
		if isKnown || pathname.Contains(p.Root, file) && p.mayBeConfig(file) {
			names = append(names, file)
			hasNewFile = hasNewFile || !isKnown
		}
	}
	if hasNewFile { // any other file may name it
		return &edited, edited.findConfigs(ctx)
	}
	changed, err := edited.describeAll(ctx, names)
	if err != nil {
		return nil, err
	}
	if changed {
		edited.groupGames()
	}
	return &edited, nil
}

// describeAll records files, and those with other extensions that they include. It reports whether anything that
// games depend on has changed.
func (p *Project) describeAll(ctx context.Context, names []string) (changed bool, err error) {
	for len(names) > 0 {
		files, errs := make([]*games.File, len(names)), make([]error, len(names))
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

func (p *Project) unknownIncludes(files []*games.File) (names []string) {
	for _, file := range files {
		for _, name := range slices.Concat(file.Includes, file.Conditional) {
			if p.configs[name] == nil && p.listing.Has(name) && !strings.EqualFold(path.Ext(name), configExtension) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (p *Project) describe(name string) (*games.File, error) {
	file := &games.File{Path: name, Outline: &outline.Outline{}, Vendored: p.isVendored(name)}
	file.Requested = p.askedFiles[name] && !listing.IsAppleDouble(name) || slices.Contains(p.Settings.Entries, name)
	file.Excluded = p.Excludes(name) || !file.Requested && !p.mayBeConfig(name) && !slices.Contains(p.loadFiles, name)
	source, err := p.read(name)
	if err != nil && file.Excluded {
		return file, nil
	} else if err != nil {
		return nil, err
	}
	resolve := func(names []string) (files []string) {
		for _, other := range names {
			files = append(files, p.likelyFile(other, name))
		}
		return files
	}
	o := p.scanner.Scan(source)
	file.Outline, file.Includes, file.Conditional = o, resolve(o.Includes), resolve(o.Conditional)
	file.CommentedOut, file.Named = resolve(o.CommentedOut), resolve(o.Named)
	file.Order, file.Formatted = p.loadOrder(name)
	return file, nil
}

// loadOrder returns the position of a file among those that the settings, the code and then Options.Load name,
// or 0, and whether a format in the code gives its name.
func (p *Project) loadOrder(file string) (order int, formatted bool) {
	order, formatted = p.Code.loads(pathname.Relative(p.Root, file))
	endsIn := func(name string) bool {
		tail := "/" + pathname.Tail(name)
		return len(file) >= len(tail) && strings.EqualFold(file[len(file)-len(tail):], tail)
	}
	if i := slices.IndexFunc(p.loadLast, func(name string) bool { return endsIn(name) || p.Abs(name) == file }); i >= 0 {
		return len(p.Settings.load) + len(p.Code.fileOrder) + i + 1, formatted
	}
	if i := slices.IndexFunc(p.Settings.load, endsIn); i >= 0 {
		return i + 1, formatted
	}
	if order > 0 {
		order += len(p.Settings.load)
	}
	return order, formatted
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
	return !slices.ContainsFunc(p.askedDirs, inLibrary) && !slices.ContainsFunc(p.Settings.Entries, inLibrary) &&
		!slices.ContainsFunc(slices.Collect(maps.Keys(p.askedFiles)), inLibrary)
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
