package rules

import (
	"errors"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/command"
)

var commandNames = &rule.Fact[*model.NameList]{
	Name:         "command names",
	SameInLevels: true,
	Compute:      func(p *rule.Pass) *model.NameList { return model.NewNameList(p.Commands().Names()) },
}

var unknownCommand = &rule.Rule{
	Name: resolver.RuleUnknownCommand, Severity: ast.Warning, Summary: "A command that neither orx nor the game has",
	Needs: []rule.AnyFact{commandNames},
	Call: func(p *rule.Pass, c *script.Call) {
		name := c.Name.Value
		switch {
		case c.Command != nil && !c.Command.Removed:
		case name == "" || p.Code.HasCommand(name) || p.Commands().IsAlias(name):
		case c.Depth > 0 && script.IsComputed(name): // the command that runs it has filled that in
		case c.Command != nil:
			d := p.Reportf(c.Name.Place, "orx no longer has the command %s (%s)", ast.Quote(name), uncapitalize(c.Command.About))
			if c.Command.Successor != "" {
				d.Message += "; use " + c.Command.Successor
			}
		default:
			reportUnknownCommand(p, c)
		}
	},
}

func reportUnknownCommand(p *rule.Pass, c *script.Call) {
	name, at := c.Name.Value, c.Name.Place
	known := commandNames.Of(p)
	module, _, dotted := strings.Cut(name, ".")
	nearest := known.Nearest(name, name)
	if len(name) < 4 || nearest.Edits > 1 && !dotted {
		nearest = model.Match{}
	}
	isEngines := dotted && known.Containing(module+".", "").Name != ""
	switch {
	case c.Context == script.InEvent && c.StartsLine() && !isEngines && (nearest.Name == "" || len(c.Args) == 0):
		// The game gets each event as text, and may know what to do with this one.
	case ast.Mistyped(name) != "":
		p.Reportf(at, "there is no command %s, so orx skips it and the rest of the line%s", ast.Quote(name), ast.MistypedClause(name))
	case name[0] == '&' || name == "<":
		p.Reportf(at, "orx takes %s for a command's name and does not fill it in, so it skips the rest of the line; %s",
			ast.Quote(name), commandFirst(p, c))
	case c.Context == script.InValue && c.StartsLine() && nearest.Name == "" && c.Line.Exact():
		percent := ast.Place{Source: at.Source, Span: ast.Span{Start: at.Start - 1, End: at.Start}}
		d := p.Reportf(percent, "orx tries %s as a command at each read, and keeps the text only because that fails; "+
			"start it with %%%% to keep it as text", ast.Quote("%"+c.Line.Value))
		offer(d, "%%", false)
	default:
		advise(p.Reportf(at, "there is no command %s, so orx skips it and the rest of the line", ast.Quote(name)), name, nearest)
	}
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

var commandArguments = &rule.Rule{
	Name: resolver.RuleCommandArguments, Severity: ast.Warning,
	Summary: "A command with too few arguments, too many, or one of the wrong type",
	Call:    checkArguments,
}

func checkArguments(p *rule.Pass, c *script.Call) {
	if c.Command == nil || c.Command.Removed || c.Supplied > len(c.Command.Params) {
		return
	}
	name, params, usage := c.Name.Value, c.Command.Params, c.Command.Usage
	// In an event, a bare word that happens to be a command's name is the game's.
	if c.Context == script.InEvent && c.First && len(c.Written()) == 0 && !strings.Contains(name, ".") {
		return
	}
	for _, arg := range c.Written() {
		if arg.Param == nil || script.IsComputed(arg.Value) {
			continue
		}
		if _, _, ok := command.ReadArgument(arg.Param.Type, arg.Written.Value); !ok {
			p.Reportf(arg.Written.Place, "the %s of %s is %s, which is no %s, so orx skips the command; it is called as %s%s",
				arg.Param.Name, name, ast.Quote(arg.Value), arg.Param.Type, usage(), ast.MistypedClause(arg.Value))
			return
		}
	}
	switch count := len(c.Args); {
	case count < len(params) && !params[count].Optional:
		p.Reportf(c.Name.Place, "%s lacks its %s, so orx skips it; it is called as %s%s",
			name, params[count].Name, usage(), ast.MistypedClause(c.Line.Value))
	case count > len(params):
		extra := c.WrittenFrom(len(params))
		p.Reportf(extra.Place, "orx ignores %s, as the command is called as %s; "+
			"a text with blanks needs quotes, and the next command a comma", ast.Quote(extra.Value), usage())
	}
}

// maxRunaways bounds the % values that are computed until they reach a limit, since each takes long.
const maxRunaways = 3

var commandCycle = &rule.Rule{
	Name: resolver.RuleCommandCycle, Severity: ast.Error, Summary: "A % value that computes itself",
	Program: reportLoading,
	Block: func(p *rule.Pass, b *model.Block) {
		for n := range b.Entries() {
			if !ast.IsCommand(n.Value.Of(b.File.Text)) {
				continue
			}
			if s := p.Section(b.Section); s == nil || s.OnlyInherited() || p.Spent() >= maxRunaways {
				return
			}
			_, err := p.Trial(p.Value(b.Section, n.Name.Of(b.File.Text)))
			if !errors.Is(err, resolver.ErrLimit) {
				continue
			}
			p.Spend()
			if errors.Is(err, resolver.ErrCycle) {
				p.Report(resolver.Diagnose(err))
			}
		}
	},
}
