package review

import (
	"slices"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// This file has what a comparison asks the model.

// model returns a view of the config's program, or nil.
func (c *Config) model() *model.View {
	if c.Program != nil {
		if program := c.Program(); program != nil {
			c.view = program.NewView()
			c.numberKeys = sync.OnceValue(func() map[string]bool { return keysReadAsNumbers(c.view.Code) })
		}
		c.Program = nil
	}
	return c.view
}

// typeOf returns how a changed value is read, or nil if that is not known.
func (c *Config) typeOf(change resolver.Change) *schema.Type {
	view := c.model()
	if view == nil {
		return nil
	}
	t := view.TypeOf(change.Key, view.KindsOfEntries(change.Section))
	if t.Key == nil {
		t = view.Game.TypeOfEntry(change.After.Place().File(), change.Section, change.Key)
	}
	switch {
	case t.Key != nil:
		return &t.Type
	case !view.Has(change.Key, model.Read) && c.numberKeys()[change.Key]: // a reference or a command may want its text
		return anyNumber
	}
	return nil
}

var anyNumber = &schema.Type{Alternatives: []schema.Alternative{
	{Form: schema.Float, Low: -1e300, High: 1e300}, {Form: schema.Int}, {Form: schema.Vector},
}}

// numberReaders end the names of the functions that read a number, as orxConfig_GetListFloat and get_int do.
var numberReaders = []string{"float", "getint", "get_int", "s32", "u32", "s64", "u64", "vector"}

// keysReadAsNumbers returns true for each of the game's own keys that its code reads as a number, and in no other way.
func keysReadAsNumbers(code *project.Code) map[string]bool {
	keys := map[string]bool{}
	for _, literal := range code.Literals() {
		call := strings.ToLower(literal.Call)
		endsIn := func(end string) bool { return strings.HasSuffix(call, end) }
		if strings.Contains(call, "has") || strings.Contains(call, "count") { // these read no value
			continue
		}
		soFar, isKnown := keys[literal.Text]
		keys[literal.Text] = slices.ContainsFunc(numberReaders, endsIn) && (soFar || !isKnown)
	}
	return keys
}

// onlyServes reports whether nothing uses a section but to inherit from it or refer to it, and whether that leads to a
// section that is wanted. The engine never reads such a section itself.
func (c *Config) onlyServes(name string, wanted func(section string) bool, seen map[string]bool) bool {
	view := c.model()
	if view == nil || seen[name] {
		return false
	}
	seen[name] = true
	s := view.Section(name)
	if s == nil || !s.Named.Empty() || view.Code.Builds(name) || view.FoundByName(s) != "" {
		return false
	}
	var served []string
	for heir := range view.Heirs(name) {
		served = append(served, heir.Name)
	}
	for _, link := range view.Game.LinksTo(model.SectionTarget(name)) {
		switch {
		case link.Role == model.AsHeader || link.Role == model.AsParent:
		case link.Role == model.AsReference && link.Section != name:
			served = append(served, link.Section)
		case link.Section != name || !link.Implied: // an @ names whichever section inherits it
			return false
		}
	}
	return slices.ContainsFunc(served, func(other string) bool { return wanted(other) || c.onlyServes(other, wanted, seen) })
}
