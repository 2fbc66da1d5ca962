package lsp

import (
	"context"
	"encoding/json"
	"fmt"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint/model"
)

// lensData is what a lens needs in order to be filled in. An editor asks for that only for those that it shows.
type lensData struct {
	URI     uri.URI `json:"uri"`
	Section string  `json:"section"`
}

// CodeLens puts a lens on the first header of each section in a document.
func (s *server) CodeLens(_ context.Context, params *protocol.CodeLensParams) ([]protocol.CodeLens, error) {
	lenses := []protocol.CodeLens{}
	v := s.viewOf(params.TextDocument.URI, untilChecked)
	if v == nil {
		return lenses, nil
	}
	seen := map[string]bool{}
	for _, block := range v.modelFile.Blocks() {
		header := block.Header()
		// Nothing needs to name settings, so a count of 0 would mislead.
		if header == nil || seen[block.Section] || v.program.Schema.SettingsKind(block.Section) != nil {
			continue
		}
		seen[block.Section] = true
		data, err := json.Marshal(lensData{URI: v.uri, Section: block.Section})
		if err != nil {
			return nil, err
		}
		lenses = append(lenses, protocol.CodeLens{Range: rangeOf(v.source, header.SectionName(v.text)), Data: data})
	}
	return lenses, nil
}

// CodeLensResolve gives a lens its counts, and the command that lists the uses.
func (s *server) CodeLensResolve(_ context.Context, lens *protocol.CodeLens) (*protocol.CodeLens, error) {
	var data lensData
	if err := json.Unmarshal(lens.Data, &data); err != nil {
		return nil, err
	}
	v := s.viewOf(data.URI, untilChecked)
	if v == nil {
		return lens, nil
	}
	lens.Command = protocol.Command{Title: v.countUses(data.Section), Command: s.preferences.UsesCommand}
	file, err := protocol.Marshal(data.URI)
	if err != nil {
		return nil, err
	}
	position, err := protocol.Marshal(lens.Range.Start)
	lens.Command.Arguments = []protocol.LSPAny{file, position}
	return lens, err
}

// countUses says how many sections inherit straight from one, and how many other texts name it.
func (v *view) countUses(section string) string {
	heirs := map[string]bool{}
	var inConfig, inCode int
	for link := range v.linksTo(model.Link{Target: model.SectionTarget(section)}) {
		switch {
		case link.Role == model.AsHeader:
			// A header declares the section, and is no use of it.
		case link.Role == model.AsParent && link.Key == "" && link.Call == nil:
			heirs[link.Section] = true
		case link.Role == model.InCode:
			inCode++
		default:
			inConfig++
		}
	}
	text := words.Count(len(heirs), "heir") + ", " + words.Count(inConfig+inCode, "use")
	if inCode > 0 {
		text += fmt.Sprintf(" (%d in code)", inCode)
	}
	return text
}
