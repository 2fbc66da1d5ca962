package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// maxNotes bounds the links of a cycle that get a note.
const maxNotes = 10

// CycleError returns the error for a lookup that does not end.
func CycleError(st *store.Store, asked, key names.ID) error {
	return &lazyCycleError{st.Fork(), asked, key}
}

// A lazyCycleError traces its lookup and builds its [ast.DiagnosticError] only when a caller looks at it.
type lazyCycleError struct {
	store      store.Store
	asked, key names.ID
}

func (e *lazyCycleError) build() *ast.DiagnosticError {
	end, trace := e.store.TraceLookup(e.asked, e.key)
	if end != entry.Endless { // another goroutine wrote between the lookup and the call of CycleError
		return ast.NewError(problem.ErrCycle, problem.Errorf(ast.Place{}, problem.RuleReferenceCycle,
			"%v, which a later write has ended", problem.ErrCycle))
	}
	return describeLookup(&e.store, end, trace)
}

func (e *lazyCycleError) As(target any) bool { return errors.As(e.build(), target) }
func (e *lazyCycleError) Error() string      { return e.build().Error() }
func (e *lazyCycleError) Unwrap() error      { return errors.Unwrap(e.build()) }

// A link is one step of a cycle.
type link struct {
	store.Hop
	name  string
	place ast.Place
}

// describeLookup says why a lookup came back on itself, or did not end.
func describeLookup(st *store.Store, end *entry.Entry, trace *store.Trace) *ast.DiagnosticError {
	if trace.Loop == nil {
		first := trace.Hops[0]
		return ast.NewError(problem.ErrLimit, problem.Errorf(placeOf(st, first), problem.RuleLimit,
			"%v: the chain of parents and references from %s is more than %d long",
			problem.ErrLimit, ast.Quote(st.Names.Sections.Text(first.Section)), store.MaxChain))
	}
	links := linksOf(st, trace.Loop)
	d := ast.Diagnostic{Place: links[0].place, Severity: ast.Error, Rule: problem.RuleReferenceCycle}
	var path []string
	for i, l := range links {
		path = append(path, l.name)
		if i > 0 && i <= maxNotes && l.place.Source != nil {
			d.Notes = append(d.Notes, ast.Note{Place: l.place, Message: "it goes on from " + l.name + " here"})
		}
	}
	kind := "references"
	outcome := "orx overflows its stack when it reads one of them"
	switch {
	case links[0].Entry == nil:
		d.Rule = problem.RuleParentCycle
		kind = "parents"
		outcome = "orx overflows its stack on any key that none of them has"
		if slices.ContainsFunc(links, func(l link) bool { return st.Section(l.Section).Parent == 0 }) {
			name := ast.Quote(st.Names.Sections.Text(st.DefaultParent))
			outcome += fmt.Sprintf("; %s is the default parent, so end its ancestors with @@", name)
		}
	case end != entry.Endless:
		d.Severity = ast.Warning
		outcome = describeShortening(links)
	case len(links) == 1:
		outcome = "orx overflows its stack when it reads the key; for the parent's value, name the parent"
	}
	d.Message = fmt.Sprintf("%v of %s: %s; %s", problem.ErrCycle, kind, problem.DescribeCycle(path), outcome)
	return ast.NewError(problem.ErrCycle, d)
}

// describeShortening explains a loop that a lookup gets out of. Such a loop has a reference that can be shortened.
func describeShortening(links []link) string {
	index := slices.IndexFunc(links, func(l link) bool { return l.CanShorten() })
	e := links[index].Entry
	return fmt.Sprintf("when orx comes back to a reference such as %s, it drops the key and reads %s; "+
		"make one of them lead out of the cycle", ast.Quote(e.Text()), ast.Quote("@"+e.TargetName()))
}

// linksOf returns the references of a loop, or its sections if it has none. They start
// at the one that is written last, so that a cycle reads the same from wherever it was entered.
func linksOf(st *store.Store, loop []store.Hop) (links []link) {
	ofParents := !slices.ContainsFunc(loop, func(h store.Hop) bool { return h.Entry != nil })
	for _, h := range loop {
		name := st.Names.Sections.Text(h.Section)
		if ofParents {
			links = append(links, link{h, name, placeOf(st, h)})
		} else if h.Entry != nil {
			links = append(links, link{h, name + "." + st.Names.Keys.Text(h.Key), placeOf(st, h)})
		}
	}
	last := slices.MaxFunc(links, func(a, b link) int {
		return cmp.Or(
			cmp.Compare(a.place.File(), b.place.File()),
			cmp.Compare(a.place.Start, b.place.Start),
			cmp.Compare(a.name, b.name))
	})
	first := slices.Index(links, last)
	return slices.Concat(links[first:], links[:first])
}

func placeOf(st *store.Store, h store.Hop) ast.Place {
	if h.Entry != nil {
		return h.Entry.ItemPlace(0)
	}
	if s := st.Section(h.Section); s.Parent != 0 {
		return parentPlace(st, s)
	}
	return ast.Place{}
}
