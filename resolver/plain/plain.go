// Package plain exports resolved config as plain INI, for programs that know nothing of inheritance.
//
// Each section has every key that it inherits, references are followed, and the
// items of a list are joined by " # ". Ranges and % values stay as written.
package plain

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gopkg.in/ini.v1"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/export"
	"github.com/cfgtool/cfgtool/resolver"
)

// ErrUnwritable means that ini.v1 would not read a name or a value back as it is.
var ErrUnwritable = errors.New("plain INI cannot hold it")

// File returns the resolved config. It fails if any name or value would not survive, and names each.
//
// For text, use [AppendSection]: ini.v1's own writer does not quote a value that ends
// in a backslash, or a key that starts like a comment.
func File(c *resolver.Cursor) (*ini.File, error) {
	var text []byte
	var errs []error
	for s := range c.Snapshot().Sections() {
		var keys []Key
		for key, v := range s.All() {
			if err := v.Err(); err == nil {
				keys = append(keys, Key{Name: key, Literal: ast.Literal{Items: v.RawItems()}})
			} else if err != resolver.ErrNotFound {
				errs = append(errs, err)
			}
		}
		var err error
		text, err = AppendSection(s, text, keys)
		errs = append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	// By default ini.v1 would let the section A.b inherit from A.
	return ini.LoadSources(ini.LoadOptions{ChildSectionDelimiter: "\n"}, text)
}

// A Key has a Name, and the Items of its value.
type Key = export.Key

// AppendSection appends a section with the given keys, quoted so that ini.v1 reads them
// back with its default options. It leaves out what it cannot so write, and the error says so.
// With those options, ini.v1 also looks in the section A for a key that A.b lacks.
func AppendSection(s resolver.Section, out []byte, keys []Key) ([]byte, error) {
	if s.Name() == "" || strings.Contains(s.Name(), "\n") {
		return out, fmt.Errorf("the section %s: %w", ast.Quote(s.Name()), ErrUnwritable)
	}
	out = append(out, "["+s.Name()+"]\n"...)
	var errs []error
	for _, k := range keys {
		key := k.Name
		value := strings.Join(k.Items, " # ")
		readsBack := !wouldExpand(s, keys, key, value)
		if readsBack && (!isBareKey(key) || !isBare(value, "")) {
			key, value, readsBack = quote(key, value)
		}
		if !readsBack {
			err := fmt.Errorf("the key %s of %s: %w", ast.Quote(k.Name), ast.Quote(s.Name()), ErrUnwritable)
			errs = append(errs, err)
			continue
		}
		out = append(out, key...)
		out = append(out, " = "...)
		out = append(out, value...)
		out = append(out, '\n')
	}
	return out, errors.Join(errs...)
}

var variablePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%\(([^)]+)\)s`) })

// wouldExpand reports whether ini.v1 would put another key's value for a %(name)s, which no
// quoting prevents. It stops at the first that names no key.
func wouldExpand(s resolver.Section, keys []Key, key, value string) bool {
	if !strings.Contains(value, "%(") {
		return false
	}
	found := variablePattern().FindStringSubmatch(value)
	if found == nil {
		return false
	}
	name := found[1]
	inSection := name != key && slices.ContainsFunc(keys, func(k Key) bool { return k.Name == name })
	inDefault := s.Name() != ini.DefaultSection && s.Cursor().Section(ini.DefaultSection).Value(name).Exists()
	return inSection || inDefault
}

// isBareKey reports whether a key needs no quotes. For the key -, ini.v1 makes up a name.
func isBareKey(key string) bool { return key != "" && key != "-" && isBare(key, "=:[") }

func isBare(text, alsoSpecial string) bool {
	const special = "#;\"'`\\\r\n"
	hasSpecial := strings.ContainsAny(text, special) || strings.ContainsAny(text, alsoSpecial)
	return !hasSpecial && text == strings.TrimSpace(text)
}

// quote tries each of ini.v1's ways of quoting, and tests it on ini.v1 itself, because their rules are not documented.
func quote(key, value string) (quotedKey, quotedValue string, readsBack bool) {
	if isBareKey(key) && !strings.ContainsAny(value, "`\r\n") { // nearly every list
		return key, "`" + value + "`", true
	}
	quotes := []string{"", "`", `"""`}
	for _, keyQuote := range quotes {
		for _, valueQuote := range quotes {
			quotedKey = keyQuote + key + keyQuote
			quotedValue = valueQuote + value + valueQuote
			if readsAs(quotedKey+" = "+quotedValue, key, value) {
				return quotedKey, quotedValue, true
			}
		}
	}
	return key, value, false
}

// readsAs reports whether ini.v1 reads a line as the key and the value, and leaves the next line alone.
func readsAs(line, key, value string) bool {
	otherKey := "next" + strings.Repeat("_", len(key))
	file, err := ini.Load([]byte(line + "\n" + otherKey + " = 1\n"))
	if err != nil {
		return false
	}
	keys := file.Section("").Keys()
	return len(keys) == 2 && keys[0].Name() == key && keys[0].Value() == value
}
