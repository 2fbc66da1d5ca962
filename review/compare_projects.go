package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
)

// A Version is a folder at one time.
type Version struct {
	// Project is nil if the folder did not exist.
	Project *project.Project
	// Folder is absolute. Two files are the same one if they have the same path from it.
	Folder string
	// Revision is the git revision that the project is from, or "".
	Revision string
}

// A LimitError is config that is past a limit, and so cannot be compared.
type LimitError struct {
	ast.Diagnostic
	Before bool // it is in the old version
}

func (e *LimitError) Error() string { return e.Diagnostic.String() }

// A Comparison is what differs between two versions.
type Comparison struct {
	Causes []*Cause
	// Games are those of the new version, as they were compared.
	Games []*model.Game
}

// CompareProjects compares the games of two folders in every way that they load: each entry, each outcome of their
// conditional includes, and each level. It also returns a cause for each changed config file that none of these loads.
func CompareProjects(ctx context.Context, before, after Version) (*Comparison, error) {
	old, fresh := &side{Version: before}, &side{Version: after}
	pairs := pairGames(old, fresh)
	var oldErr error
	var analyzing sync.WaitGroup
	analyzing.Go(func() { oldErr = old.analyze(ctx) })
	freshErr := fresh.analyze(ctx)
	analyzing.Wait()
	if limit, isLimit := errors.AsType[*LimitError](oldErr); isLimit {
		limit.Before = true
	}
	if err := cmp.Or(freshErr, oldErr); err != nil {
		return nil, err
	}
	found := &findings{byID: map[string]*finding{}}
	for _, pair := range pairs {
		g := &gamePair{old: old.game(pair[0]), fresh: fresh.game(pair[1])}
		if err := g.compare(ctx, found); err != nil {
			return nil, err
		}
	}
	causes := found.causes()
	result := &Comparison{Causes: sortCauses(append(causes, unplacedFiles(old, fresh, causes)...))}
	for _, layout := range fresh.layouts {
		result.Games = append(result.Games, fresh.games[layout])
	}
	return result, nil
}

// A side is a version with its games.
type side struct {
	Version
	layouts []*project.Game
	games   map[*project.Game]*model.Game
}

func (s *side) relative(file string) string { return pathname.Relative(s.Folder, file) }

func (s *side) askedGames() []*project.Game {
	if s.Project == nil {
		return nil
	}
	return s.Project.AskedGames()
}

// pairGames returns each game with the one that has one of its entries on the other side, or with nil.
func pairGames(old, fresh *side) (pairs [][2]*project.Game) {
	oldGames, freshGames := old.askedGames(), fresh.askedGames()
	byEntry, isPaired := map[string]*project.Game{}, map[*project.Game]bool{}
	for _, g := range oldGames {
		for _, entry := range g.Entries {
			byEntry[old.relative(entry.Path)] = g
		}
	}
	var added []int
	for _, g := range freshGames {
		var was *project.Game
		for _, entry := range g.Entries {
			if other := byEntry[fresh.relative(entry.Path)]; was == nil && other != nil && !isPaired[other] {
				was, isPaired[other] = other, true
			}
		}
		if was == nil {
			added = append(added, len(pairs))
		}
		pairs = append(pairs, [2]*project.Game{was, g})
	}
	removed := slices.DeleteFunc(oldGames, func(g *project.Game) bool { return isPaired[g] })
	if len(added) == 1 && len(removed) == 1 { // its entry has moved
		pairs[added[0]][0], removed = removed[0], nil
	}
	for _, g := range removed {
		pairs = append(pairs, [2]*project.Game{g, nil})
	}
	for i, pair := range pairs {
		optional := map[string]bool{}
		old.noteOptional(pair[0], optional)
		fresh.noteOptional(pair[1], optional)
		pairs[i] = [2]*project.Game{old.addLayout(pair[0], optional), fresh.addLayout(pair[1], optional)}
	}
	return pairs
}

// noteOptional adds the files that a game loads only at times.
func (s *side) noteOptional(g *project.Game, optional map[string]bool) {
	if g == nil {
		return
	}
	always := map[string]bool{}
	for _, file := range s.Project.StartUp(g) {
		always[file] = true
	}
	for _, file := range g.Later {
		optional[s.relative(file)] = optional[s.relative(file)] || !always[file]
	}
	for _, file := range g.Alternatives {
		optional[s.relative(file)] = true
	}
}

// addLayout returns a game in which each optional file is a level. Both sides must agree on that, or else a second
// level would seem to take the first one's sections away.
func (s *side) addLayout(g *project.Game, optional map[string]bool) *project.Game {
	if g == nil {
		return nil
	}
	layout := *g
	layout.Later, layout.Alternatives = nil, slices.Clone(g.Alternatives)
	for _, file := range g.Later {
		if optional[s.relative(file)] {
			layout.Alternatives = append(layout.Alternatives, file)
		} else {
			layout.Later = append(layout.Later, file)
		}
	}
	s.layouts = append(s.layouts, &layout)
	return &layout
}

func (s *side) analyze(ctx context.Context) error {
	if s.layouts == nil {
		return nil
	}
	m, err := model.Analyze(ctx, s.Project.Exact().AskingAll(), s.layouts, nil)
	if err != nil && s.Revision != "" {
		return fmt.Errorf("at %s: %w", s.Revision, err)
	} else if err != nil {
		return err
	}
	s.games = map[*project.Game]*model.Game{}
	for _, g := range m.Games {
		if d := g.Refusal(); d != nil {
			return &LimitError{Diagnostic: *d}
		}
		s.games[g.Layout] = g
	}
	return nil
}
