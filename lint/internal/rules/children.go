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
	Name:     "child-cycle",
	Severity: ast.Error,
	Summary:  "An object that contains, creates or spawns itself without end",
	Whole:    checkChildCycles,
}

func checkChildCycles(p *rule.Pass) {
	w := childWalk{pass: p, nodes: map[*model.Section]*node{}, lists: map[listID]*node{}, creators: newCreators(p)}
	for _, kind := range p.Schema.Kinds {
		for _, key := range kind.Keys {
			if key.Children && p.Has(key.Name, model.Assigned|model.Written) {
				w.keys = append(w.keys, key)
			}
		}
	}
	for s := range p.OwnSections() {
		if s.NamesSections {
			w.walkFrom(s)
		}
	}
}

// A childWalk goes depth first through the sections that are made with each other.
// It keeps its own stack, as chains may be long.
type childWalk struct {
	pass     *rule.Pass
	keys     []*schema.Key // those that list children
	creators *creators
	nodes    map[*model.Section]*node
	lists    map[listID]*node
	path     []*node
}

// A node is a section that may have children. A long list is a node too, which all its heirs share,
// so that it is walked once.
type node struct {
	section  *model.Section // nil for a list
	children []child
	// next is how many children the walk has gone into. It is at the last of them while the node is on the path.
	next              int
	onPath, isVisited bool
	// below is how many objects nest under a finished node, and deepest is the child that they start with.
	below   int
	deepest *child
}

func (n *node) current() *child { return &n.children[n.next-1] }

// longList is the length from which a list gets a node of its own.
const longList = 16

// A listID stands for one assignment, as one key reads it.
type listID struct {
	section, key string
	readAs       *schema.Key
}

// A child is a section that is made with another, or soon after it.
type child struct {
	name string
	// key lists it, as item. If a command makes it, key is nil and at is its place.
	key    *schema.Key
	item   resolver.Value
	at     ast.Place
	timing timing
	// node is set once the walk gets there, or from the start if the child stands for a long list.
	node *node
}

func (c *child) place() ast.Place {
	if c.item.Exists() {
		return c.item.Place()
	}
	return c.at
}

// isMadeByOrx reports false for the children of the objects package, which has no hooks and no limit on nesting.
func (c *child) isMadeByOrx() bool { return c.key == nil || c.key.Reader == schema.Orx }

// nodeOf returns nil for a section that is not there or has no children.
func (w *childWalk) nodeOf(s *model.Section) *node {
	if s == nil || !s.NamesSections {
		return nil
	}
	n, known := w.nodes[s]
	if known {
		return n
	}
	if children := w.childrenOf(s); len(children) > 0 {
		n = &node{section: s, children: children}
	}
	w.nodes[s] = n
	return n
}

func (w *childWalk) childrenOf(s *model.Section) (children []child) {
	var last string
	for _, key := range w.keys {
		isTemplate := key.Reader == schema.Objects && s.OnlyInherited()
		if !s.Kinds.Meets(key.Kind.Self) || isTemplate || key.Name == last {
			continue
		}
		last = key.Name
		list := w.pass.Value(s.Name, key.Name)
		if list.Len() < longList {
			children = appendItems(children, list, key)
		} else {
			children = append(children, child{key: key, node: w.nodeOfList(s, list, key)})
		}
	}
	children = w.creators.appendMade(children, s)
	// OnPrepare can refuse a creation, and so end the recursion.
	if len(children) > 0 && w.pass.Value(s.Name, "OnPrepare").Exists() {
		return slices.DeleteFunc(children, func(c child) bool { return c.isMadeByOrx() })
	}
	return children
}

func appendItems(children []child, list resolver.Value, key *schema.Key) []child {
	children = slices.Grow(children, list.Len())
	for item := range list.Items() {
		children = append(children, child{name: item.Raw(), key: key, item: item})
	}
	return children
}

