package lsp

import (
	"context"
	"encoding/json"
	"fmt"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/lint/model"
)

// preferences are what an editor says beyond the protocol's own capabilities: in initializationOptions, and later
// under "cfgtool" in its settings.
type preferences struct {
	// Pictures means that hovers can show images from data URLs.
	Pictures bool `json:"pictures"`
	// Grammar means that the editor colours the syntax itself, and needs tokens only for names.
	Grammar bool `json:"grammar"`
	// UsesCommand is the editor's command that lists the uses of what is at a URI and a position.
	UsesCommand string `json:"usesCommand"`
	// System has the values of [System] under which hovers and hints read the game.
	System map[string]string `json:"system"`
}

// read changes the preferences that the JSON has.
func (p *preferences) read(data []byte) error {
	if len(data) == 0 {
		return nil
	}
	changed := *p
	changed.System = nil
	if err := json.Unmarshal(data, &changed); err != nil {
		return fmt.Errorf("the editor's options for cfgtool are ignored: %w", err)
	}
	if changed.System == nil {
		changed.System = p.System
	}
	*p = changed
	return nil
}

func (s *server) setPreferences(ctx context.Context, data []byte) {
	s.targets = targets{}
	if err := s.prefers.read(data); err != nil {
		s.tell(ctx, protocol.MessageTypeWarning, err.Error())
	}
}

func (s *server) DidChangeConfiguration(ctx context.Context, params *protocol.DidChangeConfigurationParams) error {
	var settings struct {
		Cfgtool json.RawMessage `json:"cfgtool"`
	}
	// Editors send settings of any shape, and most are not ours.
	if json.Unmarshal(params.Settings, &settings) != nil || settings.Cfgtool == nil {
		return nil
	}
	s.setPreferences(ctx, settings.Cfgtool)
	for _, refresh := range s.refreshes {
		s.background.Go(func() { _ = refresh(s.lifetime) }) // the answer comes through the loop that this holds up
	}
	return nil
}

// targets are the programs of one game under the preferred System, by their level.
type targets struct {
	game     *model.Game
	programs map[string]*model.Program
}

// targetView is viewOf for requests that show values, which depend on the platform and the build.
func (s *server) targetView(ctx context.Context, document protocol.TextDocumentIdentifier) (*view, error) {
	v := s.viewOf(document.URI, forever)
	if v == nil || len(s.prefers.System) == 0 {
		return v, nil
	}
	if s.targets.game != v.game {
		s.targets = targets{v.game, map[string]*model.Program{}}
	}
	home := v.program.Program
	target := s.targets.programs[home.Level]
	if target == nil {
		var err error
		target, err = v.game.ProgramOn(ctx, s.prefers.System, home.Level)
		if err != nil {
			return nil, err
		}
		s.targets.programs[home.Level] = target
	}
	if !target.Loads(v.name) {
		v.offTarget = true
	} else if target != home {
		v.program = target.NewView()
	}
	return v, nil
}
