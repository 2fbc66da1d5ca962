package script

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// Commands is what a game can call: the schema's commands and aliases, and its own aliases.
type Commands struct {
	schema  *schema.Schema
	aliases map[string]alias // by name in lower case
}

type alias struct{ name, line string }

// NewCommands returns the commands of a schema.
func NewCommands(s *schema.Schema) *Commands {
	return &Commands{schema: s, aliases: map[string]alias{}}
}

// AddAlias makes name stand for a command and its first arguments.
// It must not be called once lines are parsed on other goroutines.
func (t *Commands) AddAlias(name, line string) { t.aliases[command.Lower(name)] = alias{name, line} }

// AddAliasOf adds the alias that a call defines, if it defines one.
func (t *Commands) AddAliasOf(call *Call) {
	if len(call.Args) < 2 || call.Args[0].Param == nil {
		return
	}
	declared := call.Args[0].Param.Refined.Find(schema.Declares)
	if declared == nil || declared.Namespace.Name != schema.CommandNamespace {
		return
	}
	line := call.Args[1].Value
	if len(call.Args) > 2 {
		line += " " + call.Args[2].Value
	}
	t.AddAlias(call.Args[0].Value, line)
}

// IsAlias reports whether the game defines the name, whatever it stands for.
func (t *Commands) IsAlias(name string) bool { return t.aliases[command.Lower(name)].name != "" }

// Equal reports whether two tables parse every line alike.
func (t *Commands) Equal(other *Commands) bool {
	return t.schema == other.schema && maps.Equal(t.aliases, other.aliases)
}

// maxAliasDepth is how many aliases in a row orx follows.
const maxAliasDepth = 32

// Find returns the command that a name stands for, or nil, and the arguments that aliases supply.
func (t *Commands) Find(name string) (found *schema.Command, supplied []string) {
	for range maxAliasDepth {
		found = t.schema.Command(name)
		if found != nil && !found.Removed {
			return found, supplied
		}
		line := t.aliases[command.Lower(name)].line
		if line == "" {
			line = t.schema.Alias(name)
		}
		if line == "" {
			return found, supplied
		}
		var args string
		name, args, _ = strings.Cut(line, " ")
		supplied = append(words(args), supplied...)
	}
	return nil, nil
}

func words(args string) (texts []string) {
	for arg := range (command.Call{Args: ast.Span{End: len(args)}}).Arguments(args) {
		texts = append(texts, arg.Text)
	}
	return texts
}

// Names returns the name of each command and alias, sorted.
func (t *Commands) Names() []string {
	names := t.schema.CommandNames()
	for _, alias := range t.aliases {
		names = append(names, alias.name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
