package resolver

import (
	"errors"
	"fmt"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/typo"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// The errors of reads and writes. Test for them with [errors.Is].
var (
	// ErrNotFound means that the key has no value. It is returned as it is, and allocates nothing.
	ErrNotFound = problem.ErrNotFound
	// ErrType means that the text is not of the type that was asked for.
	ErrType = problem.ErrType
	// ErrPartial comes with orx's value, where orx passes over part of the text.
	ErrPartial = problem.ErrPartial
	// ErrDiffers comes with the value as written, where orx loses data and gets another.
	ErrDiffers = problem.ErrDiffers
	// ErrUncomputed means that a % value needs the running game, or that its command fails.
	ErrUncomputed = problem.ErrUncomputed
	// ErrCycle means that parents, references, includes or commands lead back to themselves.
	ErrCycle = problem.ErrCycle
	// ErrLimit means that the input is past one of the stated limits.
	ErrLimit = problem.ErrLimit
	// ErrRefused means that a write changed nothing.
	ErrRefused = problem.ErrRefused
)

// The rules of this package's diagnostics.
const (
	RuleNoSection        = problem.RuleNoSection
	RuleMissingInclude   = problem.RuleMissingInclude
	RuleIncludeCycle     = problem.RuleIncludeCycle
	RuleUndeclaredParent = problem.RuleUndeclaredParent
	RuleParentCycle      = problem.RuleParentCycle
	RuleReferenceCycle   = problem.RuleReferenceCycle
	RuleAppendRefused    = problem.RuleAppendRefused
	RuleUnknownCommand   = problem.RuleUnknownCommand
	RuleCommandArguments = problem.RuleCommandArguments
	RuleCommandCycle     = problem.RuleCommandCycle
	RuleCutText          = problem.RuleCutText
	RuleWrongType        = problem.RuleWrongType
	RuleLimit            = problem.RuleLimit
)

// Usable reports whether a read that returned err returned a value too: err is nil, [ErrPartial] or [ErrDiffers].
func Usable(err error) bool { return problem.Usable(err) }

// Diagnose returns an error of this package as a diagnostic, with its place in
// the config if it has one. For nil it returns the zero Diagnostic.
func Diagnose(err error) ast.Diagnostic { return ast.Diagnose(err) }

// lazyTypeError is the error for an entry that is not a T. It is one pointer, so a failed read allocates nothing.
// It builds its [ast.DiagnosticError] only when a caller asks for the message or the place.
type lazyTypeError[T any] struct{ entry *entry.Entry }

func (e lazyTypeError[T]) build() error {
	return typeProblem[T](e.entry.ItemPlace(0), e.entry.Text())
}

func (e lazyTypeError[T]) Error() string      { return e.build().Error() }
func (e lazyTypeError[T]) Unwrap() error      { return ErrType }
func (e lazyTypeError[T]) As(target any) bool { return errors.As(e.build(), target) }

func typeProblem[T any](at ast.Place, text string) error {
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
	wanted += typo.Clause(text)
	return ast.NewError(ErrType, problem.Errorf(at, RuleWrongType, "%s is not %s", ast.Quote(text), wanted))
}

// reversedRange stands for the rest of a text whose bounds are the wrong way round.
const reversedRange = "\x00reversed"

func partialProblem[T any](v Value, text, rest string, result T) error {
	switch {
	case rest == reversedRange:
		return ast.NewError(ErrDiffers, problem.Warningf(v.Place(), RuleWrongType,
			"orx draws integers far outside %s, or crashes; put the smaller bound first", ast.Quote(text)))
	case value.SkipBlanks(rest) == "":
		return nil
	}
	return ast.NewError(ErrPartial, problem.Warningf(v.Place(), RuleWrongType,
		"orx reads %s as %v, and ignores %s", ast.Quote(text), result, ast.Quote(strings.TrimSpace(rest))))
}

// refused returns the error for a write that changes nothing.
func refused(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrRefused, fmt.Sprintf(format, args...))
}
