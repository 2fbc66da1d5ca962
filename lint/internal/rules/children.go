package rules

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

var childCycle = &rule.Rule{
	Name: "child-cycle", Severity: ast.Error, Summary: "An object that contains itself",
	Whole: func(p *rule.Pass) {
		w := childWalk{pass: p, state: map[*model.Section]walkState{}}
		for _, kind := range p.Schema.Kinds {
			for _, key := range kind.Keys {
				if key.Children && p.Has(key.Name, model.Assigned|model.Written) {
					w.keys = append(w.keys, key)
				}
			}
		}
		for s := range p.OwnSections() {
			w.walkFrom(s)
		}
	},
}

type walkState uint8

const (
	unseen walkState = iota
	onPath
	finished
)

// A childWalk goes depth first through the sections that are made with each other. It keeps its own stack, as chains may be long.
type childWalk struct {
	pass  *rule.Pass
	keys  []*schema.Key
	state map[*model.Section]walkState // only of sections that have children
	path  []creation
}

// A creation is one section on the path, and how far the walk has got through its children.
type creation struct {
	section  *model.Section
	children []child
	next     int
}

type child struct {
	key  *schema.Key
	item resolver.Value
}

func (w *childWalk) childrenOf(s *model.Section) (children []child) {
	var last string
	for _, key := range w.keys {
		isTemplate := key.Reader == schema.Objects && s.OnlyInherited()
		if !s.Kinds.Meets(key.Kind.Self) || isTemplate || key.Name == last {
			continue
		}
		last = key.Name
		for item := range w.pass.Value(s.Name, key.Name).Items() {
			children = append(children, child{key, item})
		}
	}
	// OnPrepare can refuse a creation, and so end the recursion.
	if children != nil && w.pass.Value(s.Name, "OnPrepare").Exists() {
		return slices.DeleteFunc(children, func(c child) bool { return c.key.Reader == schema.Orx })
	}
	return children
}

func (w *childWalk) enter(s *model.Section) {
	if children := w.childrenOf(s); len(children) > 0 {
		w.state[s] = onPath
		w.path = append(w.path, creation{section: s, children: children})
	}
}

func (w *childWalk) walkFrom(root *model.Section) {
	if w.state[root] == unseen {
		w.enter(root)
	}
	for len(w.path) > 0 {
		top := &w.path[len(w.path)-1]
		if top.next == len(top.children) {
			w.state[top.section] = finished
			w.path = w.path[:len(w.path)-1]
			continue
		}
		made := w.pass.Section(top.children[top.next].item.Raw())
		top.next++
		switch {
		case made == nil:
		case w.state[made] == unseen:
			w.enter(made)
		case w.state[made] == onPath && w.pass.Spent() < maxCycles:
			w.pass.Spend()
			w.report(w.path[slices.IndexFunc(w.path, func(c creation) bool { return c.section == made }):])
		}
	}
}

func (w *childWalk) report(cycle []creation) {
	var names []string
	var last child
	effect := "so orx creates objects until it crashes"
	for _, c := range cycle {
		names = append(names, c.section.Name)
		last = c.children[c.next-1]
		if last.key.Reader == schema.Objects {
			effect = unspawnable
		}
	}
	name := last.item.Raw()
	w.pass.Reportf(last.item.Place(), "%s contains itself (%s -> %s), %s; end it with an empty %s =",
		ast.Quote(name), strings.Join(names, " -> "), name, effect, last.key.Name)
}
