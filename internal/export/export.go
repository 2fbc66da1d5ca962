// Package export writes sections in orx syntax, for saves and for the output of the command line.
package export

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/cfgtool/cfgtool/ast"
)

// A Key is a key and the value to write for it.
type Key struct {
	Name string
	ast.Literal
}

// AppendSection appends a header and its keys, with their values aligned.
// Of a key that orx syntax cannot hold it appends nothing, and the error says so.
func AppendSection(out []byte, name string, link ast.Link, parent string, keys []Key) ([]byte, error) {
	out, err := ast.AppendHeader(out, name, link, parent)
	if err != nil {
		return out, err
	}
	width := 0
	for _, k := range keys {
		if size := utf8.RuneCountInString(k.Name); size <= ast.WidestKey {
			width = max(width, size)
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
