package cli

import (
	"errors"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/resolver"
)

// A target is the SECTION[.KEY] of a command line.
type target struct {
	section resolver.Section
	key     string
	hasKey  bool
}

// parseTarget reads the arguments SECTION, SECTION.KEY or SECTION KEY.
func parseTarget(c *resolver.Cursor, args []string) target {
	if len(args) > 1 {
		return target{section: c.Section(args[0]), key: args[1], hasKey: true}
	}
	if whole := c.Section(args[0]); whole.Declared() {
		return target{section: whole}
	}
	section, key, hasDot := splitKey(args[0], declaredIn(c))
	return target{section: c.Section(section), key: key, hasKey: hasDot}
}

// splitKey splits Section.Key. Either name may have dots of its own, so it splits at the first dot that ends the name
// of a section. If there is no such dot, it splits at the first.
func splitKey(name string, isSection func(string) bool) (section, key string, hasDot bool) {
	for i := range len(name) {
		if name[i] == '.' && isSection(name[:i]) {
			return name[:i], name[i+1:], true
		}
	}
	return strings.Cut(name, ".")
}

// declaredIn returns a function that reports whether a config declares a section.
func declaredIn(c *resolver.Cursor) func(string) bool {
	return func(name string) bool { return c.Section(name).Declared() }
}

// An assignment is the argument Section.Key=Value or Section.Key+=Value.
type assignment struct {
	section, key string
	value        string // in orx syntax
	appends      bool
}

func parseAssignment(arg string, isSection func(string) bool) (assignment, error) {
	name, value, hasValue := strings.Cut(arg, "=")
	name, appends := strings.CutSuffix(name, "+")
	section, key, _ := splitKey(strings.TrimSpace(name), isSection)
	if !hasValue || section == "" || key == "" {
		return assignment{}, errors.New("write Section.Key=Value")
	}
	return assignment{section: section, key: key, value: strings.TrimSpace(value), appends: appends}, nil
}

// requireSection reports whether a section is declared. If it is not, it tells the user.
func (a *app) requireSection(section resolver.Section) bool {
	if section.Declared() {
		return true
	}
	a.fail(noSuchSection(section))
	a.notFound = true
	return false
}

// noSuchSection returns the message for a missing section, with the nearest name that exists.
func noSuchSection(section resolver.Section) string {
	nearest := suggest.OfNamed(section.Cursor().Sections()).Nearest(section.Name())
	return "there is no section " + ast.Quote(section.Name()) + nearest.Advice()
}
