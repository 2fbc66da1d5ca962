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
	"github.com/cfgtool/cfgtool/resolver"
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

// ErrOldVersion is wrapped, beside [resolver.ErrLimit], if it is the old version that is past a limit.
var ErrOldVersion = errors.New("in the old version")

// A Comparison is what differs between two versions.
type Comparison struct {
	Causes []*Cause
	// Games are those of the new version, as they were compared.
	Games []*model.Game
}

// CompareProjects compares the games of two folders in every way that they load: each entry, each outcome of their
// conditional includes, and each level. It also returns a cause for each changed config file that none of these loads.
//
// If a version is past a limit, the error wraps [resolver.ErrLimit], and [ast.Diagnose] gives its place.
func CompareProjects(ctx context.Context, before, after Version) (*Comparison, error) {
	oldSide := &side{Version: before, limitKind: errors.Join(resolver.ErrLimit, ErrOldVersion)}
	newSide := &side{Version: after, limitKind: resolver.ErrLimit}
	pairs := pairGames(oldSide, newSide)
	for i, pair := range pairs {
		optional := oldSide.optionalFiles(pair.before)
		optional = append(optional, newSide.optionalFiles(pair.after)...)
		slices.Sort(optional)
		pairs[i].before = oldSide.addLayout(pair.before, optional)
		pairs[i].after = newSide.addLayout(pair.after, optional)
	}

	var oldErr error
	var analyzing sync.WaitGroup
	analyzing.Go(func() { oldErr = oldSide.analyze(ctx) })
	newErr := newSide.analyze(ctx)
	analyzing.Wait()
	if err := cmp.Or(newErr, oldErr); err != nil {
		return nil, err
	}

	merger := &causeMerger{gameCount: len(pairs), byID: map[mergedCauseID]*mergedCause{}}
	for _, pair := range pairs {
		game := newGamePair(oldSide.gameVersion(pair.before), newSide.gameVersion(pair.after))
		if err := game.compare(ctx, merger); err != nil {
			return nil, err
		}
	}
	causes := merger.causes()
	causes = append(causes, unloadedFileCauses(oldSide, newSide, causes)...)
	result := &Comparison{Causes: sortCauses(causes)}
	for _, layout := range newSide.layouts {
		result.Games = append(result.Games, newSide.games[layout])
	}
	return result, nil
}

// A side is one of the two versions, with its games.
type side struct {
	Version
	// limitKind is what the side's error wraps if it is past a limit.
	limitKind error
	layouts   []*project.Game
	games     map[*project.Game]*model.Game
}

func (s *side) relative(file string) string { return pathname.Relative(s.Folder, file) }

func (s *side) askedGames() []*project.Game {
	if s.Project == nil {
		return nil
	}
	return s.Project.AskedGames()
}

// A layoutPair is the two versions of a game. One is nil if the game was added or removed.
type layoutPair struct{ before, after *project.Game }

// pairGames pairs the games of two sides that have an entry file in common.
func pairGames(oldSide, newSide *side) (pairs []layoutPair) {
	oldGames := oldSide.askedGames()
	oldByEntry := map[string]*project.Game{}
	for _, g := range oldGames {
		for _, entry := range g.Entries {
			oldByEntry[oldSide.relative(entry.Path)] = g
		}
	}
	isPaired := map[*project.Game]bool{}
	var added []int // indexes in pairs
	for _, g := range newSide.askedGames() {
		pair := layoutPair{after: g}
		for _, entry := range g.Entries {
			if old := oldByEntry[newSide.relative(entry.Path)]; old != nil && !isPaired[old] {
				pair.before = old
				isPaired[old] = true
				break
			}
		}
		if pair.before == nil {
			added = append(added, len(pairs))
		}
		pairs = append(pairs, pair)
	}
	removed := slices.DeleteFunc(oldGames, func(g *project.Game) bool { return isPaired[g] })
	if len(added) == 1 && len(removed) == 1 { // This is one game whose entry file has moved.
		pairs[added[0]].before = removed[0]
		return pairs
	}
	for _, g := range removed {
		pairs = append(pairs, layoutPair{before: g})
	}
	return pairs
}

// optionalFiles returns the relative paths of the files that a game does not load on every run.
func (s *side) optionalFiles(g *project.Game) (files []string) {
	if g == nil {
		return nil
	}
	isAlwaysLoaded := map[string]bool{}
	for _, file := range s.Project.StartUp(g) {
		isAlwaysLoaded[file] = true
	}
	for _, file := range g.Later {
		if !isAlwaysLoaded[file] {
			files = append(files, s.relative(file))
		}
	}
	for _, file := range g.Alternatives {
		files = append(files, s.relative(file))
	}
	return files
}

// addLayout adds and returns a copy of a game in which each of the sorted optional files is a level. Both sides must
// agree on what is a level, or else adding a second level would seem to take the first one's sections away.
func (s *side) addLayout(g *project.Game, optional []string) *project.Game {
	if g == nil {
		return nil
	}
	layout := *g
	layout.Later = nil
	layout.Alternatives = slices.Clone(g.Alternatives)
	for _, file := range g.Later {
		if _, isOptional := slices.BinarySearch(optional, s.relative(file)); isOptional {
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
	}
	if err != nil {
		return err
	}
	s.games = map[*project.Game]*model.Game{}
	for _, g := range m.Games {
		if d := g.Refusal(); d != nil {
			return ast.NewError(s.limitKind, *d)
		}
		s.games[g.Layout] = g
	}
	return nil
}
