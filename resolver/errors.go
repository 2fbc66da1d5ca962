package resolver

import (
	"errors"
	"fmt"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// The errors of reads and writes. Test for them with [errors.Is].
var (
	// ErrNotFound means that the key has no value. It is returned as it is, and allocates nothing.
	ErrNotFound = errors.New("the key has no value")
	// ErrType means that the text is not of the type that was asked for.
	ErrType = errors.New("wrong type")
	// ErrPartial comes with orx's value, where orx passes over part of the text.
	ErrPartial = errors.New("only part of the text is read")
	// ErrDiffers comes with the value as written, where orx loses data and gets another.
	ErrDiffers = command.ErrDiffers
	// ErrUncomputed means that a % value needs the running game, or that its command fails.
	ErrUncomputed = errors.New("not computed")
	// ErrCycle means that parents, references, includes or commands lead back to themselves.
	ErrCycle = errors.New("a cycle")
	// ErrLimit means that the input is past one of the stated limits.
	ErrLimit = command.ErrLimit
	// ErrRefused means that a write changed nothing.
	ErrRefused = errors.New("refused")
)

// The rules of this package's diagnostics.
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
	RuleLimit            = "limit"
)

// Usable reports whether a read that returned err returned a value too: err is nil, [ErrPartial] or [ErrDiffers].
func Usable(err error) bool {
	return err == nil || errors.Is(err, ErrPartial) || errors.Is(err, ErrDiffers)
}

// A placedError has its cause at a place in the config.
type placedError interface {
	error
	Diagnostic() ast.Diagnostic
}

// Diagnose returns an error of this package as a diagnostic, with its place in the config if it has one. For nil it returns the zero Diagnostic.
func Diagnose(err error) ast.Diagnostic {
	if placed, ok := errors.AsType[placedError](err); ok {
		return placed.Diagnostic()
	} else if err == nil {
		return ast.Diagnostic{}
	}
	return ast.Diagnostic{Severity: ast.Error, Rule: "failed", Message: err.Error()}
}

type problem struct {
	kind       error
	diagnostic ast.Diagnostic
}

func (p *problem) Diagnostic() ast.Diagnostic { return p.diagnostic }
func (p *problem) Unwrap() error              { return p.kind }

func (p *problem) Error() string {
	if p.diagnostic.Source == nil {
		return ast.Printable(p.diagnostic.Message)
	}
	return ast.Printable(p.diagnostic.Place.String() + ": " + p.diagnostic.Message)
}

// mistyped is the error for an entry that is no T. It is one pointer, so returning it allocates nothing.
type mistyped[T any] struct{ entry *entry }

func (m mistyped[T]) problem() *problem          { return typeProblem[T](m.entry.itemPlace(0), m.entry.text()) }
func (m mistyped[T]) Diagnostic() ast.Diagnostic { return m.problem().diagnostic }
func (m mistyped[T]) Error() string              { return m.problem().Error() }
func (m mistyped[T]) Unwrap() error              { return ErrType }

func typeProblem[T any](at ast.Place, text string) *problem {
	var wanted string
	switch any(*new(T)).(type) {
	case int64:
		wanted = "an integer"
	case uint64:
		wanted = "an integer of 0 or more"
	case float64:
		wanted = "a number"
	case bool:
		wanted = "true, false or a number"
	case Vector:
		wanted = "a vector, which is two or three numbers in brackets"
	case Color:
		wanted = "a colour, which is a vector or a name from [Color]"
	}
	wanted += ast.MistypedClause(text)
	return &problem{ErrType, ast.Diagnostic{Place: at, Severity: ast.Error, Rule: RuleWrongType, Message: fmt.Sprintf("%s is not %s", ast.Quote(text), wanted)}}
}

// reversedRange stands for the rest of a text whose bounds are the wrong way round.
const reversedRange = "\x00reversed"

func partialProblem[T any](v Value, text, rest string, result T) error {
	d := ast.Diagnostic{Place: v.Place(), Severity: ast.Warning, Rule: RuleWrongType}
	if rest == reversedRange {
		d.Message = fmt.Sprintf("orx draws integers far outside %s, or crashes; put the smaller bound first", ast.Quote(text))
		return &problem{ErrDiffers, d}
	}
	if value.SkipBlanks(rest) == "" {
		return nil
	}
	d.Message = fmt.Sprintf("orx reads %s as %v, and ignores %s", ast.Quote(text), result, ast.Quote(strings.TrimSpace(rest)))
	return &problem{ErrPartial, d}
}

func commandDiagnostic(at ast.Place, err error) ast.Diagnostic {
	d := ast.Diagnostic{Place: at, Severity: ast.Warning, Rule: RuleCommandArguments, Message: err.Error()}
	switch {
	case errors.Is(err, ErrCycle):
		d.Severity, d.Rule = ast.Error, RuleCommandCycle
	case errors.Is(err, ErrLimit):
		d.Severity, d.Rule = ast.Error, RuleLimit
	case errors.Is(err, ErrDiffers):
		d.Severity, d.Rule = ast.Error, RuleCutText
	case errors.Is(err, command.ErrUnknown):
		d.Rule, d.Message = RuleUnknownCommand, d.Message+": only the running game can have it"
	case errors.Is(err, command.ErrUnavailable):
		d.Rule = RuleUnknownCommand
	}
	return d
}

// An endlessLookup is the error for a lookup that does not end. It finds out why only when it is asked.
type endlessLookup struct {
	config     *Config
	state      *state
	asked, key id
}

func (e *endlessLookup) problem() *problem {
	var t trail
	e.config.lookup(e.state, e.asked, e.key, &t)
	return e.config.endlessProblem(e.state, &t)
}

func (e *endlessLookup) Diagnostic() ast.Diagnostic { return e.problem().diagnostic }
func (e *endlessLookup) Error() string              { return e.problem().Error() }
func (e *endlessLookup) Unwrap() error              { return e.problem().kind }
