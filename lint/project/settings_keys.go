package project

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/ini.v1"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/pathname"
)

var projectKeys = []string{
	"entries", "load", "search", "schemas", "orx-schema", "exclude", "baseline", "encryption-key",
}

// readProject reads a key of [project].
func (s *Settings) readProject(key *ini.Key, root string) error {
	items := itemsOf(key.ValueWithShadows()...)
	switch key.Name() {
	case "entries":
		s.Entries = pathsOf(items, root)
	case "search":
		s.search = pathsOf(items, root)
	case "schemas":
		s.schemas = pathsOf(items, root)
	case "load":
		s.load = items
	case "exclude":
		for _, pattern := range items {
			s.exclude = append(s.exclude, withSlashes(pattern))
		}
	case "encryption-key":
		s.EncryptionKey = lastValue(key)
	case "baseline":
		paths := pathsOf(itemsOf(lastValue(key)), root)
		if len(paths) != 1 {
			return errors.New("baseline takes one file")
		}
		s.Baseline = paths[0]
	case "orx-schema":
		return s.readOrxSchema(lastValue(key))
	default:
		return unknownError("setting", key.Name(), projectKeys...)
	}
	return nil
}

func (s *Settings) readOrxSchema(value string) error {
	switch strings.ToLower(value) {
	case "true", "yes", "on", "1":
		s.withoutOrx = false
	case "false", "no", "off", "0":
		s.withoutOrx = true
	default:
		return errors.New("orx-schema is true or false")
	}
	return nil
}

// readRule reads a key of [rules].
func (s *Settings) readRule(key *ini.Key) error {
	names := []string{"off", ast.Hint.String(), ast.Warning.String(), ast.Error.String()} // by severity
	severity := slices.Index(names, strings.ToLower(lastValue(key)))
	if severity < 0 {
		return unknownError("severity", lastValue(key), names...)
	}
	s.Rules[key.Name()] = ast.Severity(severity)
	return nil
}

// readFormat reads a key of [format].
func (s *Settings) readFormat(key *ini.Key) error {
	value := strings.ToLower(lastValue(key))
	switch key.Name() {
	case "align":
		return s.readAlign(value)
	case "indent":
		if value != "keep" && value != "none" {
			return errors.New("indent is keep or none")
		}
		s.Format.Unindent = value == "none"
		return nil
	}
	return unknownError("setting", key.Name(), "align", "indent")
}

// maxColumn is the last column in which the settings may put an =.
const maxColumn = 120

var alignments = map[string]ast.Align{"auto": ast.AlignAuto, "section": ast.AlignSection, "none": ast.AlignNone}

func (s *Settings) readAlign(value string) error {
	if align, isWord := alignments[value]; isWord {
		s.Format.Align = align
		return nil
	}
	column, err := strconv.Atoi(value)
	if err != nil || column < 1 || column > maxColumn {
		return fmt.Errorf("align is auto, section, none, or a column from 1 to %d", maxColumn)
	}
	s.Format.Align = ast.AlignColumn
	s.Format.Column = column
	return nil
}

// lastValue returns the value of the last line that sets a key. ini.v1's Value is that of the first.
func lastValue(key *ini.Key) string {
	values := key.ValueWithShadows()
	if len(values) == 0 {
		return ""
	}
	return values[len(values)-1]
}

// itemsOf splits values at their commas. ini.v1 could do that, but it would also replace %(name)s in them.
func itemsOf(values ...string) (items []string) {
	for item := range strings.SplitSeq(strings.Join(values, ","), ",") {
		item = unquote(strings.TrimSpace(item))
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}

// unquote removes the quotes around one item. ini.v1 removes only those around a whole value.
func unquote(item string) string {
	isQuoted := len(item) >= 2 && item[0] == item[len(item)-1] && (item[0] == '"' || item[0] == '\'')
	if isQuoted {
		return item[1 : len(item)-1]
	}
	return item
}

// pathsOf makes paths absolute. They may be written as on Windows.
func pathsOf(items []string, root string) (paths []string) {
	for _, item := range items {
		paths = append(paths, pathname.Abs(root, withSlashes(item)))
	}
	return paths
}

func withSlashes(name string) string { return strings.ReplaceAll(name, `\`, "/") }
