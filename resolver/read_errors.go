package resolver

import (
	"errors"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/typo"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// lazyTypeError is the error for an entry that is not a T. It is one pointer, so a failed read allocates nothing.
// It builds its [ast.DiagnosticError] only when a caller asks for the message or the place.
type lazyTypeError[T any] struct{ entry *entry.Entry }

func (e lazyTypeError[T]) build() error {
	return typeError[T](e.entry.ItemPlace(0), e.entry.Text())
}

func (e lazyTypeError[T]) Error() string      { return e.build().Error() }
func (e lazyTypeError[T]) Unwrap() error      { return ErrType }
func (e lazyTypeError[T]) As(target any) bool { return errors.As(e.build(), target) }

func typeError[T any](at ast.Place, text string) error {
	diagnostic := problem.Errorf(at, RuleWrongType,
		"%s is not %s%s", ast.Quote(text), describeType[T](), typo.Clause(text))
	return ast.NewError(ErrType, diagnostic)
}

// describeType names the type of a read, for a message.
func describeType[T any]() string {
	switch any(*new(T)).(type) {
	case int64:
		return "an integer"
	case uint64:
		return "an integer of 0 or more"
	case float64:
		return "a number"
	case bool:
		return "true, false or a number"
	case Vector:
		return "a vector, which is two or three numbers in brackets"
	}
	return "a colour, which is a vector or a name from [Color]"
}

// reversedRange is what a parser returns as the rest of a text whose upper bound comes first.
const reversedRange = "\x00reversed"

// partialError returns the error for a read that left the rest of its text unread, or nil if that is blank.
func partialError[T any](v Value, text, rest string, result T) error {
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
