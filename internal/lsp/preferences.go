package lsp

import (
	"context"
	"encoding/json"
	"fmt"

	"go.lsp.dev/protocol"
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
	changed.System = nil // Unmarshal would merge into the old map.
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
	s.targets = targetPrograms{}
	if err := s.preferences.read(data); err != nil {
		s.showMessage(ctx, protocol.MessageTypeWarning, err.Error())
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
	s.refresh(s.lifetime)
	return nil
}
