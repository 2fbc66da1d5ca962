package schema

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

const checksPrefix = "Checks:"

var verbs = []Verb{Require, Ignore, Forbid, Expect, Order, Parallel}

// readChecks reads the statements of one kind. A later file turns one off by setting it to "off".
func (l *loader) readChecks(kind *Kind) {
	for statement, v := range l.config.Section(checksPrefix + kind.Name).All() {
		if v.Raw() == "off" {
			continue
		}
		check := &Check{Kind: kind, Reader: l.readerOf(v), Text: v.Raw()}
		err := errors.Join(l.parseStatement(check, statement), readTags(v, 1, &check.Text, check.takeSeverity))
		if err != nil {
			l.fail(v.Place(), err)
			continue
		}
		check.Text = strings.ReplaceAll(check.Text, " # ", "; ") // the advice, since a ; would start a comment
		kind.Checks = append(kind.Checks, check)
	}
}

func (c *Check) takeSeverity(tag, _ string) (known bool, err error) {
	for severity := ast.Hint; severity <= ast.Error; severity++ {
		if tag == severity.String() {
			c.Severity = severity
			return true, nil
		}
	}
	return false, nil
}

// parseStatement reads "VERB KEY... [as TYPE] [when CONDITION and CONDITION...]".
func (l *loader) parseStatement(c *Check, statement string) error {
	statement = strings.Join(strings.Fields(statement), " ")
	head, conditions, isConditional := strings.Cut(statement, " when ")
	head, typeText, hasType := strings.Cut(head, " as ")
	words := strings.Fields(head)
	c.Verb = Verb(words[0])
	if !slices.Contains(verbs, c.Verb) {
		return fmt.Errorf("a check starts with one of %v, and not with %s", verbs, ast.Quote(words[0]))
	}
	for _, word := range words[1:] {
		if word == "or" {
			continue
		}
		path, err := parsePath(word)
		if err != nil {
			return err
		}
		c.Keys = append(c.Keys, path)
	}
	if err := c.validate(hasType); err != nil {
		return err
	}
	if hasType {
		var err error
		c.Type, err = l.parseType(typeText)
		if err != nil {
			return err
		}
	}
	if !isConditional {
		return nil
	}
	for text := range strings.SplitSeq(conditions, " and ") {
		condition, err := l.parseCondition(text)
		if err != nil {
			return err
		}
		c.When = append(c.When, condition)
	}
	return nil
}

func (c *Check) validate(hasType bool) error {
	switch {
	case len(c.Keys) == 0:
		return fmt.Errorf("%s needs a key", c.Verb)
	case (c.Verb == Order || c.Verb == Parallel) && len(c.Keys) != 2:
		return fmt.Errorf("%s takes two keys", c.Verb)
	case hasType != (c.Verb == Expect):
		return errors.New("expect, and no other check, takes a type: expect KEY as TYPE")
	case slices.ContainsFunc(c.Keys, func(path Path) bool { return path.Through != nil }):
		return errors.New("a check is about the section's own keys; a path with / is for after when")
	}
	return nil
}

// parseCondition reads "[no] PATH", "PATH is [not] TYPE" or "[no] call FUNCTION".
func (l *loader) parseCondition(text string) (c Condition, err error) {
	text, c.Negated = strings.CutPrefix(text, "no ")
	if function, isCall := strings.CutPrefix(text, "call "); isCall {
		c.Test = Calls
		c.Call = function
		return c, nil
	}
	path, wanted, compares := strings.Cut(text, " is ")
	c.Path, err = parsePath(path)
	if !compares || err != nil {
		return c, err
	}
	wanted, isNot := strings.CutPrefix(wanted, "not ")
	c.Negated = c.Negated != isNot
	switch wanted {
	case "true":
		c.Test = IsTrue
	case "false":
		c.Test = IsOff
	default:
		c.Test = Is
		c.Type, err = l.parseType(wanted)
	}
	return c, err
}

func parsePath(text string) (Path, error) {
	keys, index, hasIndex := strings.Cut(text, "[")
	steps := strings.Split(keys, "/")
	path := Path{Key: steps[len(steps)-1]}
	if len(steps) > 1 {
		path.Through = steps[:len(steps)-1]
	}
	var err error
	if hasIndex {
		path.Item, err = strconv.Atoi(strings.TrimSuffix(index, "]"))
	}
	if err != nil || hasIndex && path.Item < 1 || slices.Contains(steps, "") || strings.Contains(text, " ") {
		return path, fmt.Errorf("%s should be Key, Key[ITEM] or Key/Key", ast.Quote(text))
	}
	return path, nil
}

// readFunction reads a line of [Calls]: a type for each argument, with - for one that is no name.
func (l *loader) readFunction(name string, v resolver.Value) error {
	function := &Function{Name: name}
	l.functions[FunctionKey(name)] = function
	for _, word := range splitOutsideBrackets(v.Raw()) {
		var param Type
		if word != "-" {
			var err error
			param, err = l.parseType(word)
			if err != nil {
				return err
			}
		}
		function.Params = append(function.Params, param)
	}
	return nil
}
