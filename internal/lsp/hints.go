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
	for section, n := range v.modelled.Entries() {
		if n.Span.End < wanted.Start || n.Span.Start > wanted.End {
			continue
		}
		var shown []string
		value := v.ownValue(section, n)
		if _, isReference := n.Reference(v.text); isReference && value.Exists() {
			shown = value.RawItems()
		}
		if value.Len() == 1 && value.IsCommand() && !runaways.TooMany() {
			text, err := value.Trial()
			runaways.Count(err)
			if err == nil {
				shown = []string{text}
			}
		}
		if shown != nil {
			hints = append(hints, protocol.InlayHint{
				Position:    positionOf(v.source, n.Code(v.text).End),
				Label:       protocol.String("= " + explain.Short(shown)),
				PaddingLeft: new(true),
			})
		}
	}
	return hints, nil
}

// ownValue returns what an entry that is a reference or a command resolves to, unless a later line overrides it.
func (v *view) ownValue(section string, n *ast.Node) resolver.Value {
	if written := n.Value.Of(v.text); !ast.IsReference(written) && !ast.IsCommand(written) {
		return resolver.Value{}
	}
	x := v.program.Cursor.Section(section).Explain(n.Name.Of(v.text))
	if at := x.Steps[0].Place; at.File() != v.name || at.Start != n.Name.Start {
		return resolver.Value{}
	}
	return x.Value
}
