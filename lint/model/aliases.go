package model

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// listCommands collects the aliases that the game defines, with and without the files that nothing loads.
func (g *Game) listCommands(earlier *Game) {
	loaded := reuseIfEqual(earlier.loadedFiles.commands, g.commandsOf(false, earlier))
	g.loadedFiles.commands = loaded
	g.allFiles.commands = loaded
	if len(g.Layout.Unloaded) > 0 {
		all := reuseIfEqual(earlier.allFiles.commands, g.commandsOf(true, earlier))
		g.allFiles.commands = reuseIfEqual(loaded, all)
	}
}

// reuseIfEqual keeps the identity of a table, by which files and programs tell that their lines parse as before.
func reuseIfEqual(old, now *script.Commands) *script.Commands {
	if old != nil && old.Equal(now) {
		return old
	}
	return now
}

func (g *Game) commandsOf(withUnloaded bool, earlier *Game) *script.Commands {
	commands := script.NewCommands(g.Schema())
	seen := map[string]bool{}
	for _, p := range g.Programs {
		if p.Unloaded && !withUnloaded {
			continue
		}
		g.addAliasKeys(commands, p.NewCursor())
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
	return commands
}

// addAliasKeys takes the keys that the engine turns into aliases, as it does those of [Console].
func (g *Game) addAliasKeys(commands *script.Commands, cursor *resolver.Cursor) {
	for kind := range g.Schema().Each(g.Schema().Settings) {
		if !declaresAliases(kind) {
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

func declaresAliases(kind *schema.Kind) bool {
	if kind.Others == nil || len(kind.Others.Parts) == 0 {
		return false
	}
	declared := kind.Others.Parts[0].Find(schema.Declares)
	return declared != nil && declared.Namespace.Name == schema.CommandNamespace
}

// isListedKey reports whether a section has a key other than through the default parent.
// Where the engine goes through a section's keys, it leaves those out.
func isListedKey(section resolver.Section, key string) bool {
	defaults := section.Cursor().DefaultParent()
	if defaults == "" || defaults == section.Name() || !section.Cursor().Section(defaults).Value(key).Exists() {
		return true
	}
	return section.Sets(key)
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
			text := untracedText(strings.TrimPrefix(line, "%"))
			for call := range script.All(commands.Parse(text, script.InKey)) {
				commands.AddAliasOf(call)
			}
		}
	}
}
