package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/lint/model"
)

// targetPrograms caches the programs of one game on the preferred platform and build.
type targetPrograms struct {
	game     *model.Game
	programs map[string]*model.Program // by level
}

// targetView is viewOf for requests that show values, which depend on the platform and the build.
func (s *server) targetView(ctx context.Context, document protocol.TextDocumentIdentifier) (*view, error) {
	v := s.viewOf(document.URI, untilChecked)
	if v == nil || len(s.preferences.System) == 0 {
		return v, nil
	}
	usual := v.program.Program
	target, err := s.targetProgram(ctx, v.game, usual.Level)
	if err != nil {
		return nil, err
	}
	if !target.Loads(v.name) {
		v.offTarget = true
	} else if target != usual {
		v.program = target.NewView()
	}
	return v, nil
}

func (s *server) targetProgram(ctx context.Context, game *model.Game, level string) (*model.Program, error) {
	if s.targets.game != game {
		s.targets = targetPrograms{game: game, programs: map[string]*model.Program{}}
	}
	if program := s.targets.programs[level]; program != nil {
		return program, nil
	}
	program, err := game.ProgramOn(ctx, s.preferences.System, level)
	if err != nil {
		return nil, err
	}
	s.targets.programs[level] = program
	return program, nil
}
