package review

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Query selects sections, and the keys to show of each. A section must pass every test that is given.
type Query struct {
	// Pattern is a section's name, in which * stands for any text, ? for any character, and [a-z] for one of a set.
	Pattern string
	// HeirsOf selects the sections that inherit from this one, directly or not.
	HeirsOf string
	Where   []Condition
	// Only, if it is not nil, is one more test, such as that of a kind.
	Only func(section string) bool
	// Keys are names or patterns of the keys to show. If it is nil, all are shown.
	Keys []string
}

// OfKind returns a test for [Query.Only]: whether the engine reads a section as a kind.
func OfKind(p *model.Program, kind string) (func(section string) bool, error) {
	view := p.NewView()
	names := view.Schema.KindNames(view.Schema.All)
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, kind) })
	if i < 0 {
		advice := cmp.Or(suggest.Of(names).Nearest(kind).Advice(), "; choose one of "+strings.Join(names, ", "))
		return nil, fmt.Errorf("there is no kind %s%s", ast.Quote(kind), advice)
	}
	wanted := view.Schema.Named(names[i])
	return func(name string) bool {
		section := view.Section(name)
		return section != nil && section.Kinds.Meets(wanted)
	}, nil
}

// A Row is a selected section, with those of the chosen keys that have a value.
type Row struct {
	Section resolver.Section
	Cells   []Cell
}

// A Cell is a key and its resolved value.
type Cell struct {
	Key   string
	Value resolver.Value
}

// maxQueryText is the most bytes that a pattern or a condition may have.
const maxQueryText = 4096

// Select runs a query, and returns the rows in the order of loading. It changes nothing in the config.
//
// The error wraps [resolver.ErrLimit] if several % values that the conditions test do not end.
func (q Query) Select(c *resolver.Cursor) ([]Row, error) {
	for _, pattern := range append([]string{q.Pattern}, q.Keys...) {
		// A section whose name is no valid pattern can still be asked for by that name.
		if err := checkPattern(pattern); err != nil && !c.Section(pattern).Declared() {
			return nil, err
		}
	}
	var rows []Row
	var tester conditionTester
	for section := range c.Sections() {
		if q.matchesNames(section) && tester.passesAll(section, q.Where) {
			rows = append(rows, Row{Section: section, Cells: q.cells(section)})
		}
		if tester.runaways.TooMany() {
			return nil, tester.lastError
		}
	}
	return rows, nil
}

// matchesNames applies all tests but the conditions.
func (q Query) matchesNames(section resolver.Section) bool {
	switch name := section.Name(); {
	case q.Pattern != "" && !matchesPattern(q.Pattern, name):
		return false
	case q.Only != nil && !q.Only(name):
		return false
	}
	return q.HeirsOf == "" || isHeir(section, q.HeirsOf)
}

func (q Query) cells(section resolver.Section) (cells []Cell) {
	// A key can come twice only if several patterns match it.
	var isAdded map[string]bool
	if len(q.Keys) > 1 {
		isAdded = map[string]bool{}
	}
	add := func(key string, v resolver.Value) {
		if !v.Exists() || isAdded[key] {
			return
		}
		cells = append(cells, Cell{Key: key, Value: v})
		if isAdded != nil {
			isAdded[key] = true
		}
	}
	for _, pattern := range q.keyPatterns() {
		if !isPattern(pattern) {
			add(pattern, section.Value(pattern))
			continue
		}
		for key, v := range section.All() {
			if matchesPattern(pattern, key) {
				add(key, v)
			}
		}
	}
	return cells
}

func (q Query) keyPatterns() []string {
	if q.Keys == nil {
		return []string{"*"}
	}
	return q.Keys
}

// Columns returns the keys of a table of rows: each that the query names, and each that a pattern has found.
func (q Query) Columns(rows []Row) (columns []string) {
	seen := map[string]bool{}
	add := func(key string) {
		if !seen[key] {
			seen[key] = true
			columns = append(columns, key)
		}
	}
	for _, pattern := range q.keyPatterns() {
		if !isPattern(pattern) {
			add(pattern)
			continue
		}
		for _, row := range rows {
			for _, cell := range row.Cells {
				if !seen[cell.Key] && matchesPattern(pattern, cell.Key) {
					add(cell.Key)
				}
			}
		}
	}
	return columns
}

func isPattern(text string) bool { return strings.ContainsAny(text, `*?[\`) }

func checkPattern(pattern string) error {
	if len(pattern) > maxQueryText {
		return fmt.Errorf("a pattern may have %d bytes, and this one has %d", maxQueryText, len(pattern))
	}
	if _, err := path.Match(pattern, ""); err != nil {
		return fmt.Errorf("%s is no pattern; write \\[ for a plain [", ast.Quote(pattern))
	}
	return nil
}

// matchesPattern is [path.Match] for names, in which a / is a character like any other.
func matchesPattern(pattern, name string) bool {
	if pattern == "*" || pattern == name {
		return true
	}
	hideSlashes := func(text string) string { return strings.ReplaceAll(text, "/", "\x00") }
	matched, _ := path.Match(hideSlashes(pattern), hideSlashes(name)) // A bad pattern matches nothing.
	return matched
}
