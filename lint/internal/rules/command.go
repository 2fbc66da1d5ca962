package rules

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/resolver"
)

var commandNames = &rule.Fact[*model.NameList]{
	Name:         "command names",
	SameInLevels: true,
	Compute:      func(p *rule.Pass) *model.NameList { return model.NewNameList(p.Commands().Names()) },
}

var unknownCommand = &rule.Rule{
	Name:     resolver.RuleUnknownCommand,
	Severity: ast.Warning,
	Summary:  "A command that neither orx nor the game has",
	Needs:    []rule.AnyFact{commandNames},
	Key:      checkAlias,
	Call:     checkCommandName,
}

func checkCommandName(p *rule.Pass, c *script.Call) {
	name := c.Name.Value
	switch {
	case c.Command != nil && !c.Command.Removed:
	case name == "" || p.Code.HasCommand(name) || p.Commands().IsAlias(name):
	case c.Depth > 0 && script.IsComputed(name): // the command that runs it has filled that in
	case c.Command != nil:
		d := p.Reportf(c.Name.Place, "orx no longer has the command %s (%s)",
			ast.Quote(name), uncapitalize(c.Command.About))
		if c.Command.Successor != "" {
			d.Message += "; use " + c.Command.Successor
		}
	default:
		reportUnknownCommand(p, c)
	}
}

func reportUnknownCommand(p *rule.Pass, c *script.Call) {
	name := c.Name.Value
	at := c.Name.Place
	known := commandNames.Of(p)
	module, _, dotted := strings.Cut(name, ".")
	nearest := known.Nearest(name, name)
	if len(name) < 4 || nearest.Edits > 1 && !dotted {
		nearest = model.Match{}
	}
	isEngineModule := dotted && known.Containing(module+".", "").Name != ""
	switch {
	case c.Context == script.InEvent && c.StartsLine() && !isEngineModule && (nearest.Name == "" || len(c.Args) == 0):
		// The game gets each event as text, and may know what to do with this one.
	case model.DescribeLookalike(name) != "":
		p.Reportf(at, "there is no command %s, so orx skips it and the rest of the line%s",
			ast.Quote(name), lookalikeAdvice(name))
	case name[0] == '&' || name == "<":
		p.Reportf(at, "orx takes %s for a command's name and does not fill it in, so it skips the rest of the line; %s",
			ast.Quote(name), commandFirst(p, c))
	case c.Context == script.InValue && c.StartsLine() && nearest.Name == "" && c.Line.Exact():
		percent := ast.Place{Source: at.Source, Span: ast.Span{Start: at.Start - 1, End: at.Start}}
		d := p.Reportf(percent, "orx tries %s as a command at each read, and keeps the text only because that fails; "+
			"start it with %%%% to keep it as text", ast.Quote("%"+c.Line.Value))
		proposeText(d, "%%", false)
		d.Severity = ast.Hint
	default:
		d := p.Reportf(at, "there is no command %s, so orx skips it and the rest of the line", ast.Quote(name))
		suggestName(d, name, nearest)
	}
}

// checkAlias looks at a key of [Console], which names a command and its first arguments.
func checkAlias(p *rule.Pass, u *model.Use) {
	if u.Type.Listed || u.Section.Name != "Console" || u.Value.Raw() == "" || u.Value.IsCommand() {
		return
	}
	target, _, _ := strings.Cut(u.Value.Raw(), " ")
	command, _ := p.Commands().Find(target)
	own := p.Schema.Command(u.Key)
	switch {
	case own != nil && !own.Removed:
		p.Reportf(u.Value.Place(), "%s is a command, so orx refuses an alias of that name", ast.Quote(u.Key))
	case command != nil || p.Code.HasCommand(target):
	case p.Commands().IsAlias(target):
		if isAliasLoop(p, u) {
			p.Reportf(u.Value.Place(), "the alias %s leads back to itself, so orx refuses it", ast.Quote(u.Key))
		}
	default:
		nearest := commandNames.Of(p).Nearest(target, target)
		d := p.Reportf(u.Value.Place(), "there is no command %s, so the alias %s does nothing%s",
			ast.Quote(target), ast.Quote(u.Key), nearest.Advice())
		if nearest.Name == "" && p.Code.Files > 0 { // the code may register it under a name that cannot be seen
			d.Severity = ast.Hint
		}
	}
}

func isAliasLoop(p *rule.Pass, u *model.Use) bool {
	const maxAliases = 32
	name := u.Key
	for range maxAliases {
		name, _, _ = strings.Cut(p.Value(u.Section.Name, name).Raw(), " ")
		if strings.EqualFold(name, u.Key) {
			return true
		}
	}
	return false
}

// commandFirst says how to write a call that starts with an argument.
func commandFirst(p *rule.Pass, c *script.Call) string {
	if len(c.Args) == 0 {
		return "write Return " + c.Name.Value
	}
	if found, _ := p.Commands().Find(c.Args[0].Value); found != nil && len(c.Args) == 2 {
		return "write " + c.Args[0].Value + " " + c.Name.Value + " " + c.Args[1].Written.Value
	}
	return "put the command before its arguments"
}
