package lint

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/command"
)

var unknownCommand = &Rule{
	Name: resolver.RuleUnknownCommand, Severity: ast.Warning, Summary: "A command that neither orx nor the game has",
	File: func(p *Pass, f *File) { p.checkWrittenCalls(f, checkCommandName) },
	Key:  func(p *Pass, u *Use) { p.checkCalls(u, checkCommandName) },
}

func checkCommandName(p *Pass, c *call) {
	at := c.place(c.nameAt)
	switch {
	case c.spec != nil && !c.spec.Removed:
		return
	case c.name == "" || c.inner && strings.ContainsAny(c.name, "<&^") || p.Code.HasCommand(c.name) || p.game.text().aliases[command.Lower(c.name)]:
		return
	case c.spec != nil:
		d := p.Reportf(at, "orx no longer has the command %s (%s)", ast.Quote(c.name), uncapitalize(c.spec.About))
		if c.spec.Successor != "" {
			d.Message += "; use " + c.spec.Successor
		}
		return
	}
	nearest := p.commands().Nearest(c.name)
	if len(c.name) < 4 || nearest.Edits > 1 && !strings.Contains(c.name, ".") {
		nearest.Name = ""
	}
	module, _, dotted := strings.Cut(c.name, ".")
	isEngines := dotted && p.commands().Containing(module+".", "").Name != ""
	switch {
	case c.source == inEvent && c.first && c.nameAt.Start == 0 && !isEngines && (nearest.Name == "" || len(c.args) == 0):
		// The game gets each event as text, and may know what to do with this one.
	case ast.Mistyped(c.name) != "":
		p.Reportf(at, "there is no command %s, so orx skips it and the rest of the line%s", ast.Quote(c.name), ast.MistypedClause(c.name))
	case c.name[0] == '&' || c.name == "<":
		p.Reportf(at, "orx takes %s for a command's name and does not fill it in, so it skips the rest of the line; %s", ast.Quote(c.name), commandFirst(p, c))
	case c.source == inValue && c.first && c.nameAt.Start == 0 && nearest.Name == "" && c.at.Text() == c.line:
		percent := ast.Place{Source: at.Source, Span: ast.Span{Start: at.Start - 1, End: at.Start}}
		p.Reportf(percent, "orx tries %s as a command at each read, and keeps the text only because that fails; start it with %%%% to keep it as text", ast.Quote("%"+c.line)).Guess = replace(percent, "%%")
	default:
		advise(p.Reportf(at, "there is no command %s, so orx skips it and the rest of the line", ast.Quote(c.name)), c.name, nearest)
	}
}

// commandFirst says how to write a call that starts with an argument.
func commandFirst(p *Pass, c *call) string {
	if len(c.args) == 0 {
		return "write Return " + c.name
	}
	if spec, _ := p.Command(c.args[0].Text); spec != nil && len(c.args) == 2 {
		return "write " + c.args[0].Text + " " + c.name + " " + c.args[1].Of(c.line)
	}
	return "put the command before its arguments"
}

var commandArguments = &Rule{
	Name: resolver.RuleCommandArguments, Severity: ast.Warning, Summary: "A command with too few arguments, too many, or one of the wrong type",
	File: func(p *Pass, f *File) { p.checkWrittenCalls(f, checkArguments) },
	Key:  func(p *Pass, u *Use) { p.checkCalls(u, checkArguments) },
}

func checkArguments(p *Pass, c *call) {
	// In an event, a bare word that happens to be a command's name is the game's.
	if c.spec == nil || c.spec.Removed || c.given > len(c.spec.Params) || c.source == inEvent && c.first && len(c.args) == 0 && !strings.Contains(c.name, ".") {
		return
	}
	for i, param := range c.spec.Params[c.given:] {
		if i == len(c.args) {
			if !param.Optional {
				p.Reportf(c.place(c.nameAt), "%s lacks its %s, so orx skips it; it is called as %s%s", c.name, param.Name, c.spec.Usage(), ast.MistypedClause(c.line))
			}
			return
		}
		arg := c.args[i]
		if arg.Computed() {
			continue
		}
		if _, _, ok := command.ReadArgument(param.Type, arg.Of(c.line)); !ok {
			p.Reportf(c.place(arg.Span), "the %s of %s is %s, which is no %s, so orx skips the command; it is called as %s%s",
				param.Name, c.name, ast.Quote(arg.Text), param.Type, c.spec.Usage(), ast.MistypedClause(arg.Text))
			return
		}
	}
	if most := len(c.spec.Params) - c.given; len(c.args) > most {
		extra := ast.Span{Start: c.args[most].Start, End: c.args[len(c.args)-1].End}
		p.Reportf(c.place(extra), "orx ignores %s, as the command is called as %s; a text with blanks needs quotes, and the next command a comma", ast.Quote(extra.Of(c.line)), c.spec.Usage())
	}
}
