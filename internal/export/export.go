// Package export writes sections in orx syntax, for saves and for the output of the command line.
//
// Package ast knows how to write one header or one entry so that it reads back the same. This package adds the layout
// of a whole section, so that a saved config and the output of resolve look alike.
package export

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/column"
)

// A Key is a key and the value to write for it.
type Key struct {
	Name string
	ast.Literal
}

// AppendSection appends a header and its keys, with their values aligned.
// It leaves out any key that orx syntax cannot hold, and the error names each.
func AppendSection(out []byte, name string, link ast.Link, parent string, keys []Key) ([]byte, error) {
	out, err := ast.AppendHeader(out, name, link, parent)
	if err != nil {
		return out, err
	}
	width := 0
	for _, k := range keys {
		if length := utf8.RuneCountInString(k.Name); length <= column.WidestKey {
			width = max(width, length)
		}
	}
	var errs []error
	for _, k := range keys {
		out, err = ast.AppendEntry(out, k.Name, width, k.Literal)
		if err != nil {
			errs = append(errs, fmt.Errorf("in the section %s, %w", ast.Quote(name), err))
		}
	}
	return out, errors.Join(errs...)
}
