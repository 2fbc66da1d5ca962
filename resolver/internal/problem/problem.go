// Package problem has the errors and the rule names that the resolver's parts share.
// The resolver exports them under the same names, and documents them there.
package problem

import (
	"errors"
	"fmt"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/limit"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// The kinds of error.
var (
	ErrNotFound   = errors.New("the key has no value")
	ErrType       = errors.New("wrong type")
	ErrPartial    = errors.New("only part of the text is read")
	ErrDiffers    = command.ErrDiffers
	ErrUncomputed = errors.New("not computed")
	ErrCycle      = errors.New("a cycle")
	ErrLimit      = command.ErrLimit
	ErrRefused    = errors.New("refused")
)

// The rules of diagnostics.
const (
	RuleNoSection        = "key-before-section"
	RuleMissingInclude   = "missing-include"
	RuleIncludeCycle     = "include-cycle"
	RuleUndeclaredParent = "undeclared-parent"
	RuleParentCycle      = "parent-cycle"
	RuleReferenceCycle   = "reference-cycle"
	RuleAppendRefused    = "append-refused"
	RuleUnknownCommand   = "unknown-command"
	RuleCommandArguments = "command-arguments"
	RuleCommandCycle     = "command-cycle"
	RuleCutText          = "cut-text"
	RuleWrongType        = "wrong-type"
	RuleLimit            = limit.Rule
)

// Usable reports whether a read that returned err returned a value too.
func Usable(err error) bool {
	return err == nil || errors.Is(err, ErrPartial) || errors.Is(err, ErrDiffers)
}

// Refusedf returns the error for a write that changes nothing.
func Refusedf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrRefused, fmt.Sprintf(format, args...))
}

// Errorf returns a diagnostic of the severity error.
func Errorf(at ast.Place, rule, format string, args ...any) ast.Diagnostic {
	return ast.Diagnostic{Place: at, Severity: ast.Error, Rule: rule, Message: fmt.Sprintf(format, args...)}
}

// Warningf returns a diagnostic of the severity warning.
func Warningf(at ast.Place, rule, format string, args ...any) ast.Diagnostic {
	return ast.Diagnostic{Place: at, Severity: ast.Warning, Rule: rule, Message: fmt.Sprintf(format, args...)}
}

// OfCommand returns the diagnostic for what went wrong in a command line.
func OfCommand(at ast.Place, err error) ast.Diagnostic {
	switch {
	case errors.Is(err, ErrCycle):
		return Errorf(at, RuleCommandCycle, "%v", err)
	case errors.Is(err, ErrLimit):
		return Errorf(at, RuleLimit, "%v", err)
	case errors.Is(err, ErrDiffers):
		return Errorf(at, RuleCutText, "%v", err)
	case errors.Is(err, command.ErrUnknown):
		return Warningf(at, RuleUnknownCommand, "%v: only the running game can have it", err)
	case errors.Is(err, command.ErrUnavailable):
		return Warningf(at, RuleUnknownCommand, "%v", err)
	}
	return Warningf(at, RuleCommandArguments, "%v", err)
}

// DescribeCycle writes the links of a cycle, and the first again at the end.
func DescribeCycle(links []string) string { return strings.Join(links, " -> ") + " -> " + links[0] }
