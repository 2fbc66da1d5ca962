package objects

import (
	"cmp"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

// A reference is a name, and the place in the config that gave it.
type reference struct {
	name  string
	place ast.Place
}

func names(references []reference) (list []string) {
	for _, r := range references {
		list = append(list, r.name)
	}
	return list
}

// A reader reads the keys of one section, and keeps the first error. After it, reads give zero values.
type reader struct {
	section resolver.Section
	err     error
}

func (r *reader) reject(key string, why *failure) {
	if why != nil && r.err == nil {
		why.diagnostic.Message = r.section.Name() + "." + key + ": " + why.diagnostic.Message
		r.err = why.at(cmp.Or(r.section.Value(key).Place(), r.section.Place()))
	}
}

// isUnset reports whether a key is absent, or blank, which is how an heir turns an inherited value off.
func isUnset(v resolver.Value) bool {
	return v.Err() == resolver.ErrNotFound || v.Len() == 1 && v.Raw() == ""
}

func read[T any](r *reader, key string, v resolver.Value, as func(resolver.Value) (T, error)) (result T) {
	if r.err != nil || isUnset(v) {
		return result
	}
	result, err := as(v)
	if err != nil {
		r.reject(key, misread("", err))
	}
	return result
}

// readName takes the result of a command line in which another command failed, as orx does. Working games have those.
func readName(v resolver.Value) (string, error) {
	name, err := v.String()
	if resolver.Usable(err) {
		return name, nil
	}
	return "", err
}

func (r *reader) name(key string, v resolver.Value) reference {
	return reference{read(r, key, v, readName), v.Place()}
}

func (r *reader) flag(key string, fallback bool) bool {
	if v := r.section.Value(key); !isUnset(v) {
		return read(r, key, v, resolver.Value.Bool)
	}
	return fallback
}

func (r *reader) amount(key string) amount {
	a, err := toAmount(read(r, key, r.section.Value(key), resolver.Value.Float))
	r.reject(key, err)
	return a
}

// list reads each item of a key, and leaves out those that are blank.
func (r *reader) list(key string) (list []reference) {
	v := r.section.Value(key)
	for i := range max(v.Len(), 1) { // a key without items may yet have an error
		if next := r.name(key, v.Item(i)); next.name != "" {
			list = append(list, next)
		}
	}
	return list
}

func (r *reader) sections(key string) []reference {
	list := r.list(key)
	for _, named := range list {
		r.checkSection(key, named)
	}
	return list
}

func (r *reader) sectionAt(key string) reference {
	named := r.name(key, r.section.Value(key))
	if named.name == "" {
		return reference{}
	}
	r.checkSection(key, named)
	return named
}

func (r *reader) checkSection(key string, named reference) {
	if s := r.section.Cursor().Section(named.name); r.err == nil && !s.Exists() {
		r.reject(key, missingSection(s).at(named.place))
	}
}
