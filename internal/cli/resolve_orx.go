package cli

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/export"
	"github.com/cfgtool/cfgtool/resolver"
)

// literalOf returns a value as written, in a form that loads to the same.
func literalOf(v resolver.Value) ast.Literal {
	// The value of @ is its section's name. If that starts with %, it would load again as a command, so the @ stays.
	if v.Len() == 1 && strings.HasPrefix(v.Raw(), "%") && !v.IsCommand() {
		if text, _ := v.String(); text == v.Raw() {
			return ast.Literal{Items: []string{"@"}, Reference: true}
		}
	}
	literal := ast.Literal{Items: v.RawItems(), NoRanges: true}
	for item := range v.Items() {
		literal.NoRanges = literal.NoRanges && !item.IsRange()
	}
	return literal
}

// appendStandalone appends a section in orx syntax that has the given keys, and inherits none.
func appendStandalone(s resolver.Section, out []byte, keys []export.Key) ([]byte, error) {
	link := ast.Unlinked
	hasDefaultParent := s.Cursor().Section("Config").Value("DefaultParent").Exists()
	// A blank before the @@ would be dropped from the name.
	if hasDefaultParent && !strings.HasSuffix(s.Name(), " ") {
		link = ast.LinksNobody
	}
	return export.AppendSection(out, s.Name(), link, "", keys)
}
