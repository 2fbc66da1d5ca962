package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
)

// missingSections offers to create each section that the lines of a span name and that is not there.
func (v *view) missingSections(span ast.Span) (additions []action) {
	lines := v.wholeLines(span)
	seen := map[string]bool{}
	for _, link := range v.game.LinksIn(v.modelFile) {
		name := link.Target.Name
		isOnLines := link.Start >= lines.Start && link.End <= lines.End
		if !isOnLines || seen[name] || !v.needsMissingSection(link) {
			continue
		}
		seen[name] = true
		text, err := sectionText(name, v.program.MissingKeys(name, link.Kinds))
		if err != nil {
			continue // No header can hold that name.
		}
		end := endOfCode(v.modelFile.BlockAt(link.Start))
		text = strings.ReplaceAll("\n\n"+text, "\n", v.source.LineEnd())
		edits := []ast.Edit{{Span: ast.Span{Start: end, End: end}, Text: text}}
		additions = append(additions, action{title: "Create the section " + ast.Quote(name), edits: edits})
	}
	return additions
}

func (v *view) needsMissingSection(link model.Link) bool {
	readsSection := link.Target.Category == model.SectionCategory && link.Editable() && !link.Effect.Changes()
	return readsSection && v.program.IsMissing(&link)
}

// sectionText returns a section whose keys have no values yet, without its last line end.
func sectionText(name string, keys []string) (string, error) {
	header, err := ast.AppendHeader(nil, name, ast.Unlinked, "")
	lines := []string{strings.TrimSpace(string(header))}
	width := 0
	for _, key := range keys {
		width = max(width, len(key))
	}
	for _, key := range keys {
		lines = append(lines, fmt.Sprintf("%-*s =", width, key))
	}
	return strings.Join(lines, "\n"), err
}

// endOfCode returns the end of a block's last line of code. The comments after that belong to the next header.
func endOfCode(b *model.Block) int {
	for _, n := range slices.Backward(b.Nodes) {
		if n.Kind != ast.Blank && n.Kind != ast.Comment {
			return n.Rest.End
		}
	}
	return b.Nodes[0].Rest.End
}
