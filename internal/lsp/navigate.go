package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
)

func (s *server) Definition(
	ctx context.Context, params *protocol.DefinitionParams,
) (protocol.DefinitionResult, error) {
	found := protocol.LocationSlice{}
	v, err := s.targetView(ctx, params.TextDocument)
	if v == nil {
		return found, err
	}
	link, isLink := v.nameAt(offsetOf(v.source, params.Position))
	if !isLink {
		return found, nil
	}
	if link.Target.Category == model.FileCategory {
		if file := v.game.PathOf(&link); file != "" {
			found = append(found, protocol.Location{URI: v.uriOf(file)})
		}
		return found, nil
	}
	return protocol.LocationSlice(v.locations(v.definitionsOf(link))), nil
}

func (v *view) definitionsOf(link model.Link) (places []ast.Place) {
	if link.Role == model.AsReference && link.Target.Category == model.SectionCategory {
		// Key = @Section reads the same key there, which is nearer than the header.
		for _, other := range v.game.LinksAt(v.modelFile, link.Start) {
			if other.Implied && other.Target.Category == model.KeyCategory {
				places = v.assignmentOf(other)
			}
		}
	}
	if link.Target.Category == model.KeyCategory {
		places = v.assignmentOf(link)
	}
	if places != nil || link.Role == model.AsKey {
		return places
	}
	seen := map[linkID]bool{}
	for _, game := range v.model.GamesWith(v.name) {
		for _, definition := range game.Definitions(link.Target) {
			if id := idOf(definition.Place); !seen[id] {
				seen[id] = true
				places = append(places, definition.Place)
			}
		}
	}
	return places
}

// assignmentOf returns the line that gives a key its value. From such a line, it returns the one that it overrides.
func (v *view) assignmentOf(link model.Link) []ast.Place {
	for _, step := range v.program.Explain(link.Target.Section, link.Target.Name).Steps {
		at := step.Place
		if link.Role == model.AsKey {
			if len(step.Hidden) == 0 {
				return nil
			}
			at = step.Hidden[0].Place
		}
		if len(step.Parts) > 0 && at.Source != nil {
			return []ast.Place{at}
		}
	}
	return nil
}

func (s *server) References(_ context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	found := []protocol.Location{}
	v := s.viewOf(params.TextDocument.URI, untilChecked)
	if v == nil {
		return found, nil
	}
	link, isLink := v.nameAt(offsetOf(v.source, params.Position))
	if !isLink {
		return found, nil
	}
	if link.Target.Category == model.KeyCategory && link.Target.Section != "" {
		// The uses of an inherited key are those of the ancestor's.
		link.Target.Section = v.program.OwnerOf(link.Target.Section, link.Target.Name)
	}
	var places []ast.Place
	for other := range v.linksTo(link) {
		isDeclaration := other.Role == model.AsHeader || other.Role == model.AsKey
		if params.Context.IncludeDeclaration || !isDeclaration {
			places = append(places, other.Place)
		}
	}
	slices.SortStableFunc(places, func(a, b ast.Place) int { return strings.Compare(a.File(), b.File()) })
	return v.locations(places), nil
}
