// Package storetest builds and reads small stores, for the tests of the resolver's parts.
package storetest

import (
	"strings"

	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// New returns a store with the given assignments, each written Header.Key=Value.
func New(assignments ...string) *store.Store {
	st := new(store.New(&store.Environment{Names: names.New()}))
	Set(st, assignments...)
	return st
}

// Set makes assignments, under a new version.
func Set(st *store.Store, assignments ...string) {
	st.Version++
	for _, assignment := range assignments {
		header, _, _ := strings.Cut(assignment, ".")
		st.Open(header, store.Cause{})
		section, e := Parse(st, assignment)
		st.Assign(section, &e, store.Cause{})
	}
}

// Parse returns the section and the entry of an assignment.
func Parse(st *store.Store, assignment string) (names.ID, entry.Entry) {
	name, text, _ := strings.Cut(assignment, "=")
	section, key := IDs(st, name)
	return section, entry.New(st.Names, key, text, entry.FileSyntax, entry.Writer{Author: entry.ByProgram})
}

// IDs returns the ids in Header.Key.
func IDs(st *store.Store, name string) (section, key names.ID) {
	header, keyName, _ := strings.Cut(name, ".")
	sectionName, _, _ := strings.Cut(header, "@")
	return st.Names.Sections.Intern(sectionName), st.Names.Keys.Intern(keyName)
}

// Read returns the items of Section.Key with a space between them, or "".
func Read(st *store.Store, name string) string {
	return strings.Join(st.Lookup(IDs(st, name)).Items(), " ")
}

// Silent is the host of a load whose files have no commands and name no folders.
type Silent struct{}

// Run runs nothing.
func (Silent) Run(_ string, section names.ID) (command.Result, names.ID, int) {
	return command.Result{}, section, 0
}

// System knows no name.
func (Silent) System(string) string { return "false" }

// Text finds no value.
func (Silent) Text(_, _ string) string { return "" }

// Texts finds no value.
func (Silent) Texts(_, _ string) []string { return nil }
