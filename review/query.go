package review

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/limit"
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

// Select runs a query, and returns the rows in the order of loading. It changes nothing in the config.
func (q Query) Select(c *resolver.Cursor) ([]Row, error) {
	for _, pattern := range append([]string{q.Pattern}, q.Keys...) {
		if _, err := path.Match(pattern, ""); err != nil && !c.Section(pattern).Declared() {
			return nil, fmt.Errorf("%s is no pattern; write \\[ for a plain [", ast.Quote(pattern))
		}
	}
	var rows []Row
	var runaways limit.Runaways
	for section := range c.Sections() {
		fails := func(test Condition) bool { return !test.holds(section.Value(test.Key), &runaways) }
		if q.admits(section) && !slices.ContainsFunc(q.Where, fails) {
			rows = append(rows, Row{section, q.cells(section)})
		}
	}
	return rows, nil
}

func (q Query) admits(section resolver.Section) bool {
	name := section.Name()
	if q.Pattern != "" && !matches(q.Pattern, name) || q.Only != nil && !q.Only(name) {
		return false
	}
	if q.HeirsOf == "" {
		return true
	}
	for ancestor := range section.Lineage() {
		if ancestor.Name() == q.HeirsOf {
			return name != q.HeirsOf
		}
	}
	return false
}

func (q Query) cells(section resolver.Section) (cells []Cell) {
	addAll := func(wanted func(key string) bool) {
		for key, v := range section.All() {
			if v.Exists() && wanted(key) {
				cells = append(cells, Cell{key, v})
			}
		}
	}
	if q.Keys == nil {
		addAll(func(string) bool { return true })
	}
	isNew := func(key string) bool { return !slices.ContainsFunc(cells, func(c Cell) bool { return c.Key == key }) }
	for _, pattern := range q.Keys {
		if isPattern(pattern) {
			addAll(func(key string) bool { return matches(pattern, key) && isNew(key) })
		} else if v := section.Value(pattern); v.Exists() && isNew(pattern) {
			cells = append(cells, Cell{pattern, v})
		}
	}
	return cells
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
	patterns := q.Keys
	if patterns == nil {
		patterns = []string{"*"}
	}
	for _, pattern := range patterns {
		if !isPattern(pattern) {
			add(pattern)
			continue
		}
		for _, row := range rows {
			for _, cell := range row.Cells {
				if !seen[cell.Key] && matches(pattern, cell.Key) {
					add(cell.Key)
				}
			}
		}
	}
	return columns
}

func isPattern(text string) bool { return strings.ContainsAny(text, `*?[\`) }

// matches is [path.Match] for names, in which a / is a character like any other.
func matches(pattern, name string) bool {
	matched, _ := path.Match(strings.ReplaceAll(pattern, "/", "\x00"), strings.ReplaceAll(name, "/", "\x00"))
	return matched || pattern == name
}
