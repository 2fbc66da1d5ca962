package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

var unusedIgnore = &Rule{Name: "unused-ignore", Severity: ast.Hint, Summary: "An ignore comment that is not needed, or cannot be read"}

const directive = "cfgtool:"

// An ignore is one rule of a comment "; cfgtool: ignore[rule, rule] reason".
type ignore struct {
	rule  ast.Span
	scope ast.Span
	used  bool
}

// suppress drops the findings that a file's comments ignore, and adds a hint for each comment that drops none.
func suppress(src *ast.Source, findings []ast.Diagnostic, rules ruleSet) []ast.Diagnostic {
	if !strings.Contains(src.Text, directive) {
		return findings
	}
	ignores, malformed := readIgnores(ast.Parse(src))
	byRule := map[string][]*ignore{}
	for _, i := range ignores {
		byRule[i.rule.Of(src.Text)] = append(byRule[i.rule.Of(src.Text)], i)
	}
	findings = slices.DeleteFunc(findings, func(d ast.Diagnostic) (ignored bool) {
		for _, i := range byRule[d.Rule] {
			if d.File() == src.Name && i.scope.Start <= d.Start && d.Start < i.scope.End {
				i.used, ignored = true, true
			}
		}
		return ignored
	})
	hint := func(at ast.Span, message string) {
		findings = append(findings, ast.Diagnostic{Place: ast.Place{Source: src, Span: at}, Severity: unusedIgnore.Severity, Rule: unusedIgnore.Name, Message: message})
	}
	for _, at := range malformed {
		hint(at, "this ignores nothing; write ; cfgtool: ignore[rule] reason")
	}
	for _, i := range ignores {
		if name := i.rule.Of(src.Text); rules.byName[name] == nil {
			hint(i.rule, rules.unknown(name))
		} else if !i.used && rules.on(name) {
			hint(i.rule, fmt.Sprintf("there is no %s finding here to ignore; remove it", name))
		}
	}
	return findings
}

func readIgnores(f *ast.File) (ignores []*ignore, malformed []ast.Span) {
	for i := range f.Nodes {
		for _, comment := range comments(f.Text, &f.Nodes[i]) {
			body, isDirective := strings.CutPrefix(strings.TrimLeft(comment.Of(f.Text), "; \t"), directive)
			body, opened := strings.CutPrefix(strings.TrimLeft(body, " \t"), "ignore[")
			names, _, closed := strings.Cut(body, "]")
			if !isDirective {
				continue
			} else if !opened || !closed {
				malformed = append(malformed, comment)
				continue
			}
			start := comment.End - len(body)
			for written := range strings.SplitSeq(names, ",") {
				name := strings.TrimSpace(written)
				at := start + strings.Index(written, name)
				ignores = append(ignores, &ignore{rule: ast.Span{Start: at, End: at + len(name)}, scope: scopeOf(f.Nodes[i:])})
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
