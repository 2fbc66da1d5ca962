package lint

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
)

var unusedIgnore = &Rule{
	Name:     "unused-ignore",
	Severity: ast.Hint,
	Summary:  "An ignore comment that is not needed, or cannot be read",
}

const directive = "cfgtool:"

// An ignore is one rule of a comment "; cfgtool: ignore[rule, rule] reason".
type ignore struct {
	rule  ast.Place
	scope ast.Span
	// blockEnd is the end of the block that scope is in.
	blockEnd int
	used     bool
}

type fileAndRule struct{ file, rule string }

// suppress drops the findings that the files' comments ignore, and adds a hint for each comment that drops none.
func suppress(files []*model.File, findings []ast.Diagnostic, rules ruleSet) []ast.Diagnostic {
	var hints []ast.Diagnostic
	byRule := map[fileAndRule][]*ignore{}
	for _, f := range files {
		if !f.Contains(directive) {
			continue
		}
		ignores, malformed := readIgnores(f)
		for _, i := range ignores {
			key := fileAndRule{f.Name, i.rule.Text()}
			byRule[key] = append(byRule[key], i)
		}
		for _, comment := range malformed {
			hints = append(hints, hintAt(f.At(comment), "this ignores nothing; write ; cfgtool: ignore[rule] reason"))
		}
	}
	findings = slices.DeleteFunc(findings, func(d ast.Diagnostic) bool {
		return markUsed(byRule[fileAndRule{d.File(), d.Rule}], d.Start)
	})
	for key, ignores := range byRule {
		for _, i := range ignores {
			if rules.byName[key.rule] == nil {
				hints = append(hints, hintAt(i.rule, rules.unknown(key.rule)))
			} else if !i.used && !rules.off[key.rule] {
				message := fmt.Sprintf("there is no %s finding here to ignore; remove it", key.rule)
				hints = append(hints, hintAt(i.rule, message))
			}
		}
	}
	return append(findings, hints...)
}

func hintAt(at ast.Place, message string) ast.Diagnostic {
	return ast.Diagnostic{Place: at, Severity: unusedIgnore.Severity, Rule: unusedIgnore.Name, Message: message}
}

// markUsed marks the ignores whose scope has an offset, and reports whether there is one.
// They are in order of place, so only those in the offset's block need to be looked at.
func markUsed(ignores []*ignore, offset int) (found bool) {
	after := sort.Search(len(ignores), func(i int) bool { return ignores[i].scope.Start > offset })
	for _, i := range slices.Backward(ignores[:after]) {
		if i.blockEnd <= offset {
			break
		}
		if offset < i.scope.End {
			i.used = true
			found = true
		}
	}
	return found
}

func readIgnores(f *model.File) (ignores []*ignore, malformed []ast.Span) {
	nodes := f.Nodes()
	for i := range nodes {
		for _, comment := range comments(f.Text, &nodes[i]) {
			body, isDirective := strings.CutPrefix(strings.TrimLeft(comment.Of(f.Text), "; \t"), directive)
			if !isDirective {
				continue
			}
			names, ok := ruleNames(body, comment.End)
			if !ok {
				malformed = append(malformed, comment)
				continue
			}
			scope, blockEnd := scopeOf(f, nodes[i:])
			for _, name := range names {
				ignores = append(ignores, &ignore{rule: f.At(name), scope: scope, blockEnd: blockEnd})
			}
		}
	}
	return ignores, malformed
}

// ruleNames returns the places of the names in "ignore[rule, rule] reason", given the offset of the text's end.
func ruleNames(text string, end int) (names []ast.Span, ok bool) {
	text, opened := strings.CutPrefix(strings.TrimLeft(text, " \t"), "ignore[")
	list, _, closed := strings.Cut(text, "]")
	if !opened || !closed {
		return nil, false
	}
	offset := end - len(text)
	for written := range strings.SplitSeq(list, ",") {
		name := strings.TrimSpace(written)
		start := offset + strings.Index(written, name)
		names = append(names, ast.Span{Start: start, End: start + len(name)})
		offset += len(written) + len(",")
	}
	return names, true
}

// comments returns those of a node, which has several if it is a list that goes over several lines.
func comments(text string, n *ast.Node) (all []ast.Span) {
	for at := n.Value.Start; n.Is(ast.Continued) && strings.Contains(text[at:n.Value.End], ";"); {
		at += strings.IndexByte(text[at:], ';')
		end := at + strings.IndexAny(text[at:], "\r\n")
		all = append(all, ast.Span{Start: at, End: end})
		at = min(end, n.Value.End)
	}
	if at := strings.IndexByte(n.Rest.Of(text), ';'); at >= 0 {
		all = append(all, ast.Span{Start: n.Rest.Start + at, End: n.Rest.End})
	}
	return all
}

// scopeOf returns what a comment in the first of nodes applies to: its own line or the next, and for a header all the
// lines below it. It also returns the end of the block that this is in.
func scopeOf(f *model.File, nodes []ast.Node) (scope ast.Span, blockEnd int) {
	for len(nodes) > 1 && (nodes[0].Kind == ast.Comment || nodes[0].Kind == ast.Blank) {
		nodes = nodes[1:]
	}
	scope = nodes[0].Span
	block := f.BlockAt(scope.Start).Nodes
	blockEnd = block[len(block)-1].Span.End
	if nodes[0].Kind == ast.Header {
		scope.End = blockEnd
	}
	return scope, blockEnd
}
