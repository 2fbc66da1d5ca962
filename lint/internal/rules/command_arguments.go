package rules

import (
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
)

var commandArguments = &rule.Rule{
	Name:     resolver.RuleCommandArguments,
	Severity: ast.Warning,
	Summary:  "A command with too few arguments, too many, or one of the wrong type",
	Call:     checkArguments,
	Key:      checkCommandList,
}

// checkCommandList finds OnCreate = A # B, of which orx runs one.
// A list of calls of one command is meant as a random choice.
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
	name := c.Name.Value
	params := c.Command.Params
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
			p.Reportf(arg.Written.Place,
				"the %s of %s is %s, which is no %s, so orx skips the command; it is called as %s%s",
				arg.Param.Name, name, ast.Quote(arg.Value), arg.Param.Type,
				c.Command.Usage(), lookalikeAdvice(arg.Value))
			return
		}
		checkRefinedArgument(p, c, arg)
	}
	switch count := len(c.Args); {
	case count < len(params) && !params[count].Optional:
		p.Reportf(c.Name.Place, "%s lacks its %s, so orx skips it; it is called as %s%s",
			name, params[count].Name, c.Command.Usage(), lookalikeAdvice(c.Line.Value))
	case count > len(params):
		extra := c.WrittenFrom(len(params))
		p.Reportf(extra.Place, "orx ignores %s, as the command is called as %s; "+
			"a text with blanks needs quotes, and the next command a comma", ast.Quote(extra.Value), c.Command.Usage())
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
		isNamed := func(color string) bool { return strings.EqualFold(color, strings.ReplaceAll(arg.Value, " ", "")) }
		mayBeName := slices.ContainsFunc(words, isNamed) || p.Has(arg.Value, model.Assigned|model.Written)
		if mayBeName || strings.Contains(arg.Value, "~") {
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
