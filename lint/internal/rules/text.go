package rules

import (
	"strings"
	"unicode/utf8"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
)

var encoding = &rule.Rule{
	Name:     ast.RuleEncoding,
	Severity: ast.Error,
	Summary:  "Text that is not UTF-8",
	Program:  reportLoading,
	File:     checkEncoding,
}

func checkEncoding(p *rule.Pass, f *model.File) {
	if utf8.ValidString(f.Text) {
		return
	}
	for _, n := range f.Nodes() {
		for _, span := range []ast.Span{n.Name, n.Value} {
			if text := span.Of(f.Text); n.Kind != ast.Invalid && !utf8.ValidString(text) {
				d := p.Reportf(f.At(span), "%s is not UTF-8, so orx cannot show it or match it with text that is; "+
					"save the file as UTF-8", ast.Quote(text))
				d.Severity = ast.Warning
				return // one save mends them all
			}
		}
	}
}

var commentMarker = &rule.Rule{
	Name:     "comment-marker",
	Severity: ast.Warning,
	Summary:  "A comment that starts with # or //",
	File:     checkCommentMarkers,
}

func checkCommentMarkers(p *rule.Pass, f *model.File) {
	for _, n := range f.Entries() {
		key := n.Name.Of(f.Text)
		for _, marker := range [...]string{"#", "//"} {
			if !strings.HasPrefix(key, marker) || p.Code.Mentions(key) || p.Has(key, model.Mentioned) {
				continue
			}
			d := p.Reportf(f.At(n.Name), "%s starts no comment: orx reads this line as the key %s; start it with ;",
				marker, ast.Quote(key))
			if !n.Is(ast.Block | ast.Continued) {
				d.Fix = []ast.Edit{{Span: ast.Span{Start: n.Name.Start, End: n.Name.Start + len(marker)}, Text: ";"}}
			}
		}
	}
}

var emptyQuotes = &rule.Rule{
	Name:     "empty-quotes",
	Severity: ast.Warning,
	Summary:  `A value written ""`,
	File:     checkEmptyQuotes,
}

func checkEmptyQuotes(p *rule.Pass, f *model.File) {
	if !strings.Contains(f.Text, `""`) {
		return
	}
	for _, n := range f.Entries() {
		if !n.Is(ast.Block) && n.Value.Of(f.Text) == `"` && f.Text[n.Value.Start-1] == '"' {
			quotes := f.At(ast.Span{Start: n.Value.Start - 1, End: n.Value.End})
			d := p.Reportf(quotes, `orx reads "" as one quote, not as an empty text; write nothing after the =`)
			proposeText(d, "", false)
		}
	}
}

var swallowedLine = &rule.Rule{
	Name:     "swallowed-line",
	Severity: ast.Warning,
	Summary:  "A list or a block that takes in the next key or header",
	File:     checkSwallowedLines,
}

func checkSwallowedLines(p *rule.Pass, f *model.File) {
	for _, n := range f.Entries() {
		if n.Is(ast.Continued) {
			checkContinuedList(p, f, n)
		} else if n.Is(ast.Block) {
			checkOpenBlock(p, f, n)
		}
	}
}

// looksLikeALine reports whether text is a header, or a key and its =. A command such as "== a b" is neither.
func looksLikeALine(text string) bool {
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		return true
	}
	key, rest, found := strings.Cut(text, "=")
	key = strings.TrimRight(key, " \t+")
	return found && key != "" && !strings.ContainsAny(key, " \t\"<,()%") && key != ">" && !strings.HasPrefix(rest, "=")
}

func checkContinuedList(p *rule.Pass, f *model.File, n *ast.Node) {
	var before ast.Span
	for item := range n.Items(f.Text) {
		startsLine := before.End > 0 && strings.ContainsAny(f.Text[before.End:item.Start], "\r\n")
		if startsLine && looksLikeALine(item.Of(f.Text)) {
			hash := before.End + strings.IndexByte(f.Text[before.End:], '#')
			d := p.Reportf(f.At(ast.Span{Start: hash, End: hash + 1}),
				"this # carries the list on, so orx takes %s as an item of %s; remove the #",
				ast.Quote(item.Of(f.Text)), n.Name.Of(f.Text))
			d.Guess = []ast.Edit{{Span: ast.Span{Start: before.End, End: hash + 1}}}
			return
		}
		before = item
	}
}

// checkOpenBlock finds a block that is closed by the quote that was meant to open a later one.
func checkOpenBlock(p *rule.Pass, f *model.File, n *ast.Node) {
	text := n.Value.Of(f.Text)
	lastLine := strings.LastIndexAny(text, "\r\n")
	last := strings.TrimSpace(text[lastLine+1:])
	if lastLine >= 0 && strings.HasSuffix(last, "=") && looksLikeALine(last) {
		p.Reportf(f.At(ast.Span{Start: n.Value.Start - 1, End: n.Value.Start}),
			`this block has no closing ", so orx reads on to the one after %s, and loses the keys between; add the "`,
			ast.Quote(last))
	}
}
