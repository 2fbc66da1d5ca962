package lint

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

var childCycle = &Rule{
	Name: "child-cycle", Severity: ast.Error, Summary: "An object that contains itself",
	Program: func(p *Pass) {
		const open, closed = 1, 2
		state := make([]uint8, len(p.Sections))
		var path []creation
		enter := func(s *Section) {
			if c := p.creationOf(s); c.children.Exists() || c.contents.Exists() {
				state[s.index], path = open, append(path, c)
			} else {
				state[s.index] = closed
			}
		}
		for _, s := range p.Sections {
			if s.Kinds.Meets(p.kinds.object.With(p.kinds.item)) && state[s.index] == 0 {
				enter(s)
			}
			for len(path) > 0 {
				top := &path[len(path)-1]
				top.next++
				_, item := top.current()
				switch made := p.Section(item.Raw()); {
				case !item.Exists():
					state[top.section.index], path = closed, path[:len(path)-1]
				case made == nil:
				case state[made.index] == 0:
					enter(made)
				case state[made.index] == open && p.cycles < maxCycles:
					p.cycles++
					reportCycle(p, path[slices.IndexFunc(path, func(c creation) bool { return c.section == made }):])
				}
			}
		}
	},
}

// A creation goes through the sections that are made with one.
type creation struct {
	section            *Section
	children, contents resolver.Value
	next               int
}

func (p *Pass) creationOf(s *Section) creation {
	c, h := creation{section: s}, p.Cursor.Section(s.Name)
	if children := h.Value("ChildList"); children.Exists() && !h.Value("OnPrepare").Exists() { // that can refuse a creation, and so end the recursion
		c.children = children
	}
	if s.Kinds.Meets(p.kinds.item) && !s.onlyInherited() {
		c.contents = h.Value("ContentList")
	}
	return c
}

func (c *creation) current() (key string, item resolver.Value) {
	if i := c.next - 1 - c.children.Len(); i >= 0 {
		return "ContentList", c.contents.Item(i)
	}
	return "ChildList", c.children.Item(c.next - 1)
}

func reportCycle(p *Pass, cycle []creation) {
	var names []string
	effect := "so orx creates objects until it crashes"
	for _, c := range cycle {
		names = append(names, c.section.Name)
		if key, _ := c.current(); key != "ChildList" || !c.section.Kinds.Meets(p.kinds.object) {
			effect = unspawnable
		}
	}
	key, item := cycle[len(cycle)-1].current()
	p.Reportf(item.Place(), "%s contains itself (%s -> %s), %s; end it with an empty %s =", ast.Quote(item.Raw()), strings.Join(names, " -> "), item.Raw(), effect, key)
}
