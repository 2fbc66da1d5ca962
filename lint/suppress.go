package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
)

var unusedIgnore = &Rule{Name: "unused-ignore", Severity: ast.Hint, Summary: "An ignore comment that is not needed, or cannot be read"}

const directive = "cfgtool:"

// An ignore is one rule of a comment "; cfgtool: ignore[rule, rule] reason".
type ignore struct {
	rule  ast.Place
	scope ast.Span
	used  bool
}

// suppress drops the findings that the files' comments ignore, and adds a hint for each comment that drops none.
func suppress(files []*model.File, findings []ast.Diagnostic, rules ruleSet) []ast.Diagnostic {
	type fileAndRule struct{ file, rule string }
	var all []*ignore
	var hints []ast.Diagnostic
	hint := func(at ast.Place, message string) {
		hints = append(hints, ast.Diagnostic{Place: at, Severity: unusedIgnore.Severity, Rule: unusedIgnore.Name, Message: message})
	}
	byRule := map[fileAndRule][]*ignore{}
	for _, f := range files {
		if !f.Contains(directive) {
			continue
		}
		ignores, malformed := readIgnores(f)
		all = append(all, ignores...)
		for _, i := range ignores {
			at := fileAndRule{f.Name, i.rule.Text()}
			byRule[at] = append(byRule[at], i)
		}
		for _, comment := range malformed {
			hint(f.At(comment), "this ignores nothing; write ; cfgtool: ignore[rule] reason")
		}
	}
	findings = slices.DeleteFunc(findings, func(d ast.Diagnostic) (ignored bool) {
		for _, i := range byRule[fileAndRule{d.File(), d.Rule}] {
			if i.scope.Start <= d.Start && d.Start < i.scope.End {
				i.used = true
				ignored = true
			}
		}
		return ignored
	})
	for _, i := range all {
		if name := i.rule.Text(); rules.byName[name] == nil {
			hint(i.rule, rules.unknown(name))
		} else if !i.used && !rules.off[name] {
			hint(i.rule, fmt.Sprintf("there is no %s finding here to ignore; remove it", name))
		}
	}
	return append(findings, hints...)
}

func readIgnores(f *model.File) (ignores []*ignore, malformed []ast.Span) {
	nodes := f.Nodes()
	for i := range nodes {
		for _, comment := range comments(f.Text, &nodes[i]) {
			body, isDirective := strings.CutPrefix(strings.TrimLeft(comment.Of(f.Text), "; \t"), directive)
			if !isDirective {
				continue
			}
			body, opened := strings.CutPrefix(strings.TrimLeft(body, " \t"), "ignore[")
			names, _, closed := strings.Cut(body, "]")
			if !opened || !closed {
				malformed = append(malformed, comment)
				continue
			}
			start := comment.End - len(body)
			for written := range strings.SplitSeq(names, ",") {
				name := strings.TrimSpace(written)
				at := start + strings.Index(written, name)
				ignores = append(ignores, &ignore{rule: f.At(ast.Span{Start: at, End: at + len(name)}), scope: scopeOf(nodes[i:])})
				start += len(written) + 1
			}
		}
	}
	return ignores, malformed
}

// comments returns those of a node, which has several if it is a list that goes over several lines.
func comments(text string, n *ast.Node) (all []ast.Span) {
	for at := n.Value.Start; n.Is(ast.Continued) && strings.Contains(text[at:n.Value.End], ";"); {
		at += strings.IndexByte(text[at:], ';')
		end := at + strings.IndexAny(text[at:], "\r\n")
		all, at = append(all, ast.Span{Start: at, End: end}), min(end, n.Value.End)
	}
	if at := strings.IndexByte(n.Rest.Of(text), ';'); at >= 0 {
		all = append(all, ast.Span{Start: n.Rest.Start + at, End: n.Rest.End})
	}
	return all
}

// scopeOf returns what a comment in the first of nodes applies to: its own line or the next, and for a header all below it.
func scopeOf(nodes []ast.Node) ast.Span {
	for len(nodes) > 1 && (nodes[0].Kind == ast.Comment || nodes[0].Kind == ast.Blank) {
		nodes = nodes[1:]
	}
	scope := nodes[0].Span
	for _, n := range nodes[1:] {
		if nodes[0].Kind != ast.Header || n.Kind == ast.Header {
			break
		}
		scope.End = n.Span.End
	}
	return scope
}
