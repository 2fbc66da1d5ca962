package rule

import (
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
)

// A findingID is equal for the findings of one mistake, whichever program or heir led to them.
type findingID struct {
	file, rule string
	ast.Span
}

func idOfFinding(d *ast.Diagnostic) findingID { return findingID{d.File(), d.Rule, d.Span} }

// Findings returns each mistake once, in no particular order.
//
// A finding of a unanimous rule is kept only if every program that loads its file has it. A file that may be a level
// of several games belongs to just one, which is not known, so its findings are kept only if each game has them.
// A file that nothing loads causes no finding in the others.
func (r *Results) Findings() []ast.Diagnostic {
	unanimous := r.unanimousRules()
	if len(r.model.Games) == 1 {
		return copyAll(r.findingsIn(r.model.Games[0], unanimous))
	}
	var findings []*ast.Diagnostic
	gamesFinding := map[findingID]int{}
	gamesLoading := map[string]int{}
	isIncluded := map[string]bool{}
	for _, g := range r.model.Games {
		for _, d := range r.findingsIn(g, unanimous) {
			id := idOfFinding(d)
			gamesFinding[id]++
			if gamesFinding[id] == 1 {
				findings = append(findings, d)
			}
		}
		for _, f := range g.Files {
			gamesLoading[f.Name]++
		}
		markIncluded(g, isIncluded)
	}
	findings = slices.DeleteFunc(findings, func(d *ast.Diagnostic) bool {
		if isIncluded[d.File()] && !unanimous[d.Rule] {
			return false
		}
		games, isConfig := gamesLoading[d.File()]
		if !isConfig { // all games share the code
			games = len(r.model.Games)
		}
		return gamesFinding[idOfFinding(d)] != games
	})
	return copyAll(findings)
}

// InAnyGame returns the findings of each game by itself, so one in a shared file may come several times.
func (r *Results) InAnyGame() (all []ast.Diagnostic) {
	unanimous := r.unanimousRules()
	for _, g := range r.model.Games {
		all = append(all, copyAll(r.findingsIn(g, unanimous))...)
	}
	return all
}

func (r *Results) unanimousRules() map[string]bool {
	byName := map[string]bool{}
	for _, rule := range r.rules {
		byName[rule.Name] = rule.Unanimous
	}
	return byName
}

func copyAll(findings []*ast.Diagnostic) []ast.Diagnostic {
	all := make([]ast.Diagnostic, len(findings))
	for i, d := range findings {
		all[i] = *d
	}
	return all
}

// markIncluded marks the entry files of a game, and the files that they include.
func markIncluded(g *model.Game, isIncluded map[string]bool) {
	for _, p := range g.Programs {
		for _, request := range p.Requests {
			root := request
			for root.Includer != nil {
				root = root.Includer
			}
			if request.Source != nil && p.Base() == nil && root == p.Requests[0] {
				isIncluded[request.Source.Name] = true
			}
		}
	}
}

// A merger merges the findings of one game's programs.
type merger struct {
	// findings has the first of each mistake, and tallies the tally at the same position.
	findings  []*ast.Diagnostic
	tallies   []tally
	positions map[findingID]int
	// programsLoading counts the programs that check each file.
	programsLoading map[string]int
}

// A tally counts the programs that have found a mistake.
type tally struct {
	programs int
	last     *model.Program
	// inMain counts the findings of the main program's tasks, several of which may find one mistake.
	inMain int
	// withdrawn means that a level has checked again, and no longer found it.
	withdrawn bool
}

func (r *Results) findingsIn(g *model.Game, unanimous map[string]bool) []*ast.Diagnostic {
	expected := 0
	for _, run := range r.runs[g.Main()] {
		expected += len(run.findings)
	}
	m := &merger{
		findings:        make([]*ast.Diagnostic, 0, expected),
		tallies:         make([]tally, 0, expected),
		positions:       make(map[findingID]int, expected),
		programsLoading: map[string]int{},
	}
	for _, p := range g.Programs {
		m.addProgram(p, r.runs[p])
	}
	kept := m.findings[:0]
	for i, d := range m.findings {
		t := m.tallies[i]
		if !unanimous[d.Rule] || t.programs >= m.programsLoading[d.File()] && !t.withdrawn {
			kept = append(kept, d)
		}
	}
	return kept
}

func (m *merger) addProgram(p *model.Program, runs []*run) {
	for _, f := range p.Files {
		if checksFile(p, f.Name) {
			m.programsLoading[f.Name]++
		}
	}
	for _, run := range runs {
		for _, d := range run.findings {
			if checksFile(p, d.File()) {
				m.addFinding(p, d)
			}
		}
		if !p.Unloaded {
			m.withdraw(p, findingsOf(run.replaced))
		}
	}
}

// withdraw takes the findings of the tasks that a level has run again. A mistake is gone in the level
// if the level has not found it, and none of the tasks that it shares with the main program has.
func (m *merger) withdraw(level *model.Program, replaced []*ast.Diagnostic) {
	counts := map[int]int{}
	for _, d := range replaced {
		i, known := m.positions[idOfFinding(d)]
		if !known {
			continue
		}
		counts[i]++
		if t := &m.tallies[i]; t.last != level && counts[i] == t.inMain {
			t.withdrawn = true
		}
	}
}

func (m *merger) addFinding(p *model.Program, d *ast.Diagnostic) {
	id := idOfFinding(d)
	i, known := m.positions[id]
	if !known {
		i = len(m.findings)
		m.positions[id] = i
		m.findings = append(m.findings, d)
		m.tallies = append(m.tallies, tally{})
	}
	t := &m.tallies[i]
	isCountedForBase := p.Base() != nil && p.Base().Loads(d.File())
	if t.last != p && !isCountedForBase {
		t.programs++
	}
	if p == p.Game.Main() {
		t.inMain++
	}
	t.last = p
}

// checksFile reports whether a program's findings in a file count.
// One that adds a file which the game never loads has no say about the files that the game does load.
func checksFile(p *model.Program, file string) bool {
	if !p.Unloaded {
		return true
	}
	first := p.Game.ProgramFor(file)
	return first != nil && first.Unloaded
}
