package lsp

import (
	"math"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/schema"
)

const forever = time.Duration(math.MaxInt64)

// A view is a document, with a program that loads it.
type view struct {
	*document
	*analysis
	pass   *lint.Pass
	name   string // in findings
	first  string // the section that keys above its first header go to
	text   string
	markup markup
}

// viewOf returns nil for a document that is no part of a game.
func (s *server) viewOf(u uri.URI, patience time.Duration) *view {
	d := s.documentOf(u)
	if d == nil {
		return nil
	}
	for _, a := range s.analyses(patience) {
		name := a.project.Display(d.path)
		for _, program := range a.programs {
			if first, loads := program.Loads(name); loads {
				return &view{d, a, program.NewPass(), name, first, d.source.Text, s.can.markup}
			}
		}
	}
	return nil
}

// at returns the offset of a position, the node there or nil, and its section.
func (v *view) at(position protocol.Position) (offset int, n *ast.Node, section string) {
	offset = offsetOf(v.source, position)
	if n, section = v.nodeAt(offset); section == "" {
		section = v.first
	}
	return offset, n, section
}

// entries returns the document as the linter's rules see it.
func (v *view) entries() *lint.File { return lint.NewFile(v.file(), v.first) }

func (v *view) kindsOf(section string) schema.Kinds {
	if s := v.pass.Section(section); s != nil {
		return s.Reach
	}
	return schema.Kinds{}
}

func (v *view) typeOf(section, key string) *lint.KeyType {
	return v.pass.TypeOf(key, v.kindsOf(section))
}

// mentionAt returns the name of a section or a file at an offset.
func (v *view) mentionAt(offset int) (lint.Mention, bool) {
	for _, m := range v.mentions() {
		if m.Touches(offset) && m.File() == v.name {
			return m, true
		}
	}
	return lint.Mention{}, false
}
