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

var verbs = []Verb{Require, Ignore, Forbid, Expect, Order, Parallel}

// readChecks reads the section [Checks:Name].
func (l *loader) readChecks(kind *Kind) {
	l.readSection(checksPrefix+kind.Name, func(statement string, v resolver.Value) error {
		return l.readCheck(kind, statement, v)
	})
}

func (l *loader) readCheck(kind *Kind, statement string, v resolver.Value) error {
	if v.Raw() == "off" { // a later file has turned the check off
		return nil
	}
	check := &Check{Kind: kind, Reader: l.readerOf(v)}
	if err := l.parseStatement(check, statement); err != nil {
		return err
	}
	text, err := readDescription(v, 0, check.readSeverity)
	// The advice is a second item, because a ; in the schema would start a comment.
	check.Text = strings.ReplaceAll(text, " # ", "; ")
	kind.Checks = append(kind.Checks, check)
	return err
}

func (c *Check) readSeverity(tag, _ string) (known bool, err error) {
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
	head, conditions, hasConditions := strings.Cut(statement, " when ")
	head, typeText, hasType := strings.Cut(head, " as ")
	verb, keys, _ := strings.Cut(head, " ")
	c.Verb = Verb(verb)
	if !slices.Contains(verbs, c.Verb) {
		return fmt.Errorf("a check starts with one of %v, and not with %s", verbs, ast.Quote(verb))
	}
	err := c.parseKeys(keys)
	if err == nil {
		err = c.validate(hasType)
	}
	if err == nil && hasType {
		c.Type, err = l.typeOf(typeText)
	}
	if err == nil && hasConditions {
		c.When, err = l.parseConditions(conditions)
	}
	return err
}

// parseKeys reads "A B" or "A or B".
func (c *Check) parseKeys(text string) error {
	for word := range strings.FieldsSeq(text) {
		if word == "or" {
			continue
		}
		path, err := parsePath(word)
		if err != nil {
			return err
		}
		c.Keys = append(c.Keys, path)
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

func (l *loader) parseConditions(text string) ([]Condition, error) {
	conditions := make([]Condition, 0, 1+strings.Count(text, " and "))
	for part := range strings.SplitSeq(text, " and ") {
		condition, err := l.parseCondition(part)
		if err != nil {
			return nil, err
		}
		conditions = append(conditions, condition)
	}
	return conditions, nil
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
		c.Type, err = l.typeOf(wanted)
	}
	return c, err
}

// parsePath reads "Key", "Key[ITEM]" or "Key/Key".
func parsePath(text string) (Path, error) {
	keys, index, hasIndex := strings.Cut(text, "[")
	steps := strings.Split(keys, "/")
	last := len(steps) - 1
	path := Path{Key: steps[last]}
	if last > 0 {
		path.Through = steps[:last]
	}
	isValid := !slices.Contains(steps, "") && !strings.Contains(text, " ")
	if hasIndex {
		item, err := strconv.Atoi(strings.TrimSuffix(index, "]"))
		path.Item = item
		isValid = isValid && err == nil && item >= 1
	}
	if !isValid {
		return path, fmt.Errorf("%s should be Key, Key[ITEM] or Key/Key", ast.Quote(text))
	}
	return path, nil
}
