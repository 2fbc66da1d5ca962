package fault

import (
	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/resolver"
)

// Missing returns the error for a name that is not among the known ones.
func Missing(what, name string, known *suggest.Index) *ast.DiagnosticError {
	advice := known.Nearest(name).Advice()
	return New(ErrMissing, "there is no %s %s%s", what, ast.Quote(name), advice)
}

// Sections suggests the names of a cursor's sections. It caches their index, since a check may miss thousands.
type Sections struct {
	Cursor  *resolver.Cursor
	version uint64
	index   *suggest.Index
}

// Missing returns the error for a section that does not exist.
func (s *Sections) Missing(name string) *ast.DiagnosticError {
	version := s.Cursor.Version()
	if s.index == nil || s.version != version {
		s.version = version
		s.index = suggest.OfNamed(s.Cursor.Sections())
	}
	return Missing("section", s.Cursor.Section(name).Name(), s.index)
}
