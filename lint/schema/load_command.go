package schema

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// paramTypes says how a command reads an argument of each form. It reads all others as text.
var paramTypes = map[Form]command.Type{Int: command.ID, Float: command.Float, Bool: command.Bool, Vector: command.Vector}

// tagTypes are the tags that only give the parameters that they list a type.
var tagTypes = map[string]string{
	"runs":     string(Line),
	"inherits": string(Parent),
	"loads":    "asset(Config)",
	"aliases":  "declares(" + CommandNamespace + ")",
	"calls":    "uses(" + CommandNamespace + ")",
}

func (l *loader) readCommand(name string, v resolver.Value) error {
	c := &Command{Name: name, About: v.Item(1).Raw()}
	l.commands[command.Lower(name)] = c
	c.Successor, c.Removed = cutRemoved(v.Raw())
	if c.Removed {
		return nil
	}
	if err := l.readParams(c, v.Raw()); err != nil {
		return err
	}
	return readTags(v, 2, &c.About, func(tag, inside string) (bool, error) { return l.takeCommandTag(c, tag, inside) })
}

func (l *loader) readParams(c *Command, usage string) error {
	switch usage {
	case "-":
		return nil
	case "built-in": // the resolver runs it, and so knows its parameters
		builtIn, _ := l.config.Config().Commands().Find(c.Name)
		if builtIn == nil {
			return fmt.Errorf("%s is not built in", ast.Quote(c.Name))
		}
		for _, param := range builtIn.Params {
			c.Params = append(c.Params, Param{Param: param})
		}
		return nil
	}
	for _, word := range splitOutsideBrackets(usage) {
		name, typeName, _ := strings.Cut(strings.Trim(word, "[]"), ":")
		p := Param{Param: command.Param{Name: name, Type: command.Number, Optional: strings.HasPrefix(word, "[")}}
		if typeName != "number" {
			var err error
			p.Refined, err = l.parseType(typeName)
			if err != nil {
				return err
			}
			p.Type = paramTypes[p.Refined.Alternatives[0].Form]
		}
		c.Params = append(c.Params, p)
	}
	return nil
}

// splitOutsideBrackets splits text at the blanks that are not inside ( ).
func splitOutsideBrackets(text string) []string {
	depth := 0
	return strings.FieldsFunc(text, func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		return r == ' ' && depth <= 0
	})
}

func (l *loader) takeCommandTag(c *Command, tag, inside string) (known bool, err error) {
	effect := Effect(tag)
	switch {
	case tag == "returns":
		c.Returns = inside
		if inside != "number" {
			_, err = l.parseType(inside)
		}
	case tag == "dotted":
		c.Dotted, err = strconv.Atoi(inside)
	case tagTypes[tag] != "":
		err = l.refineParams(c, inside, tagTypes[tag])
	case effect == Reads || effect == Tests || effect.Changes():
		err = c.setEffect(effect, inside)
	default:
		return false, nil
	}
	return true, err
}

func (l *loader) refineParams(c *Command, names, typeText string) error {
	indexes, err := c.paramIndexes(names)
	if err != nil {
		return err
	}
	for _, i := range indexes {
		c.Params[i].Refined, err = l.parseType(typeText)
	}
	return err
}

// setEffect takes the name of the parameter that is a section, and perhaps of the one that is a key of it.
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
