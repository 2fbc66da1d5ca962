package lsp

import (
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/words"
)

// A markup is a form of text that the editor can show.
type markup struct {
	kind              protocol.MarkupKind
	block, code, text func(string) string
}

var (
	markdown  = markup{protocol.MarkupKindMarkdown, fenced, words.Code, words.Escape}
	plainText = markup{protocol.MarkupKindPlainText, strings.TrimSpace, ast.Printable, ast.Printable}
)

// fenced keeps config's text from being read as Markdown.
func fenced(text string) string {
	fence := words.Fence(text, "```")
	return fence + "text\n" + strings.TrimRight(text, "\n") + "\n" + fence
}
