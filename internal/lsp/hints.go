package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/explain"
	"github.com/cfgtool/cfgtool/internal/limit"
	"github.com/cfgtool/cfgtool/resolver"
)

// InlayHint shows after each reference, and each command that can be computed, what it comes to.
func (s *server) InlayHint(ctx context.Context, params *protocol.InlayHintParams) ([]protocol.InlayHint, error) {
	hints := []protocol.InlayHint{}
	v, err := s.targetView(ctx, params.TextDocument)
	if v == nil {
		return hints, err
	}
	wanted := spanOf(v.source, params.Range)
	var runaways limit.Runaways
	var m mapper
	for section, n := range v.modelFile.Entries() {
		if n.Span.End < wanted.Start || n.Span.Start > wanted.End {
			continue
		}
		shown := v.hintFor(section, n, &runaways)
		if shown != nil {
			hints = append(hints, protocol.InlayHint{
				Position:    m.positionOf(v.source, n.Code(v.text).End),
				Label:       protocol.String("= " + explain.Short(shown)),
				PaddingLeft: new(true),
			})
		}
	}
	return hints, nil
}

// hintFor returns the items that an entry comes to, or nil if it needs no hint or cannot be computed.
func (v *view) hintFor(section string, n *ast.Node, runaways *limit.Runaways) []string {
	value := v.ownValue(section, n)
	if value.Len() == 1 && value.IsCommand() && !runaways.TooMany() {
		text, err := value.Trial()
		runaways.Count(err)
		if err == nil {
			return []string{text}
		}
	}
	if _, isReference := n.Reference(v.text); isReference && value.Exists() {
		return value.RawItems()
	}
	return nil
}

// ownValue returns what an entry that is a reference or a command resolves to, unless a later line overrides it.
func (v *view) ownValue(sectionName string, n *ast.Node) resolver.Value {
	if written := n.Value.Of(v.text); !ast.IsReference(written) && !ast.IsCommand(written) {
		return resolver.Value{}
	}
	section := v.program.Cursor.Section(sectionName)
	key := n.Name.Of(v.text)
	if at := v.lastAssignment(section, key); at.File() != v.name || at.Start != n.Name.Start {
		return resolver.Value{}
	}
	return section.Value(key)
}

// lastAssignment returns the place of the entry that gives a section its own value for a key.
// It caches that, since an explanation lists every entry for the key, and each of those may ask.
func (v *view) lastAssignment(section resolver.Section, key string) ast.Place {
	id := [2]string{section.Name(), key}
	place, isCached := v.assignments[id]
	if !isCached {
		place = section.Explain(key).Steps[0].Place
		v.assignments[id] = place
	}
	return place
}
