package lsp

import (
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/words"
)

// A markup is a form of text that the editor can show. Its functions keep the user's text from being read as markup.
type markup struct {
	kind  protocol.MarkupKind
	block func(string) string // for lines whose layout matters
	code  func(string) string // for a name in a sentence
	text  func(string) string // for prose
}

var markdown = markup{
	kind:  protocol.MarkupKindMarkdown,
	block: fenced,
	code:  words.Code,
	text:  words.Escape,
}

var plainText = markup{
	kind:  protocol.MarkupKindPlainText,
	block: strings.TrimSpace,
	code:  ast.Printable,
	text:  ast.Printable,
}

// fenced returns text as a Markdown code block.
func fenced(text string) string {
	fence := words.Fence(text, "```")
	return fence + "text\n" + strings.TrimRight(text, "\n") + "\n" + fence
}
