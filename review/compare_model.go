package review

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// modelView returns a view of the config's program, or nil if it has none.
func (c *Config) modelView() *model.View {
	if c.Program != nil {
		if program := c.Program(); program != nil {
			c.view = program.NewView()
		}
		c.Program = nil
	}
	return c.view
}

// typeOf returns how a changed value is read, or nil if that is not known.
func (c *Config) typeOf(change resolver.Change) *schema.Type {
	view := c.modelView()
	if view == nil {
		return nil
	}
	t := view.TypeOf(change.Key, view.KindsOfEntries(change.Section))
	if t.Key == nil {
		t = view.Game.TypeOfEntry(change.After.Place().File(), change.Section, change.Key)
	}
	if t.Key != nil {
		return &t.Type
	}
	if view.Has(change.Key, model.Read) {
		return nil // A reference or a command may want the key's text.
	}
	if c.numberKeys == nil {
		c.numberKeys = keysReadAsNumbers(view.Code)
	}
	if c.numberKeys[change.Key] {
		return anyNumber
	}
	return nil
}

var anyNumber = &schema.Type{Alternatives: []schema.Alternative{
	{Form: schema.Float, Low: -1e300, High: 1e300}, {Form: schema.Int}, {Form: schema.Vector},
}}

// numberReaderSuffixes end the names of the functions that read a number, such as orxConfig_GetListFloat and get_int.
var numberReaderSuffixes = []string{"float", "getint", "get_int", "s32", "u32", "s64", "u64", "vector"}

// keysReadAsNumbers returns true for each of the game's own keys that its code reads as a number, and in no other way.
func keysReadAsNumbers(code *project.Code) map[string]bool {
	keys := map[string]bool{}
	for _, literal := range code.Literals() {
		call := strings.ToLower(literal.Call)
		if strings.Contains(call, "has") || strings.Contains(call, "count") {
			continue // Such a function reads no value.
		}
		hasSuffix := func(suffix string) bool { return strings.HasSuffix(call, suffix) }
		if !slices.ContainsFunc(numberReaderSuffixes, hasSuffix) {
			keys[literal.Text] = false
		} else if _, isKnown := keys[literal.Text]; !isKnown {
			keys[literal.Text] = true
		}
	}
	return keys
}

// isOnlyTemplateFor reports whether a section is only inherited from or referred to, so that the engine never reads
// it itself, and whether its values go to a section that passes a test. They may go there through other templates.
func (c *Config) isOnlyTemplateFor(name string, isWanted func(section string) bool, seen map[string]bool) bool {
	view := c.modelView()
	if view == nil || seen[name] {
		return false
	}
	seen[name] = true
	s := view.Section(name)
	if s == nil || !s.Named.Empty() {
		return false
	}
	var users []string
	for heir := range view.Heirs(name) {
		users = append(users, heir.Name)
	}
	if len(users) == 0 && !view.Has(name, model.Referenced) {
		return false // This spares most sections the search for links below.
	}
	if view.Code.Builds(name) || view.FoundByName(s) != "" {
		return false
	}
	for _, link := range view.Game.LinksTo(model.SectionTarget(name)) {
		switch {
		case link.Role == model.AsHeader || link.Role == model.AsParent:
		case link.Role == model.AsReference && link.Section != name:
			users = append(users, link.Section)
		case link.Section == name && link.Implied: // Its own @ names whichever section inherits it.
		default:
			return false
		}
	}
	return slices.ContainsFunc(users, func(user string) bool {
		return isWanted(user) || c.isOnlyTemplateFor(user, isWanted, seen)
	})
}
