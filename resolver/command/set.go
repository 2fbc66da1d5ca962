package command

import (
	"iter"
	"maps"
	"slices"
	"strings"
)

// maxAliasDepth is how many aliases in a row orx takes arguments from.
const maxAliasDepth = 32

// A Set is commands and aliases by name, in any letter case. It lies over the
// set that it extends, which must no longer change.
type Set struct {
	base  *Set
	names map[string]binding
	build func() *Set // if it is not nil, it builds the set at its first use
}

func (s *Set) bindings() map[string]binding {
	if s.build != nil {
		return s.build().names
	}
	return s.names
}

// A binding is a command or an alias. The zero binding hides an alias that was removed.
type binding struct {
	name         string
	command      *Command
	target, args string
}

// Extend returns a set that starts with the contents of s, and can change by itself.
func (s *Set) Extend() *Set {
	if s.base != nil && s.base.base != nil { // a search passes at most three sets
		return &Set{base: s.base, names: maps.Clone(s.names)}
	}
	return &Set{base: s, names: map[string]binding{}}
}

func (s *Set) find(name string) binding {
	name = Lower(name)
	for ; s != nil; s = s.base {
		if b, found := s.bindings()[name]; found {
			return b
		}
	}
	return binding{}
}

// Add adds commands, in place of any with the same names.
func (s *Set) Add(commands ...*Command) {
	for _, c := range commands {
		s.names[Lower(c.Name)] = binding{name: c.Name, command: c}
	}
}

// AddAlias makes name stand for target with args before the caller's own. It refuses,
// and reports false, if name is a command or the alias would lead back to itself.
func (s *Set) AddAlias(name, target, args string) bool {
	if name == "" || s.find(name).command != nil {
		return false
	}
	next := target
	for depth := 0; next != ""; depth++ {
		if Lower(next) == Lower(name) || depth == maxAliasDepth {
			return false
		}
		next = s.find(next).target
	}
	s.names[Lower(name)] = binding{name: name, target: target, args: args}
	return true
}

// AddAliases reads lines that each hold a command and then its aliases.
func (s *Set) AddAliases(table string) {
	for line := range strings.Lines(table) {
		// Each alias stands for the name before it, so redefining one changes those after it.
		names := strings.Fields(line)
		for i := 1; i < len(names); i++ {
			s.names[Lower(names[i])] = binding{name: names[i], target: names[i-1]}
		}
	}
}

// RemoveAlias reports whether there was such an alias.
func (s *Set) RemoveAlias(name string) bool {
	if s.find(name).target == "" {
		return false
	}
	s.names[Lower(name)] = binding{}
	return true
}

// CopyAlias makes name mean what it does in another set, which may be nothing.
func (s *Set) CopyAlias(name string, from *Set) { s.names[Lower(name)] = from.find(name) }

// Find returns the command that name stands for, or nil, and the arguments
// that aliases supply, in the order in which they are passed.
func (s *Set) Find(name string) (c *Command, args []string) {
	b := s.find(name)
	for depth := 0; b.target != "" && depth < maxAliasDepth; depth++ {
		if b.args != "" {
			args = slices.Insert(args, 0, b.args)
		}
		b = s.find(b.target)
	}
	return b.command, args
}

// Names yields the name of each command and alias, sorted.
func (s *Set) Names() iter.Seq[string] {
	var names []string
	for layer := s; layer != nil; layer = layer.base {
		for key := range layer.bindings() {
			if name := s.find(key).name; name != "" {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Values(slices.Compact(names))
}
