package review

import (
	"github.com/cfgtool/cfgtool/lint/model"
)

// A readerIndex holds, for each section, the sections of the main program whose references or commands name it.
type readerIndex map[string][]string

func indexReaders(g *model.Game) readerIndex {
	readers := readerIndex{}
	for _, f := range g.Main().Files {
		for _, link := range g.LinksIn(f) {
			if link.Role != model.AsReference && link.Role != model.InCommand {
				continue
			}
			section := link.Target.Name
			if link.Target.Sort == model.KeySort {
				section = link.Target.Section
			}
			if known := readers[section]; len(known) == 0 || known[len(known)-1] != link.Section {
				readers[section] = append(known, link.Section)
			}
		}
	}
	return readers
}

// affectedSections returns the sections whose values may differ between a level and the main program: those that the
// level opens, and all that inherit from them or read them. If that may be any section, affectsAll is true.
func (g *gameVersion) affectedSections(level *model.Program) (sections []string, affectsAll bool) {
	if level == nil || level.Level == "" {
		return nil, false
	}
	if level.Base() == nil {
		return nil, true
	}
	seen := map[string]bool{}
	add := func(name string) {
		if name != "" && !seen[name] {
			seen[name] = true
			sections = append(sections, name)
		}
	}
	for _, f := range level.Files {
		for _, block := range f.Blocks() {
			add(block.Section)
		}
	}
	for s := range level.OwnSections() {
		add(s.Name)
	}
	view := level.NewView()
	readers := g.readers()
	for i := 0; i < len(sections); i++ { // The list grows while it is visited.
		for heir := range view.Heirs(sections[i]) {
			add(heir.Name)
		}
		for _, reader := range readers[sections[i]] {
			add(reader)
		}
	}
	return sections, seen[view.DefaultParent()]
}
