package rules

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
)

var childCycle = &rule.Rule{
	Name:     "child-cycle",
	Severity: ast.Error,
	Summary:  "An object that contains, creates or spawns itself without end",
	Whole:    checkChildCycles,
}

func checkChildCycles(p *rule.Pass) {
	w := childWalk{
		pass:     p,
		state:    map[*model.Section]walkState{},
		heights:  map[*model.Section]int{},
		creators: newCreators(p),
	}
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
}

type walkState uint8

const (
	unseen walkState = iota
	onPath
	finished
)

// A childWalk goes depth first through the sections that are made with each other.
// It keeps its own stack, as chains may be long.
type childWalk struct {
	pass     *rule.Pass
	keys     []*schema.Key
	state    map[*model.Section]walkState // only of sections that have children
	path     []pathStep
	creators *creators
	heights  map[*model.Section]int // how many objects nest from a finished one down, itself included
}

// A pathStep is one section on the path, and how far the walk has got through its children.
type pathStep struct {
	section  *model.Section
	children []child
	next     int
}

// A child is a section that is made with another, or soon after it.
type child struct {
	name string
	at   ast.Place
	// key lists it, and is nil if something else makes it.
	key    *schema.Key
	timing timing
}

func (w *childWalk) childrenOf(s *model.Section) (children []child) {
	if !s.NamesSections {
		return nil
	}
	var last string
	for _, key := range w.keys {
		isTemplate := key.Reader == schema.Objects && s.OnlyInherited()
		if !s.Kinds.Meets(key.Kind.Self) || isTemplate || key.Name == last {
			continue
		}
		last = key.Name
		for item := range w.pass.Value(s.Name, key.Name).Items() {
			children = append(children, child{name: item.Raw(), at: item.Place(), key: key})
		}
	}
	children = w.creators.appendMade(children, s)
	// OnPrepare can refuse a creation, and so end the recursion.
	if children != nil && w.pass.Value(s.Name, "OnPrepare").Exists() {
		return slices.DeleteFunc(children, func(c child) bool { return c.key == nil || c.key.Reader == schema.Orx })
	}
	return children
}

func (w *childWalk) enter(s *model.Section) {
	if children := w.childrenOf(s); len(children) > 0 {
		w.state[s] = onPath
		w.path = append(w.path, pathStep{section: s, children: children})
	}
}

func (w *childWalk) walkFrom(root *model.Section) {
	if root.NamesSections && w.state[root] == unseen {
		w.enter(root)
	}
	for len(w.path) > 0 {
		top := &w.path[len(w.path)-1]
		if top.next == len(top.children) {
			w.finish(top)
			w.path = w.path[:len(w.path)-1]
			continue
		}
		made := w.pass.Section(top.children[top.next].name)
		top.next++
		switch {
		case made == nil:
		case w.state[made] == unseen:
			w.enter(made)
		case w.state[made] == onPath && w.pass.SlowWork() < maxCycles:
			w.pass.AddSlowWork()
			start := slices.IndexFunc(w.path, func(step pathStep) bool { return step.section == made })
			w.report(w.path[start:])
		}
	}
}

// maxNesting is how many sections orx can have open at once.
const maxNesting = 64

func (w *childWalk) finish(c *pathStep) {
	w.state[c.section] = finished
	height := 1
	var deepest child
	for _, made := range c.children {
		below := max(1, w.heights[w.pass.Section(made.name)])
		if made.timing == atOnce && (made.key == nil || made.key.Reader == schema.Orx) && below >= height {
			height = below + 1
			deepest = made
		}
	}
	w.heights[c.section] = height
	if height == maxNesting+1 {
		w.pass.Reportf(deepest.at, "more than %d objects nest from %s down, and orx creates none below that",
			maxNesting, ast.Quote(c.section.Name))
	}
}

func (w *childWalk) report(cycle []pathStep) {
	var names []string
	var last child
	var isObjects, mayDie bool
	slowest := atOnce
	for _, c := range cycle {
		names = append(names, c.section.Name)
		last = c.children[c.next-1]
		slowest = max(slowest, last.timing)
		isObjects = isObjects || last.key != nil && last.key.Reader == schema.Objects
		mayDie = mayDie || w.pass.Value(c.section.Name, "LifeTime").Exists()
	}
	name := ast.Quote(last.name)
	path := ast.Printable(strings.Join(append(names, last.name), " -> "))
	advice := ""
	if last.key != nil {
		advice = "; end it with an empty " + last.key.Name + " ="
	}
	switch {
	case isObjects:
		w.pass.Reportf(last.at, "%s contains itself (%s), %s%s", name, path, cannotSpawn, advice)
	case last.timing == asCamera:
		w.pass.Reportf(last.at, "%s is its own parent camera (%s), so orx nests 64 of them", name, path)
	case slowest == atOnce:
		w.pass.Reportf(last.at,
			"%s contains itself (%s), which stops a debug build; a release build nests 64 of them%s",
			name, path, advice)
	case slowest == sameFrame:
		w.pass.Reportf(last.at, "%s makes itself again in the same frame (%s), so orx never ends that frame",
			name, path)
	case !mayDie:
		d := w.pass.Reportf(last.at, "%s spawns itself (%s) and has no LifeTime, so its number grows without end",
			name, path)
		d.Severity = ast.Warning
	}
}
