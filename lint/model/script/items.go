package script

import (
	"iter"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

// Items yields each item of a value, with its place.
func Items(value resolver.Value) iter.Seq[Text] {
	return func(yield func(Text) bool) {
		for item, at := range ItemPlaces(value) {
			if !yield(NewText(item.Raw(), at)) {
				return
			}
		}
	}
}

// ItemPlaces yields each item of a value and its place. It takes linear time, whereas [resolver.Value.Place]
// goes through the list again for each item.
func ItemPlaces(value resolver.Value) iter.Seq2[resolver.Value, ast.Place] {
	return func(yield func(resolver.Value, ast.Place) bool) {
		var at ast.Place
		for i := range value.Len() {
			item := value.Item(i)
			at = placeAfter(at, item)
			if !yield(item, at) {
				return
			}
		}
	}
}

// placeAfter returns the place of an item. It first looks after the item before, with only a # and comments between.
func placeAfter(before ast.Place, item resolver.Value) ast.Place {
	if before.Source == nil || item.Raw() == "" {
		return item.Place()
	}
	text := before.Source.Text
	rest, found := strings.CutPrefix(strings.TrimLeft(text[before.End:], " \t"), "#")
	rest = skipComments(rest)
	if !found || !strings.HasPrefix(rest, item.Raw()) {
		return item.Place()
	}
	start := len(text) - len(rest)
	return ast.Place{Source: before.Source, Span: ast.Span{Start: start, End: start + len(item.Raw())}}
}

// skipComments drops the blanks, line breaks and comments at the start of a text.
func skipComments(text string) string {
	for {
		text = strings.TrimLeft(text, " \t\r\n")
		end := 0
		if strings.HasPrefix(text, ";") {
			end = strings.IndexAny(text, "\r\n")
		}
		if end <= 0 {
			return text
		}
		text = text[end:]
	}
}
