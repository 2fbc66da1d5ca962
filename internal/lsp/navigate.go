package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
)

func (s *server) Definition(ctx context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	found := protocol.LocationSlice{}
	v, err := s.targetView(ctx, params.TextDocument)
	if v == nil {
		return found, err
	}
	link, isLink := v.nameUnder(offsetOf(v.source, params.Position))
	if !isLink {
		return found, nil
	}
	if link.Target.Sort == model.FileSort {
		if file := v.game.PathOf(&link); file != "" {
			found = append(found, protocol.Location{URI: v.uriOf(file)})
		}
		return found, nil
	}
	for _, place := range v.definitionsOf(link) {
		found = append(found, v.location(place))
	}
	return found, nil
}

func (v *view) definitionsOf(link model.Link) (places []ast.Place) {
	if link.Role == model.AsReference && link.Target.Sort == model.SectionSort {
		// Key = @Section reads the same key there, which is nearer than the header.
		for _, other := range v.game.LinksAt(v.modelled, link.Start) {
			if other.Implied && other.Target.Sort == model.KeySort {
				places = v.assignmentOf(other)
			}
		}
	}
	if link.Target.Sort == model.KeySort {
		places = v.assignmentOf(link)
	}
	if places != nil || link.Role == model.AsKey {
		return places
	}
	for _, game := range v.model.GamesWith(v.name) {
		for _, other := range game.Definitions(link.Target) {
			isSame := func(at ast.Place) bool { return at.File() == other.File() && at.Span == other.Span }
			if !slices.ContainsFunc(places, isSame) {
				places = append(places, other.Place)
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
	v := s.viewOf(params.TextDocument.URI, forever)
	if v == nil {
		return found, nil
	}
	link, isLink := v.nameUnder(offsetOf(v.source, params.Position))
	if !isLink {
		return found, nil
	}
	if target := &link.Target; target.Sort == model.KeySort && target.Section != "" {
		target.Section = v.program.OwnerOf(target.Section, target.Name)
	}
	for _, other := range v.linksTo(link) {
		if params.Context.IncludeDeclaration || other.Role != model.AsHeader && other.Role != model.AsKey {
			found = append(found, v.location(other.Place))
		}
	}
	return found, nil
}
