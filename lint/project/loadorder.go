package project

import (
	"cmp"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/pathname"
)

// A tailOrder numbers the tails of paths from 1. Its keys are in lower case.
type tailOrder map[string]int

// newTailOrder gives each name its first position.
func newTailOrder(names []string) tailOrder {
	order := make(tailOrder, len(names))
	for i, name := range slices.Backward(names) {
		order[strings.ToLower(pathname.Tail(name))] = i + 1
	}
	return order
}

// first returns the lowest number of any tail of a path, or 0.
func (o tailOrder) first(file string) (first int) {
	if len(o) == 0 {
		return 0
	}
	for tail := range tailsOf(file) {
		if number := o[tail]; number > 0 && (first == 0 || number < first) {
			first = number
		}
	}
	return first
}

// tailsOf yields a path in lower case, and then what follows each of its slashes.
func tailsOf(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		tail := strings.ToLower(file)
		for hasMore := true; hasMore && yield(tail); {
			_, tail, hasMore = strings.Cut(tail, "/")
		}
	}
}

// loadOrders are the files that the settings and the options say are loaded.
type loadOrders struct{ bySettings, byOptions tailOrder }

func newLoadOrders(p *Project) loadOrders {
	byOptions := newTailOrder(p.options.Load)
	for i, name := range p.options.Load { // an option may also give a path from the working folder
		whole := strings.ToLower(p.Abs(name))
		byOptions[whole] = cmp.Or(byOptions[whole], i+1)
	}
	return loadOrders{bySettings: newTailOrder(p.Settings.load), byOptions: byOptions}
}

// loadOrder returns the position of a file among those that the settings, the code and then [Options.Load] name,
// from 1, or 0. It also reports whether a format in the code matches the file.
func (p *Project) loadOrder(file string) (order int, matchesFormat bool) {
	inCode, matchesFormat := p.Code.loadOrder(pathname.Relative(p.Root, file))
	codeOffset := len(p.Settings.load)
	optionsOffset := codeOffset + len(p.Code.fileOrder)
	if inOptions := p.loadOrders.byOptions.first(file); inOptions > 0 {
		return optionsOffset + inOptions, matchesFormat
	}
	if inSettings := p.loadOrders.bySettings.first(file); inSettings > 0 {
		return inSettings, matchesFormat
	}
	if inCode > 0 {
		return codeOffset + inCode, matchesFormat
	}
	return 0, matchesFormat
}

// givenLoads returns the files of [Options.Load], which are config whatever their names, and even if git ignores them.
func (p *Project) givenLoads(folders []string) (files []string) {
	for _, name := range p.options.Load {
		fromRoot := p.likelyFile(name, path.Join(p.Root, SettingsFile))
		file := cmp.Or(p.Spelling(p.Abs(name)), fromRoot)
		for _, folder := range folders {
			file = cmp.Or(file, p.Spelling(path.Join(folder, name)))
		}
		if file != "" {
			files = append(files, file)
		}
	}
	return files
}

// ignoredLoads returns the config files that git ignores, and that the settings or the code load.
// It looks in each folder that has config, and where a name with a folder leads from there.
func (p *Project) ignoredLoads(folders []string) (files []string) {
	subfolders := map[string]bool{".": true}
	for _, name := range p.Settings.load {
		subfolders[path.Dir(pathname.Tail(name))] = true
	}
	for tail := range p.Code.fileOrder {
		subfolders[path.Dir(tail)] = true
	}
	for _, folder := range folders {
		for subfolder := range subfolders {
			if dir := p.Spelling(path.Join(folder, subfolder)); dir != "" {
				files = append(files, p.ignoredLoadsIn(dir)...)
			}
		}
	}
	return files
}

func (p *Project) ignoredLoadsIn(dir string) (files []string) {
	for _, entry := range p.files.List(dir) {
		file := path.Join(dir, entry.Name())
		if !entry.Type().IsRegular() || !p.mayBeConfig(file) || p.listing.Has(file) {
			continue
		}
		if order, matchesFormat := p.loadOrder(file); order > 0 || matchesFormat {
			files = append(files, file)
		}
	}
	return files
}

// foldersOf returns the project's top folder, and each folder from there down to one of the files.
func (p *Project) foldersOf(files []string) []string {
	folders := map[string]bool{p.Root: true}
	for _, file := range files {
		for dir := path.Dir(file); !folders[dir] && pathname.Contains(p.Root, dir); dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	return slices.Sorted(maps.Keys(folders))
}
