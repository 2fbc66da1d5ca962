package lint

import (
	"path"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/schema"
)

var misspeltSection = &Rule{
	Name: "misspelt-section", Severity: ast.Warning, Summary: "A section that is nearly one that orx reads settings from", Unanimous: true,
	Section: func(p *Pass, s *Section) {
		meant, kind := p.meantSettings(s)
		if kind == nil {
			return
		}
		at := p.Cursor.Section(s.Name).Place()
		if i := strings.Index(at.Text(), s.Name); i >= 0 {
			at.Span = ast.Span{Start: at.Start + i, End: at.Start + i + len(s.Name)}
		}
		d := p.Reportf(at, "%s reads no section %s, so these settings have no effect", kind.Keys[0].Reader, ast.Quote(s.Name))
		advise(d, s.Name, doubt(meant, true)) // its keys may override those under the right name
	},
}

// meantSettings returns the settings that a section was meant to be, or a nil kind.
// Nothing may name it, and it must have a near name and mostly their keys.
func (p *Pass) meantSettings(s *Section) (suggest.Match, *schema.Kind) {
	if !s.named.Empty() || len(s.heirs) > 0 || len(s.Name) > p.longestSettings+2 {
		return suggest.Match{}, nil
	}
	nearest := p.settingsNames.Nearest(s.Name)
	if nearest.Name == "" || isVariant(s.Name, nearest.Name) || p.isNamed(s.Name) {
		return suggest.Match{}, nil
	}
	h, kind := p.Cursor.Section(s.Name), p.settings[nearest.Name]
	// Code that is kept elsewhere may select an input set by a name such as Inputs.
	maySelect := p.Code.Files == 0 && strings.HasPrefix(s.Name, nearest.Name)
	all, known, telling := 0, 0, nearest.Edits == 0
	for name := range h.OwnKeys() {
		key := kind.Key(name)
		if all++; key == nil {
			continue
		}
		known++
		telling = telling || !p.TypeOf(name, p.kinds.ordinary).Listed ||
			key.Has(schema.Folder) && path.Ext(h.Value(name).Raw()) == "" ||
			!p.signOf(name).marks.Empty() && nearest.Edits == 1 && !maySelect
	}
	if known == 0 || 2*known < all || !telling {
		return suggest.Match{}, nil
	}
	return nearest, kind
}

// isVariant reports whether a name adds to another on purpose, as Input2, UIInput and _Display do.
func isVariant(name, of string) bool {
	before, after, found := strings.Cut(name, of)
	return found && (before != "" && !strings.EqualFold(before, of[:1]) || strings.ToUpper(after) == after && after != "")
}
