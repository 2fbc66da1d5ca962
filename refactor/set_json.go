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

// maxJSONItems is how many items and nulls one JSON text may have in all.
const maxJSONItems = 1_000_000

// ReadAssignments reads JSON in the shape that query prints: sections, their keys, and a list of items for each.
// A text, a number or a truth value stands for a list of one, and null unsets the key. Each item is plain text,
// and no reference. An assignment counts only if the key resolves to something else.
//
// The JSON may have a million items. An error has its place in the JSON, which [ast.Diagnose] gives.
func ReadAssignments(source *ast.Source) ([]Assignment, error) {
	if !utf8.ValidString(source.Text) {
		return nil, fmt.Errorf("%s is not in UTF-8, as JSON must be", source.Name)
	}
	r := &jsonReader{Decoder: json.NewDecoder(strings.NewReader(source.Text))}
	r.UseNumber() // This keeps 1.0 from becoming 1.
	var all []Assignment
	err := r.object("an object of sections", func(section string) error {
		return r.object("an object of keys for "+ast.Quote(section), func(key string) error {
			items, err := r.items()
			value := ast.Literal{Items: items}
			all = append(all, Assignment{Section: section, Key: key, Value: value, IfDifferent: true})
			return err
		})
	})
	if err == nil && strings.TrimSpace(source.Text[r.InputOffset():]) != "" {
		err = errors.New("there is more text after the object")
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the JSON ends too soon")
	}
	if err != nil {
		offset := int(r.InputOffset())
		at := ast.Place{Source: source, Span: ast.Span{Start: offset, End: offset}}
		d := ast.Diagnostic{Place: at, Severity: ast.Error, Rule: "json", Message: err.Error()}
		return nil, ast.NewError(err, d)
	}
	return all, nil
}

// A jsonReader reads token by token, which keeps the order of keys.
type jsonReader struct {
	*json.Decoder
	itemCount int
}

// object reads an object, and calls readMember to read the value of each name. An error calls the object what.
func (r *jsonReader) object(what string, readMember func(name string) error) error {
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
		name, _ := token.(string) // The decoder allows nothing else here.
		if err := readMember(name); err != nil {
			return err
		}
	}
	_, err = r.Token()
	return err
}

// valueToken reads a token of a key's value, and counts it unless it is a bracket.
func (r *jsonReader) valueToken() (json.Token, error) {
	token, err := r.Token()
	if _, isBracket := token.(json.Delim); !isBracket {
		r.itemCount++
	}
	if r.itemCount > maxJSONItems {
		return nil, fmt.Errorf("the JSON has more than %d items; query fewer sections or keys", maxJSONItems)
	}
	return token, err
}

// items reads the value of one key. It returns nil for null.
func (r *jsonReader) items() ([]string, error) {
	token, err := r.valueToken()
	if err != nil || token == nil {
		return nil, err
	}
	if token != json.Delim('[') {
		item, err := itemOf(token)
		return []string{item}, err
	}
	var items []string
	for r.More() {
		token, err := r.valueToken()
		if err != nil {
			return nil, err
		}
		item, err := itemOf(token)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	if _, err := r.Token(); err != nil {
		return nil, err
	}
	if len(items) == 0 {
		return nil, errors.New(`a list needs an item; write [""] for an empty value, or null to unset the key`)
	}
	return items, nil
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
