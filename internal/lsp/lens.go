package lsp

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"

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
	v := s.viewOf(params.TextDocument.URI, forever)
	if v == nil {
		return lenses, nil
	}
	seen := map[string]bool{}
	for _, block := range v.modelled.Blocks() {
		header := block.Header()
		// Nothing needs to name settings, so a count of 0 would mislead.
		if header == nil || seen[block.Section] || v.program.Schema.SettingsKind(block.Section) != nil {
			continue
		}
		seen[block.Section] = true
		data, err := json.Marshal(lensData{v.uri, block.Section})
		if err != nil {
			return nil, err
		}
		lenses = append(lenses, protocol.CodeLens{Range: rangeOf(v.source, header.SectionName(v.text)), Data: data})
	}
	return lenses, nil
}

func (s *server) CodeLensResolve(_ context.Context, lens *protocol.CodeLens) (*protocol.CodeLens, error) {
	var data lensData
	if err := json.Unmarshal(lens.Data, &data); err != nil {
		return nil, err
	}
	v := s.viewOf(data.URI, forever)
	if v == nil {
		return lens, nil
	}
	lens.Command = protocol.Command{Title: v.countUses(data.Section), Command: s.prefers.UsesCommand}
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
	uses, inCode := 0, 0
	for _, link := range v.linksTo(model.Link{Target: model.SectionTarget(section)}) {
		switch {
		case link.Role == model.AsHeader:
		case link.Role == model.AsParent && link.Key == "" && link.Call == nil:
			heirs[link.Section] = true
		case link.Role == model.InCode:
			inCode++
		default:
			uses++
		}
	}
	counts := []string{words.Count(len(heirs), "heir"), words.Count(uses+inCode, "use")}
	if inCode > 0 {
		counts[1] += " (" + strconv.Itoa(inCode) + " in code)"
	}
	return strings.Join(counts, ", ")
}
