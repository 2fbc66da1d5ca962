package refactor

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cfgtool/cfgtool/ast"
)

// ReadAssignments reads JSON in the shape that query prints: sections, their keys, and a list of items for each.
// A text, a number or a truth value stands for a list of one, and null unsets the key. Each item is plain text,
// and no reference. An assignment counts only if the key resolves to something else.
func ReadAssignments(source *ast.Source) ([]Assignment, error) {
	if !utf8.ValidString(source.Text) {
		return nil, fmt.Errorf("%s is not in UTF-8, as JSON must be", source.Name)
	}
	r := jsonReader{json.NewDecoder(strings.NewReader(source.Text))}
	r.UseNumber() // 1.0 stays 1.0
	var all []Assignment
	err := r.object("an object of sections", func(section string) error {
		return r.object("an object of keys for "+ast.Quote(section), func(key string) error {
			items, err := r.items()
			all = append(all, Assignment{Section: section, Key: key, Value: ast.Literal{Items: items}, IfDifferent: true})
			return err
		})
	})
	if err == nil && strings.TrimSpace(source.Text[r.InputOffset():]) != "" {
		err = errors.New("there is more text after the object")
	}
	if errors.Is(err, io.EOF) {
		err = errors.New("the JSON ends too soon")
	}
	if err != nil {
		at := ast.Place{Source: source, Span: ast.Span{Start: int(r.InputOffset()), End: int(r.InputOffset())}}
		return nil, fmt.Errorf("%s%w", at.Prefix(), err)
	}
	return all, nil
}

// A jsonReader reads token by token, which keeps the order of keys.
type jsonReader struct{ *json.Decoder }

func (r jsonReader) object(what string, member func(name string) error) error {
	token, err := r.Token()
	if err != nil {
		return err
	}
	if token != json.Delim('{') {
		return fmt.Errorf(`expected %s, as in {"Section": {"Key": ["value"]}}`, what)
	}
	for r.More() {
		token, err := r.Token()
		if err != nil {
			return err
		}
		name, _ := token.(string) // the decoder allows nothing else here
		if err := member(name); err != nil {
			return err
		}
	}
	_, err = r.Token()
	return err
}

func (r jsonReader) items() ([]string, error) {
	token, err := r.Token()
	if err != nil || token == nil {
		return nil, err
	}
	if token != json.Delim('[') {
		item, err := itemOf(token)
		return []string{item}, err
	}
	var items []string
	for r.More() {
		token, err := r.Token()
		if err != nil {
			return nil, err
		}
		item, err := itemOf(token)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	if _, err := r.Token(); err != nil || items != nil {
		return items, err
	}
	return nil, errors.New(`a list needs an item; write [""] for an empty value, or null to unset the key`)
}

func itemOf(token json.Token) (string, error) {
	switch item := token.(type) {
	case string:
		return item, nil
	case json.Number:
		return item.String(), nil
	case bool:
		return strconv.FormatBool(item), nil
	}
	return "", errors.New("an item must be a text, a number, true or false")
}
