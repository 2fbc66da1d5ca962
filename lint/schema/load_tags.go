package schema

import (
	"fmt"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

// A tagReader applies one tag, written "tag" or "tag(argument)". It reports whether it knows the tag.
type tagReader func(tag, argument string) (known bool, err error)

// readDescription returns the item of a value at index, and passes each later item to readTag.
// A # in a description starts a new item, so an item that is no tag is added back to the description.
func readDescription(v resolver.Value, index int, readTag tagReader) (string, error) {
	description := v.Item(index).Raw()
	for i := index + 1; i < v.Len(); i++ {
		item := v.Item(i).Raw()
		known, err := applyTag(item, readTag)
		if err != nil {
			return description, err
		}
		if !known {
			description += " # " + item
		}
	}
	return description, nil
}

func applyTag(item string, readTag tagReader) (known bool, err error) {
	tag, argument, ok := cutCall(item)
	if !ok {
		return false, nil
	}
	return readTag(tag, argument)
}

// cutCall splits "name(argument)", or a bare "name". It reports false if the closing bracket is missing.
func cutCall(text string) (name, argument string, ok bool) {
	name, argument, opens := strings.Cut(strings.TrimSpace(text), "(")
	argument, closes := strings.CutSuffix(argument, ")")
	return name, argument, opens == closes
}

// bracketError says why cutCall refused a text.
func bracketError(text string) error {
	if strings.Contains(text, ")") {
		return fmt.Errorf("%s should end at its ); a description follows a #, outside any quotes", ast.Quote(text))
	}
	return fmt.Errorf("%s lacks its closing )", ast.Quote(text))
}

// cutRemoved reads "removed(Successor)", which stands in place of a type or a usage.
func cutRemoved(text string) (successor string, isRemoved bool) {
	name, successor, ok := cutCall(text)
	if !ok || name != "removed" {
		return "", false
	}
	return successor, true
}
