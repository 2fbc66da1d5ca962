package project

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/internal/pathname"
)

// An Entry is a file with which the engine starts.
type Entry struct {
	Path string
	// Build is release, debug or profile.
	Build string
	// Platform is the value of System.Platform if the file is one platform's stub, and otherwise "".
	Platform string
}

// A Game is the files that the engine may load in one run. Paths are absolute.
type Game struct {
	// Entries has the main one first.
	Entries []Entry
	// Later is loaded after an entry by the settings or the code, in order.
	// No such file opens a section that the entry or another loaded file opens.
	Later []string
	// Alternatives are the other files that the settings or the code load, such as levels.
	Alternatives []string
	// Unloaded are the top files that nothing loads.
	Unloaded []string
	// Files are all of those and what they include, sorted.
	Files []string

	loaded []string
}

// surveyAll looks at each file that may be config, and links them by their includes.
func (p *Project) surveyAll() (all []*survey, unreadable error) {
	var names []string
	consider := func(name string) {
		if strings.EqualFold(path.Ext(name), ".ini") && path.Base(name) != SettingsFile && !slices.Contains(p.Settings.schemas, name) {
			names = append(names, name)
		}
	}
	for _, name := range p.files {
		consider(name)
	}
	for name := range p.overlay.Range {
		if pathname.Contains(p.Root, name.(string)) {
			consider(name.(string))
		}
	}
	names = append(append(names, p.named...), p.Settings.Entries...)
	slices.Sort(names)
	names = slices.Compact(names)

	g, errs := newSigns(p.Schema), make([]error, len(names))
	all = make([]*survey, len(names))
	parallel.For(len(names), func(i int) {
		if known := p.surveys[names[i]]; known != nil {
			again := *known
			again.included, again.includer, again.namedBy, all[i] = nil, nil, nil, &again
			return
		}
		data, err := p.ReadFile(names[i])
		if all[i] = g.survey(names[i], ast.Decode(p.Display(names[i]), data, p.Settings.EncryptionKey)); !p.Excludes(names[i]) {
			errs[i] = err
		}
	})
	byPath := map[string]*survey{}
	for _, s := range all {
		byPath[s.path] = s
	}
	for _, s := range all {
		for _, name := range s.includes {
			if target := byPath[p.likelyFile(name, s.path)]; target != nil && target != s {
				s.included, target.includer = append(s.included, target), s
			}
		}
		for _, name := range s.named {
			if target := byPath[p.likelyFile(name, s.path)]; target != nil && target != s {
				target.namedBy = s
			}
		}
	}
	p.surveys = byPath
	return all, cmp.Or(errs...)
}

// likelyFile returns the file that a name in another file most likely means, or "".
func (p *Project) likelyFile(name, in string) string {
	if beside := p.Spelling(path.Join(path.Dir(in), name)); beside != "" {
		return beside
	}
	return cmp.Or(pathname.Nearest(p.EndingIn(pathname.Tail(name)), in)...)
}

// release returns the release build's entry for gamed.ini or gamep.ini, or nil.
func release(s *survey, byPath map[string]*survey) *survey {
	stem, extension := strings.TrimSuffix(s.path, path.Ext(s.path)), path.Ext(s.path)
	for _, suffix := range []string{"d", "p", "Debug", "Profile", "_debug", "_d"} {
		if shorter, found := strings.CutSuffix(stem, suffix); found {
			if main := byPath[shorter+extension]; main != nil && (slices.Contains(s.included, main) || s.startsUp && main.startsUp) {
				return main
			}
		}
	}
	return nil
}

func (p *Project) loadedByCode(s *survey) bool {
	if s.namedBy != nil || slices.ContainsFunc(p.Settings.load, func(name string) bool { return strings.HasSuffix(s.path, "/"+pathname.Tail(name)) }) {
		return true
	}
	file := parts(p.Root, s.path)
	for tail := file; len(tail) > 0; tail = tail[1:] {
		if p.Code.Builds(strings.Join(tail, "/")) {
			return true
		}
	}
	return p.Code.order(file) > 0
}

// findGames works out which files are entries, and which entry each other file belongs to.
func (p *Project) findGames(all []*survey) {
	byPath, builds := p.surveys, map[*survey][]string{}
	var tops []*survey // nothing includes them, but for their own debug builds
	covered := map[*survey]bool{}
	addTop := func(s *survey) {
		if main := release(s, byPath); main != nil {
			builds[main] = append(builds[main], s.path)
			for _, file := range s.reach() {
				covered[file] = true
			}
			s = main
		}
		if !slices.Contains(tops, s) {
			tops = append(tops, s)
		}
		for _, file := range s.reach() {
			covered[file] = true
		}
	}
	wanted := func(s *survey) bool {
		return slices.Contains(p.named, s.path) && !isAppleDouble(s.path) || p.loadedByCode(s) && !slices.Contains(foreignNames, path.Base(s.path)) || !s.looksElse && !isManual(s.path) && !p.Excludes(s.path)
	}
	for _, s := range all {
		if slices.Contains(p.Settings.Entries, s.path) || s.includer == nil && wanted(s) {
			addTop(s)
		}
	}
	for _, s := range all { // a cycle of includes, or a file that only an unwanted one includes
		if !covered[s] && wanted(s) {
			addTop(s)
		}
	}

	entries, rest := p.pickEntries(tops, builds)
	for _, s := range entries {
		g := &Game{Entries: []Entry{{Path: s.path, Build: "release"}}}
		for _, name := range builds[s] {
			g.Entries = append(g.Entries, Entry{Path: name, Build: "debug"})
		}
		p.Games = append(p.Games, g)
	}
	for _, s := range rest {
		p.attach(s, byPath)
	}
	for _, g := range p.Games {
		p.separate(g)
		tops := slices.Concat(g.loaded, g.Unloaded)
		for _, entry := range g.Entries {
			tops = append(tops, entry.Path)
		}
		for _, top := range tops {
			for _, s := range byPath[top].reach() {
				g.Files = append(g.Files, s.path)
			}
		}
		slices.Sort(g.Files)
		g.Files = slices.Compact(g.Files)
	}
}

