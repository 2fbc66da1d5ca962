package model

// AffectedSections returns the sections whose values may differ between a level and its base: those that the level
// opens or changes, and all that inherit from them, refer to them or read them in a command. Some may be undeclared.
// affectsAll is true if that may be any section, as it is for a program without a base.
//
// A tool that compares each level of two versions can skip the rest, and so stays linear in the number of levels.
func (p *Program) AffectedSections() (sections []string, affectsAll bool) {
	if p.base == nil {
		return nil, true
	}
	seen := map[string]bool{}
	add := func(name string) {
		if name != "" && !seen[name] {
			seen[name] = true
			sections = append(sections, name)
		}
	}
	for _, f := range p.Files {
		for _, block := range f.Blocks() {
			add(block.Section)
		}
	}
	for s := range p.OwnSections() {
		add(s.Name)
	}
	readers := p.Game.index.readers()
	for i := 0; i < len(sections); i++ { // the list grows while it is visited
		for heir := range p.heirsOf(sections[i]) {
			add(heir.Name)
		}
		for _, reader := range readers[sections[i]] {
			add(reader)
		}
	}
	return sections, seen[p.defaultParent]
}

// listReaders returns, for each section, the sections of the main program whose references or commands name it.
func (g *Game) listReaders() map[string][]string {
	readers := map[string][]string{}
	addReader := func(link *Link) {
		if link.Role != AsReference && link.Role != InCommand {
			return
		}
		section := link.Target.Name
		if link.Target.Category == KeyCategory {
			section = link.Target.Section
		}
		if known := readers[section]; len(known) == 0 || known[len(known)-1] != link.Section {
			readers[section] = append(known, link.Section)
		}
	}
	for _, f := range g.Main().Files {
		g.visitLinks(f, f.Blocks(), addReader)
	}
	return readers
}
