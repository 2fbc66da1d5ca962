package resolver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
)

// maxEndlessReports bounds the lookups that are traced to name their cycle, as each may take MaxChain steps.
const maxEndlessReports = 1000

func (c *Config) diagnose(st *state) []ast.Diagnostic {
	ids := st.ids()
	return ast.SortDiagnostics(slices.Concat(st.setting.diagnostics, c.undeclaredParents(st, ids), c.cycles(st, ids)))
}

// PastLimit reports whether a diagnostic says that the config is past a limit. Going through all of such a config may take very long.
func PastLimit(d ast.Diagnostic) bool { return d.Rule == RuleLimit }

func (c *Config) undeclaredParents(st *state, ids []id) (found []ast.Diagnostic) {
	var declared *suggest.Index
	for _, of := range ids {
		s := st.section(of)
		if s.parent == 0 || s.parent == noParent || s.linked == nil || st.section(s.parent).declared() {
			continue
		}
		if declared == nil {
			declared = c.sectionNames(st)
		}
		parent := c.sections.text(s.parent)
		found = append(found, ast.Diagnostic{Place: c.parentPlace(s), Severity: ast.Warning, Rule: RuleUndeclaredParent, Message: fmt.Sprintf(
			"there is no section %s, so %s inherits nothing from it%s", ast.Quote(parent), ast.Quote(c.sections.text(of)), declared.NearestBut(parent, c.sections.text(of)).Advice())})
	}
	return found
}

func (c *Config) sectionNames(st *state) *suggest.Index {
	return suggest.New(func(yield func(string) bool) {
		for _, of := range st.ids() {
			if st.section(of).declared() && !yield(c.sections.text(of)) {
				return
			}
		}
	})
}

// parentPlace returns the parent's name in the header that links s to it.
func (c *Config) parentPlace(s *section) ast.Place {
	at := s.linked.place()
	if s.linked != nil && s.linked.kind == ast.Header && s.parent != noParent {
		for name := range ast.HeaderNames(s.linked.file.text, s.linked.name()) {
			if name.Start != int(s.linked.start) && name.Of(s.linked.file.text) == c.sections.text(s.parent) {
				at.Span = name
				break
			}
		}
	}
	return at
}

// cycles reports each cycle of parents, and each of references that a section runs into with a key of its own.
func (c *Config) cycles(st *state, ids []id) (found []ast.Diagnostic) {
	done := false
	trace := func(of, key id) {
		var t trail
		c.lookup(st, of, key, &t)
		found = append(found, c.endlessProblem(st, &t).diagnostic)
		done = len(found) == maxEndlessReports || t.loop == nil // the rest of a chain that is too long would say the same
	}
	depths := newDepths(st, ids)
	for _, of := range ids {
		if done {
			break
		}
		if depths.isFirstEndless(of) {
			trace(of, 0)
		}
		for e := range st.section(of).all() {
			if e.form() == reference && e.from.author != BuiltIn && !done && c.lookup(st, of, e.key, nil) == endless {
				trace(of, e.key)
			}
		}
	}
	return found
}

// depths measures chains of parents, passing each section once.
type depths struct {
	state *state
	of    []int32 // 0 is not measured yet
	path  []id
}

const (
	measuring = -1
	tooDeep   = MaxChain + 1
)

func newDepths(st *state, ids []id) *depths {
	return &depths{state: st, of: make([]int32, slices.Max(append(ids, 0))+1)}
}

// reserve returns the depth of a section, which may be an ancestor of those that were to be measured.
func (d *depths) reserve(of id) int32 {
	if missing := int(of) + 1 - len(d.of); missing > 0 {
		d.of = append(d.of, make([]int32, missing)...)
	}
	return d.of[of]
}

// isFirstEndless reports whether a section's parents have no end, for a reason that no earlier section had.
func (d *depths) isFirstEndless(of id) (first bool) {
	d.path = d.path[:0]
	for ; of != 0 && d.reserve(of) == 0; of = d.state.parentOf(of, d.state.section(of)) {
		d.path, d.of[of] = append(d.path, of), measuring
	}
	depth := d.of[of]
	if depth == measuring {
		depth, first = tooDeep, true
	}
	for _, of := range slices.Backward(d.path) {
		first = first || depth == MaxChain
		depth = min(depth+1, tooDeep)
		d.of[of] = depth
	}
	return first
}

// endlessProblem says why a lookup did not end. A cycle reads the same from wherever it was entered.
func (c *Config) endlessProblem(st *state, t *trail) *problem {
	placeOf := func(h hop) ast.Place {
		if h.entry != nil {
			return h.entry.itemPlace(0)
		}
		if s := st.section(h.section); s.parent != 0 {
			return c.parentPlace(s)
		}
		return ast.Place{}
	}
	if t.loop == nil {
		return &problem{ErrLimit, ast.Diagnostic{Place: placeOf(t.hops[0]), Severity: ast.Error, Rule: RuleLimit, Message: fmt.Sprintf(
			"%v: the chain of parents and references from %s is more than %d long", ErrLimit, ast.Quote(c.sections.text(t.hops[0].section)), MaxChain)}}
	}

	ofReferences := slices.ContainsFunc(t.loop, func(h hop) bool { return h.entry != nil })
	var links []ast.Note
	for _, h := range t.loop {
		if name := c.sections.text(h.section); !ofReferences {
			links = append(links, ast.Note{Place: placeOf(h), Message: name})
		} else if h.entry != nil {
			links = append(links, ast.Note{Place: placeOf(h), Message: name + "." + c.keys.text(h.key)})
		}
	}
	first := slices.Index(links, slices.MaxFunc(links, func(a, b ast.Note) int {
		return cmp.Or(cmp.Compare(a.File(), b.File()), cmp.Compare(a.Start, b.Start), cmp.Compare(a.Message, b.Message))
	}))
	links = slices.Concat(links[first:], links[:first])

	d := ast.Diagnostic{Place: links[0].Place, Severity: ast.Error, Rule: RuleParentCycle}
	var names []string
	for i, link := range links {
		if names = append(names, link.Message); i > 0 && i <= 10 && link.Source != nil {
			d.Notes = append(d.Notes, ast.Note{Place: link.Place, Message: "it goes on from " + link.Message + " here"})
		}
	}
	what, advice := "parents", "on any key that none of them has"
	switch {
	case ofReferences && len(links) == 1:
		d.Rule, what, advice = RuleReferenceCycle, "references", "when it reads the key; for the parent's value, name the parent"
	case ofReferences:
		d.Rule, what, advice = RuleReferenceCycle, "references", "when it reads one of them"
	case slices.ContainsFunc(t.loop, func(h hop) bool { return st.section(h.section).parent == 0 }):
		advice += fmt.Sprintf("; %s is the default parent, so end its ancestors with @@", ast.Quote(c.sections.text(st.defaultParent)))
	}
	d.Message = fmt.Sprintf("%v of %s: %s; orx overflows its stack %s", ErrCycle, what, describeCycle(names), advice)
	return &problem{ErrCycle, d}
}

func describeCycle(names []string) string { return strings.Join(append(names, names[0]), " -> ") }