// pickEntries returns the entries, and the other files with those most like an entry first.
func (p *Project) pickEntries(tops []*survey, builds map[*survey][]string) (entries, rest []*survey) {
	loaded, size := map[*survey]bool{}, map[*survey]int{}
	for _, s := range tops {
		reach := s.reach()
		loaded[s], size[s] = p.loadedByCode(s), len(reach)
		isEntry := builds[s] != nil || !loaded[s] && slices.ContainsFunc(reach, func(s *survey) bool { return s.startsUp })
		if p.Settings.Entries != nil {
			isEntry = slices.Contains(p.Settings.Entries, s.path)
		}
		if isEntry {
			entries = append(entries, s)
		} else {
			rest = append(rest, s)
		}
	}
	rank := func(first bool) int {
		if first {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(rest, func(a, b *survey) int {
		return cmp.Or(rank(a.startsUp)-rank(b.startsUp), rank(!loaded[a])-rank(!loaded[b]), rank(a.looksOrx || !a.isTight)-rank(b.looksOrx || !b.isTight),
			strings.Count(a.path, "/")-strings.Count(b.path, "/"), size[b]-size[a], rank(isMainName(a.path))-rank(isMainName(b.path)))
	})
	return entries, rest
}

func isMainName(name string) bool {
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	return stem == "game" || stem == "main" || strings.Contains(strings.ToLower(path.Dir(name))+"/", "/"+strings.ToLower(stem)+"/")
}

// attach gives a file to the nearest games, or makes it the entry of the first.
func (p *Project) attach(s *survey, byPath map[string]*survey) {
	var entries []string
	for _, g := range p.Games {
		entries = append(entries, g.Entries[0].Path)
	}
	nearest, loaded := pathname.Nearest(entries, s.path), p.loadedByCode(s)
	if s.namedBy != nil && len(nearest) > 1 {
		naming := slices.DeleteFunc(slices.Clone(entries), func(entry string) bool { return !slices.Contains(byPath[entry].reach(), s.namedBy) })
		if len(naming) > 0 {
			nearest = naming
		}
	}
	// Code may name its own entry file, so one with settings that is far from any other is an entry after all.
	// So is one with the entry's own name, which is a copy of the game.
	if len(nearest) == 0 || s.startsUp && p.Settings.Entries == nil && pathname.Closeness(nearest[0], s.path) < strings.Count(s.path, "/")-1 ||
		!loaded && s.included != nil && path.Base(s.path) == path.Base(nearest[0]) {
		p.Games = append(p.Games, &Game{Entries: []Entry{{Path: s.path, Build: "release"}}})
		return
	}
	// With no sign of orx, and away from the game's config or unlike it, it is another program's.
	entry := byPath[nearest[0]]
	apart := entry.looksOrx && !pathname.Contains(path.Dir(entry.path), s.path) || s.isTight && !entry.isTight
	if apart && !s.looksOrx && !loaded && !slices.Contains(p.named, s.path) {
		return
	}
	for _, g := range p.Games {
		if !slices.Contains(nearest, g.Entries[0].Path) {
			continue
		} else if loaded {
			g.loaded = append(g.loaded, s.path)
		} else {
			g.Unloaded = append(g.Unloaded, s.path)
		}
	}
}

// separate sorts the files that a game loads into those that always go on top and those that stand in for each other.
func (p *Project) separate(g *Game) {
	openers, counted := map[string]*survey{}, map[*survey]bool{}
	clashes := map[*survey]bool{}
	for _, name := range append([]string{g.Entries[0].Path}, g.loaded...) {
		top := p.surveys[name]
		for _, s := range top.reach() {
			if counted[s] {
				continue
			}
			counted[s] = true
			for _, section := range s.sections {
				if other := openers[section]; other != nil && other != top {
					clashes[top], clashes[other] = true, true
				}
				openers[section] = top
			}
		}
	}
	for _, name := range g.loaded {
		if clashes[p.surveys[name]] {
			g.Alternatives = append(g.Alternatives, name)
		} else {
			g.Later = append(g.Later, name)
		}
	}
}

// Has reports whether a file is one of the game's.
func (g *Game) Has(file string) bool {
	_, found := slices.BinarySearch(g.Files, file)
	return found
}
