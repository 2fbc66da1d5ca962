package rule

import (
	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
)

// A mistake is what makes two findings the same, whichever program or heir led to them.
type mistake struct {
	file, rule string
	ast.Span
}

func mistakeOf(d *ast.Diagnostic) mistake { return mistake{d.File(), d.Rule, d.Span} }

// Findings returns each mistake once, in no particular order.
//
// That of a unanimous rule must be found by every program that loads its file. A file that goes on top of several
// games belongs to just one, so its mistakes must be found in each. A file that nothing loads changes nothing for the others.
func (r *Results) Findings() []ast.Diagnostic {
	unanimous := r.unanimous()
	if len(r.model.Games) == 1 {
		return values(r.findingsIn(r.model.Games[0], unanimous))
	}
	var all []*ast.Diagnostic
	foundBy := map[mistake]int{}
	loadedBy := map[string]int{}
	inEntry := map[string]bool{}
	for _, g := range r.model.Games {
		for _, d := range r.findingsIn(g, unanimous) {
			foundBy[mistakeOf(d)]++
			if foundBy[mistakeOf(d)] == 1 {
				all = append(all, d)
			}
		}
		for _, f := range g.Files {
			loadedBy[f.Name]++
		}
		markIncluded(g, inEntry)
	}
	var kept []*ast.Diagnostic
	for _, d := range all {
		voters, isConfig := loadedBy[d.File()]
		if !isConfig { // all games share the code
			voters = len(r.model.Games)
		}
		if foundBy[mistakeOf(d)] == voters || inEntry[d.File()] && !unanimous[d.Rule] {
			kept = append(kept, d)
		}
	}
	return values(kept)
}

// InAnyGame returns the mistakes of each game by itself, so one in a shared file may come several times.
func (r *Results) InAnyGame() (all []ast.Diagnostic) {
	for _, g := range r.model.Games {
		all = append(all, values(r.findingsIn(g, r.unanimous()))...)
	}
	return all
}

func (r *Results) unanimous() map[string]bool {
	byName := map[string]bool{}
	for _, rule := range r.rules {
		byName[rule.Name] = rule.Unanimous
	}
	return byName
}

func values(findings []*ast.Diagnostic) []ast.Diagnostic {
	all := make([]ast.Diagnostic, len(findings))
	for i, d := range findings {
		all[i] = *d
	}
	return all
}

// markIncluded marks the entries of a game, and the files that they include.
func markIncluded(g *model.Game, inEntry map[string]bool) {
	for _, p := range g.Programs {
		for _, request := range p.Requests {
			top := request
			for top.Includer != nil {
				top = top.Includer
			}
			if request.Source != nil && p.Base() == nil && top == p.Requests[0] {
				inEntry[request.Source.Name] = true
			}
		}
	}
}

// A tally counts the programs of one game that have found a mistake.
type tally struct {
	votes int
	last  *model.Program
	// withdrawn means that a level has looked again, and no longer found it.
	withdrawn bool
}

func (r *Results) findingsIn(g *model.Game, unanimous map[string]bool) []*ast.Diagnostic {
	expected := 0
	for _, run := range r.runs[g.Main()] {
		expected += len(run.found)
	}
	found := make([]*ast.Diagnostic, 0, expected)
	tallies := make(map[mistake]tally, expected)
	voters := map[string]int{}
	for _, p := range g.Programs {
		judges := func(file string) bool {
			home := g.ProgramFor(file)
			return !p.Unloaded || home != nil && home.Unloaded
		}
		for _, f := range p.Files {
			if judges(f.Name) {
				voters[f.Name]++
			}
		}
		for _, run := range r.runs[p] {
			for _, d := range run.found {
				if !judges(d.File()) {
					continue
				}
				t, known := tallies[mistakeOf(d)]
				if !known {
					found = append(found, d)
				}
				// For the files below it, a level's base has voted.
				if t.last != p && (p.Base() == nil || !p.Base().Loads(d.File())) {
					t.votes++
				}
				t.last = p
				tallies[mistakeOf(d)] = t
			}
			for _, d := range findingsOf(run.replaced) {
				if t := tallies[mistakeOf(d)]; t.last != p && !p.Unloaded {
					t.withdrawn = true
					tallies[mistakeOf(d)] = t
				}
			}
		}
	}
	kept := found[:0]
	for _, d := range found {
		if t := tallies[mistakeOf(d)]; !unanimous[d.Rule] || t.votes >= voters[d.File()] && !t.withdrawn {
			kept = append(kept, d)
		}
	}
	return kept
}
