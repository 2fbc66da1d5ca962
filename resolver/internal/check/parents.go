package check

import (
	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// UndeclaredParents reports each of the sections that a file gives a parent that nothing declares.
func UndeclaredParents(st *store.Store, ids []names.ID) (found []ast.Diagnostic) {
	var declared *suggest.Index
	for _, id := range ids {
		s := st.Section(id)
		if s.Parent == 0 || s.Parent == store.NoParent || s.ParentLine == nil || st.Section(s.Parent).Declared() {
			continue
		}
		if declared == nil {
			declared = SectionNames(st)
		}
		name := st.Names.Sections.Text(id)
		parent := st.Names.Sections.Text(s.Parent)
		found = append(found, problem.Warningf(parentPlace(st, s), problem.RuleUndeclaredParent,
			"there is no section %s, so %s inherits nothing from it%s",
			ast.Quote(parent), ast.Quote(name), declared.NearestBut(parent, name).Advice()))
	}
	return found
}

// SectionNames returns the declared sections, for suggestions.
func SectionNames(st *store.Store) *suggest.Index {
	return suggest.New(func(yield func(string) bool) {
		for _, id := range st.IDs() {
			if st.Section(id).Declared() && !yield(st.Names.Sections.Text(id)) {
				return
			}
		}
	})
}

// parentPlace returns the parent's name in the header that links s to it, or else the whole line that does.
func parentPlace(st *store.Store, s *store.Section) ast.Place {
	at := s.ParentLine.Place()
	if s.ParentLine == nil || s.ParentLine.Kind != ast.Header || s.Parent == store.NoParent {
		return at
	}
	header := s.ParentLine.NameSpan()
	parent := st.Names.Sections.Text(s.Parent)
	for name := range ast.HeaderNames(at.Source.Text, header) {
		if name.Start != header.Start && name.Of(at.Source.Text) == parent {
			return ast.Place{Source: at.Source, Span: name}
		}
	}
	return at
}
