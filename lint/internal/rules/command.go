package rules

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/value"
)

var commandNames = &rule.Fact[*model.NameList]{
	Name:         "command names",
	SameInLevels: true,
	Compute:      func(p *rule.Pass) *model.NameList { return model.NewNameList(p.Commands().Names()) },
}

var unknownCommand = &rule.Rule{
	Name: resolver.RuleUnknownCommand, Severity: ast.Warning, Summary: "A command that neither orx nor the game has",
	Needs: []rule.AnyFact{commandNames},
	Key:   checkAlias,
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
	case model.DescribeLookalike(name) != "":
		p.Reportf(at, "there is no command %s, so orx skips it and the rest of the line%s", ast.Quote(name), lookalikeAdvice(name))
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
		suggestName(p.Reportf(at, "there is no command %s, so orx skips it and the rest of the line", ast.Quote(name)), name, nearest)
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

var commandArguments = &rule.Rule{
	Name: resolver.RuleCommandArguments, Severity: ast.Warning,
	Summary: "A command with too few arguments, too many, or one of the wrong type",
	Call:    checkArguments,
	Key:     checkCommandList,
}

// checkCommandList finds OnCreate = A # B, of which orx runs one. A list of calls of one command is a draw, and meant so.
func checkCommandList(p *rule.Pass, u *model.Use) {
	if u.Value.Len() < 2 || u.Type.List || !u.Type.Has(schema.Line) {
		return
	}
	name := func(item int) string {
		word, _, _ := strings.Cut(u.Value.Item(item).Raw(), " ")
		return word
	}
	if name(0) != name(1) && name(0) != "" && name(1) != "" {
		p.Reportf(u.Value.Item(1).Place(),
			"%s takes one line, so orx runs one of these at random; put commas between the commands", u.Key)
	}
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
		if arg.Value == "^" && arg.Param != nil && arg.Param.Type == command.ID && c.Context == script.InValue {
			p.Reportf(arg.Place, "a %% value belongs to no object, so orx does not fill in ^, and skips %s", name)
			return
		}
		if arg.Param == nil || script.IsComputed(arg.Value) {
			continue
		}
		if _, _, ok := command.ReadArgument(arg.Param.Type, arg.Written.Value); !ok {
			p.Reportf(arg.Written.Place, "the %s of %s is %s, which is no %s, so orx skips the command; it is called as %s%s",
				arg.Param.Name, name, ast.Quote(arg.Value), arg.Param.Type, usage(), lookalikeAdvice(arg.Value))
			return
		}
		checkRefinedArgument(p, c, arg)
	}
	switch count := len(c.Args); {
	case count < len(params) && !params[count].Optional:
		p.Reportf(c.Name.Place, "%s lacks its %s, so orx skips it; it is called as %s%s",
			name, params[count].Name, usage(), lookalikeAdvice(c.Line.Value))
	case count > len(params):
		extra := c.WrittenFrom(len(params))
		p.Reportf(extra.Place, "orx ignores %s, as the command is called as %s; "+
			"a text with blanks needs quotes, and the next command a comma", ast.Quote(extra.Value), usage())
	}
}

// checkRefinedArgument looks at what the schema says of an argument beyond its type: its limits, its words or a colour.
func checkRefinedArgument(p *rule.Pass, c *script.Call, arg script.Argument) {
	wanted := &arg.Param.Refined
	meant, fits := model.Classify(arg.Value, wanted)
	if fits || meant.Form == schema.Bool || meant.Form == schema.Int {
		return
	}
	isNumeric := meant.Form == schema.Float || meant.Form == schema.Vector
	if isNumeric && math.IsInf(meant.Low, 0) && math.IsInf(meant.High, 0) {
		return
	}
	words := wanted.Words()
	if meant.Form == schema.Color {
		words = p.ColorNames()
		named := func(color string) bool { return strings.EqualFold(color, strings.ReplaceAll(arg.Value, " ", "")) }
		if strings.Contains(arg.Value, "~") || slices.ContainsFunc(words, named) || p.Has(arg.Value, model.Assigned|model.Written) {
			return
		}
	}
	d := p.Reportf(arg.Place, "the %s of %s is %s, and %s takes only %s",
		arg.Param.Name, c.Name.Value, ast.Quote(arg.Value), schema.Orx, describeType(wanted))
	suggestName(d, arg.Value, uncertain(nearestAmong(words, arg.Value)))
}

// describeType says in words what a type with limits, words or colours takes.
func describeType(t *schema.Type) string {
	var parts []string
	for _, a := range t.Alternatives {
		switch {
		case a.Form == schema.Color:
			parts = append(parts, "a colour")
		case len(a.Words) > 0 && a.Form != schema.Float && a.Form != schema.Vector:
			parts = append(parts, strings.Join(a.Words, ", "))
		case math.IsInf(a.Low, 0):
			parts = append(parts, "a number")
		case a.Low == math.SmallestNonzeroFloat64:
			parts = append(parts, "numbers above 0")
		case math.IsInf(a.High, 0):
			parts = append(parts, fmt.Sprintf("numbers from %v up", a.Low))
		default:
			parts = append(parts, fmt.Sprintf("numbers from %v to %v", a.Low, a.High))
		}
	}
	return strings.Join(parts, " or ")
}

// maxEndlessValues bounds the % values that are computed until they reach a limit, since each takes long.
const maxEndlessValues = 3

var commandCycle = &rule.Rule{
	Name: resolver.RuleCommandCycle, Severity: ast.Error, Summary: "A % value, a track or a trigger that runs itself without end",
	Key:     checkSelfCalls,
	Program: reportLoading,
	Block: func(p *rule.Pass, b *model.Block) {
		for n := range b.Entries() {
			if !ast.IsCommand(n.Value.Of(b.File.Text)) {
				continue
			}
			if s := p.Section(b.Section); s == nil || s.OnlyInherited() || p.SlowWork() >= maxEndlessValues {
				return
			}
			_, err := p.Trial(p.Value(b.Section, n.Name.Of(b.File.Text)))
			if !errors.Is(err, resolver.ErrLimit) {
				continue
			}
			p.AddSlowWork()
			if errors.Is(err, resolver.ErrCycle) {
				p.Report(resolver.Diagnose(err))
			}
		}
	},
}

// checkSelfCalls finds a trigger that fires its own event, and a track that adds itself at once.
func checkSelfCalls(p *rule.Pass, u *model.Use) {
	if !u.Type.Has(schema.Event) {
		return
	}
	time, _, isTime := value.Float(u.Key)
	for text := range model.ItemTexts(u.Value) {
		if !strings.Contains(text.Value, "^") || isTime && time > 0 {
			continue
		}
		for _, c := range p.Commands().Parse(text, script.InEvent) {
			if c.Command == nil || len(c.Args) < 2 || c.Args[0].Value != "^" {
				continue
			}
			switch named := c.Args[1]; c.Command.Name {
			case "Object.RemoveTrigger", "Object.Enable":
				return
			case "Object.FireTrigger":
				if named.Value == u.Key {
					p.Reportf(named.Place, "%s fires itself, so orx runs it until it crashes", ast.Quote(u.Key))
				}
			case "Object.AddTrack":
				if isTime && named.Value == u.Section.Name {
					p.Reportf(named.Place, "%s adds itself at once, which hangs orx or fills the object's tracks; use Loop = true",
						ast.Quote(named.Value))
				}
			}
		}
	}
}
