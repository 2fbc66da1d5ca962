package model

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// commandsOf collects the aliases that the game defines. It returns the table of an earlier game if that has the same.
func (g *Game) commandsOf(withUnloaded bool, earlier *Game, table *script.Commands) *script.Commands {
	commands := script.NewCommands(g.Schema())
	seen := map[string]bool{}
	for _, p := range g.Programs {
		if p.Unloaded && !withUnloaded {
			continue
		}
		g.addAliasKeys(commands, p.loaded.Cursor.Snapshot())
		for _, request := range p.firstRequests() {
			source := request.Source
			old := earlier.File(source.Name)
			hasNone := old != nil && old.Text == source.Text && !old.Contains(aliasMarker)
			if !seen[source.Name] && !hasNone {
				seen[source.Name] = true
				addAliasCalls(commands, source)
			}
		}
	}
	if table != nil && table.Equal(commands) {
		return table
	}
	return commands
}

// addAliasKeys takes the keys that the engine turns into aliases, as it does those of [Console].
func (g *Game) addAliasKeys(commands *script.Commands, cursor *resolver.Cursor) {
	for kind := range g.Schema().Each(g.Schema().Settings) {
		if kind.Others == nil || len(kind.Others.Parts) == 0 {
			continue
		}
		if a := kind.Others.Parts[0].Find(schema.Declares); a == nil || a.Namespace.Name != schema.CommandNamespace {
			continue
		}
		for _, name := range kind.Sections {
			section := cursor.Section(name)
			for key, value := range section.All() {
				if kind.Key(key) == nil && isListedKey(section, key) {
					commands.AddAlias(key, value.Raw())
				}
			}
		}
	}
}

// isListedKey reports whether a section has a key other than through the default parent.
// Where the engine goes through a section's keys, it leaves those out.
func isListedKey(section resolver.Section, key string) bool {
	defaults := section.Cursor().DefaultParent()
	if defaults == "" || defaults == section.Name() || !section.Cursor().Section(defaults).Value(key).Exists() {
		return true
	}
	return slices.Contains(slices.Collect(section.OwnKeys()), key)
}

// aliasMarker is in the name of the command that adds an alias, whatever the case of its first letter.
const aliasMarker = "lias"

// addAliasCalls takes the aliases that commands define, while loading or later.
func addAliasCalls(commands *script.Commands, source *ast.Source) {
	if !strings.Contains(source.Text, aliasMarker) {
		return
	}
	for _, n := range ast.Parse(source).Nodes {
		var lines []string
		if n.Kind == ast.Command {
			lines = []string{n.Name.Of(source.Text)}
		} else if n.Kind == ast.Entry && strings.Contains(n.Value.Of(source.Text), aliasMarker) {
			lines = n.ItemTexts(source.Text)
		}
		for _, line := range lines {
			for call := range script.All(commands.Parse(untracedText(strings.TrimPrefix(line, "%")), script.InKey)) {
				commands.AddAliasOf(call)
			}
		}
	}
}
