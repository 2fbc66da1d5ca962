package schema

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/usage"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// paramTypes says how a command reads an argument of each form. It reads all others as text.
var paramTypes = map[Form]command.Type{
	Int: command.ID, Float: command.Float, Bool: command.Bool, Vector: command.Vector,
}

// numberType is a type that only commands have: a float or a vector.
const numberType = "number"

// tagTypes gives the type that a tag such as runs(A B) sets for the parameters that it lists.
var tagTypes = map[string]string{
	"runs":     string(Line),
	"inherits": string(Parent),
	"loads":    "asset(Config)",
	"aliases":  "declares(" + CommandNamespace + ")",
	"calls":    "uses(" + CommandNamespace + ")",
}

// readAliases reads the resolver's own aliases, and then the section [Aliases].
func (l *loader) readAliases() {
	builtIn := l.config.Config().Commands()
	for name := range builtIn.Names() {
		if target, _ := builtIn.Find(name); target != nil && target.Name != name {
			l.aliases[command.Lower(name)] = alias{name, target.Name}
		}
	}
	for name, v := range l.config.Section("Aliases").All() {
		l.aliases[command.Lower(name)] = alias{name, v.Raw()}
	}
}

// readCommand reads a line of [Commands]: "USAGE # description # tags".
func (l *loader) readCommand(name string, v resolver.Value) (err error) {
	c := &Command{Name: name}
	l.commands[command.Lower(name)] = c
	c.Successor, c.Removed = cutRemoved(v.Raw())
	if c.Removed {
		c.About = v.Item(1).Raw()
		return nil
	}
	c.Params, err = l.readParams(name, v.Raw())
	if err != nil {
		return err
	}
	c.About, err = readDescription(v, 1, func(tag, argument string) (bool, error) {
		return l.readCommandTag(c, tag, argument)
	})
	return err
}

func (l *loader) readParams(commandName, text string) ([]Param, error) {
	switch text {
	case "-":
		return nil, nil
	case "built-in":
		return l.builtInParams(commandName)
	}
	written, err := usage.Parse(text)
	if err != nil {
		return nil, err
	}
	params := make([]Param, len(written))
	for i, param := range written {
		params[i].Param = command.Param{Name: param.Name, Type: command.Number, Optional: param.Optional}
		if param.Type == numberType {
			continue
		}
		refined, err := l.typeOf(param.Type)
		if err != nil {
			return nil, err
		}
		params[i].Refined = refined
		params[i].Type = paramTypes[refined.Alternatives[0].Form]
	}
	return params, nil
}

// builtInParams returns the parameters of a command that the resolver itself runs.
func (l *loader) builtInParams(commandName string) ([]Param, error) {
	builtIn, _ := l.config.Config().Commands().Find(commandName)
	if builtIn == nil {
		return nil, fmt.Errorf("%s is not built in", ast.Quote(commandName))
	}
	params := make([]Param, len(builtIn.Params))
	for i, param := range builtIn.Params {
		params[i].Param = param
	}
	return params, nil
}

func (l *loader) readCommandTag(c *Command, tag, argument string) (known bool, err error) {
	effect := Effect(tag)
	switch {
	case tag == "returns":
		c.Returns = argument
		if argument != numberType {
			_, err = l.typeOf(argument)
		}
	case tag == "dotted":
		c.Dotted, err = strconv.Atoi(argument)
		if err != nil {
			err = fmt.Errorf("dotted takes a number of arguments, and not %s", ast.Quote(argument))
		}
	case tagTypes[tag] != "":
		err = l.refineParams(c, argument, tagTypes[tag])
	case effect == Reads || effect == Tests || effect.Changes():
		err = c.setEffect(effect, argument)
	default:
		return false, nil
	}
	return true, err
}

// refineParams gives a type to each of the named parameters.
func (l *loader) refineParams(c *Command, names, typeText string) error {
	indexes, err := c.paramIndexes(names)
	if err != nil {
		return err
	}
	refined, err := l.typeOf(typeText)
	for _, i := range indexes {
		c.Params[i].Refined = refined
	}
	return err
}

// setEffect reads a tag such as writes(Section Key), in which the key may be left out.
func (c *Command) setEffect(effect Effect, names string) error {
	indexes, err := c.paramIndexes(names)
	if err != nil {
		return err
	}
	if len(indexes) != 1 && len(indexes) != 2 {
		return fmt.Errorf("%s takes the parameter that names a section, and perhaps the one that names a key", effect)
	}
	for _, i := range indexes {
		c.Params[i].Effect = effect
	}
	if len(indexes) == 2 {
		key := &c.Params[indexes[1]]
		key.NamesKey = true
		key.OfSection = indexes[0]
	}
	return nil
}

func (c *Command) paramIndexes(names string) (indexes []int, err error) {
	for name := range strings.FieldsSeq(names) {
		i := slices.IndexFunc(c.Params, func(p Param) bool { return p.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("%s has no parameter %s", c.Name, ast.Quote(name))
		}
		indexes = append(indexes, i)
	}
	return indexes, nil
}