func (w *childWalk) nodeOfList(s *model.Section, list resolver.Value, key *schema.Key) *node {
	id := listID{readAs: key}
	for holder := range w.pass.Holders(s.Name, key.Name) {
		id.section = holder.Section
		id.key = holder.Key
	}
	if w.lists[id] == nil {
		w.lists[id] = &node{children: appendItems(nil, list, key)}
	}
	return w.lists[id]
}

func (w *childWalk) walkFrom(root *model.Section) {
	w.enter(w.nodeOf(root))
	for len(w.path) > 0 {
		top := w.path[len(w.path)-1]
		if top.next == len(top.children) {
			w.finish(top)
			w.path = w.path[:len(w.path)-1]
			continue
		}
		top.next++
		c := top.current()
		if c.node == nil {
			c.node = w.nodeOf(w.pass.Section(c.name))
		}
		if c.node != nil && c.node.onPath && w.pass.SlowWork() < maxCycles {
			w.pass.AddSlowWork()
			w.report(w.path[slices.Index(w.path, c.node):])
		}
		w.enter(c.node)
	}
}

// enter puts a node on the path, unless it is nil or has been there.
func (w *childWalk) enter(n *node) {
	if n != nil && !n.isVisited {
		n.isVisited = true
		n.onPath = true
		w.path = append(w.path, n)
	}
}

// maxNesting is how many sections orx can have open at once.
const maxNesting = 64

func (w *childWalk) finish(n *node) {
	for i := range n.children {
		c := &n.children[i]
		if c.timing != atOnce || !c.isMadeByOrx() {
			continue
		}
		nested, first := nestingFrom(c)
		if nested > n.below {
			n.below = nested
			n.deepest = first
		}
	}
	n.onPath = false
	if n.section != nil && n.below == maxNesting {
		w.pass.Reportf(n.deepest.place(), "more than %d objects nest from %s down, and orx creates none below that",
			maxNesting, ast.Quote(n.section.Name))
	}
}

// nestingFrom returns how many objects nest from a child down, itself included, and the one that they start with.
func nestingFrom(c *child) (count int, first *child) {
	switch {
	case c.node == nil || c.node.onPath:
		return 1, c
	case c.node.section == nil:
		return c.node.below, c.node.deepest
	}
	return 1 + c.node.below, c
}

func (w *childWalk) report(cycle []*node) {
	if cycle[0].section == nil { // the cycle is told from a section on
		cycle = slices.Concat(cycle[1:], cycle[:1])
	}
	var names []string
	var isObjects, mayDie bool
	slowest := atOnce
	for _, n := range cycle {
		slowest = max(slowest, n.current().timing)
		isObjects = isObjects || !n.current().isMadeByOrx()
		if n.section != nil {
			names = append(names, n.section.Name)
			mayDie = mayDie || w.pass.Value(n.section.Name, "LifeTime").Exists()
		}
	}
	last := cycle[len(cycle)-1].current()
	at := last.place()
	name := ast.Quote(last.name)
	path := ast.Printable(strings.Join(append(names, last.name), " -> "))
	advice := ""
	if last.key != nil {
		advice = "; end it with an empty " + last.key.Name + " ="
	}
	switch {
	case isObjects:
		w.pass.Reportf(at, "%s contains itself (%s), %s%s", name, path, cannotSpawn, advice)
	case last.timing == asCamera:
		w.pass.Reportf(at, "%s is its own parent camera (%s), so orx nests 64 of them", name, path)
	case slowest == atOnce:
		w.pass.Reportf(at, "%s contains itself (%s), which stops a debug build; a release build nests 64 of them%s",
			name, path, advice)
	case slowest == sameFrame:
		w.pass.Reportf(at, "%s makes itself again in the same frame (%s), so orx never ends that frame", name, path)
	case !mayDie:
		d := w.pass.Reportf(at, "%s spawns itself (%s) and has no LifeTime, so its number grows without end",
			name, path)
		d.Severity = ast.Warning
	}
}
