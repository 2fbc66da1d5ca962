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
	out = append(append(append(out, '['), s.Name()...), "]\n"...)
	var errs []error
	for _, k := range keys {
		key, value := k.Name, strings.Join(k.Items, " # ")
		readsBack := !expands(s, keys, key, value)
		if readsBack && (!isBareKey(key) || !isBare(value, "")) {
			key, value, readsBack = quote(key, value)
		}
		if !readsBack {
			errs = append(errs, fmt.Errorf("the key %s of %s: %w", ast.Quote(k.Name), ast.Quote(s.Name()), ErrUnwritable))
			continue
		}
		out = append(append(append(append(out, key...), " = "...), value...), '\n')
	}
	return out, errors.Join(errs...)
}

var variable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%\(([^)]+)\)s`) })

// expands reports whether ini.v1 would put another key's value for a %(name)s, which no
// quoting prevents. It stops at the first that names no key.
func expands(s resolver.Section, keys []Key, key, value string) bool {
	if !strings.Contains(value, "%(") {
		return false
	}
	found := variable().FindStringSubmatch(value)
	if found == nil {
		return false
	}
	name := found[1]
	inSection := name != key && slices.ContainsFunc(keys, func(k Key) bool { return k.Name == name })
	return inSection || s.Name() != ini.DefaultSection && s.Cursor().Section(ini.DefaultSection).Value(name).Exists()
}

// isBareKey leaves out -, for which ini.v1 makes up a name.
func isBareKey(key string) bool { return key != "" && key != "-" && isBare(key, "=:[") }

func isBare(text, alsoSpecial string) bool {
	return text == strings.TrimSpace(text) && !strings.ContainsAny(text, "#;\"'`\\\r\n") && !strings.ContainsAny(text, alsoSpecial)
}

// quote tries ini.v1's ways of quoting, and lets it judge, because their rules are written down nowhere.
func quote(key, value string) (quotedKey, quotedValue string, readsBack bool) {
	if isBareKey(key) && !strings.ContainsAny(value, "`\r\n") { // nearly every list
		return key, "`" + value + "`", true
	}
	quotes := []string{"", "`", `"""`}
	for _, k := range quotes {
		for _, v := range quotes {
			quotedKey, quotedValue = k+key+k, v+value+v
			file, err := ini.Load([]byte(quotedKey + " = " + quotedValue + "\nnext" + strings.Repeat("_", len(key)) + " = 1\n"))
			if err != nil {
				continue
			}
			if read := file.Section("").Keys(); len(read) == 2 && read[0].Name() == key && read[0].Value() == value {
				return quotedKey, quotedValue, true
			}
		}
	}
	return key, value, false
}
