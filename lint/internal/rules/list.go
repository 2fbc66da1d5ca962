package rules

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
)

var splitText = &rule.Rule{
	Name:     "split-text",
	Severity: ast.Warning,
	Summary:  "A text that a # turns into a list",
	Key:      checkSplitText,
}

func checkSplitText(p *rule.Pass, u *model.Use) {
	if u.Value.Len() != 2 || u.Type.List || !u.Type.Has(schema.Text) || u.Value.IsCommand() {
		return
	}
	first, second := u.Value.Item(0).Place(), u.Value.Item(1).Place()
	areNeighbours := first.Source != nil && first.Source == second.Source && first.End <= second.Start
	if !areNeighbours || first.Len() == 0 || second.Len() == 0 {
		return
	}
	// Games draw texts from lists on purpose, so the # must read as a number sign: after a word, and against a digit.
	gap := first.Source.Text[first.End:second.Start]
	if gap != " #" || !strings.Contains(digits, second.Text()[:1]) || strings.ContainsAny(first.Text(), digits) {
		return
	}
	whole := ast.Place{Source: first.Source, Span: ast.Span{Start: first.Start, End: second.End}}
	quoted := `"` + strings.ReplaceAll(whole.Text(), `"`, `""`) + `"`
	d := p.Reportf(whole, "# starts another item, so orx takes either %s or %s at random; write %s",
		ast.Quote(first.Text()), ast.Quote(second.Text()), ast.Printable(quoted))
	proposeText(d, quoted, false)
}

var listTooLong = &rule.Rule{
	Name:     "list-too-long",
	Severity: ast.Warning,
	Summary:  "A list with more items than orx reads",
	Key:      checkListLength,
}

func checkListLength(p *rule.Pass, u *model.Use) {
	if u.Type.Most == 0 || u.Value.Len() <= u.Type.Most {
		return
	}
	extra := u.Value.Item(u.Type.Most)
	switch {
	case extra.Raw() == "" || u.Type.Key.Reader == schema.Orx && p.Code.Mentions(u.Key):
	case u.Type.Key.Overflow != "":
		p.Reportf(extra.Place(), "%s has room for %d of the %d items of %s, so it %s %s",
			u.Type.Key.Reader, u.Type.Most, u.Value.Len(), u.Key, u.Type.Key.Overflow, ast.Quote(extra.Raw()))
	default:
		p.Reportf(extra.Place(), "%s reads %d of the %d items of %s, so it drops %s and any after it",
			u.Type.Key.Reader, u.Type.Most, u.Value.Len(), u.Key, ast.Quote(extra.Raw()))
	}
}
