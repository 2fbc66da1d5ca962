package resolver

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
)

// A Resolved is a key and the value to write for it.
type Resolved struct {
	Key string
	ast.Literal
}

// Literal returns the value as written, in a form that loads to the same.
func (v Value) Literal() ast.Literal {
	if v.entry.Form() == entry.Self && strings.HasPrefix(v.Raw(), "%") { // written out, the name would be a command
		return ast.Literal{Items: []string{"@"}, Reference: true}
	}
	return ast.Literal{Items: v.RawItems(), NoRanges: !v.entry.Ranged()}
}

// AppendResolved appends a section in orx syntax that stands alone: it has the given keys and inherits none.
// Of a key that orx syntax cannot hold it appends nothing, and the error says so.
func (s Section) AppendResolved(out []byte, keys []Resolved) ([]byte, error) {
	link := ast.Unlinked
	if c := s.cursor; !strings.HasSuffix(s.name, " ") && c.defaultParentValue().Exists() {
		link = ast.LinksNobody
	}
	return appendSection(out, s.name, link, "", keys)
}

func appendSection(out []byte, name string, link ast.Link, parent string, keys []Resolved) ([]byte, error) {
	out, err := ast.AppendHeader(out, name, link, parent)
	if err != nil {
		return out, err
	}
	width := 0
	for _, k := range keys {
		if size := utf8.RuneCountInString(k.Key); size <= ast.WidestKey {
			width = max(width, size)
		}
	}
	var errs []error
	for _, k := range keys {
		out, err = ast.AppendEntry(out, k.Key, width, k.Literal)
		if err != nil {
			errs = append(errs, fmt.Errorf("in the section %s, %w", ast.Quote(name), err))
		}
	}
	return out, errors.Join(errs...)
}
