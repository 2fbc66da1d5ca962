// Package fault builds the errors of the objects package and its parts.
//
// Each is an [ast.DiagnosticError] that wraps one of the kinds below, which callers test with errors.Is. The code that
// finds a mistake often knows neither the key nor the chain of sections, so its callers add those on the way out.
// Errors never change, so a plan can keep one, and the functions that add something return a copy.
package fault

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

// The kinds of error. The objects package exports and describes them.
var (
	ErrDeleted     = errors.New("the item does not exist")
	ErrID          = errors.New("bad id")
	ErrMissing     = errors.New("missing")
	ErrValue       = errors.New("bad value")
	ErrFull        = errors.New("overfull")
	ErrNotAccepted = errors.New("not accepted")
	ErrDamaged     = errors.New("the save is damaged")
	ErrCycle       = resolver.ErrCycle
	ErrLimit       = resolver.ErrLimit
	ErrRefused     = resolver.ErrRefused
)

var rules = map[error]string{
	ErrID:          "item-id",
	ErrMissing:     "missing-name",
	ErrValue:       "bad-value",
	ErrFull:        "overfull",
	ErrNotAccepted: "not-accepted",
	ErrDamaged:     "damaged-save",
	ErrCycle:       "contains-itself",
	ErrLimit:       resolver.RuleLimit,
	ErrRefused:     "refused",
}

// A classification is what an error of this package wraps. It tells such an error from one of the resolver's.
type classification struct {
	kind     error
	cause    error // may be nil
	hasChain bool  // the message already lists the sections that led to the error
}

func (c classification) Error() string        { return c.kind.Error() }
func (c classification) Is(target error) bool { return target == c.kind }
func (c classification) Unwrap() error        { return c.cause }

// classificationOf reports false for an error that this package did not build.
func classificationOf(err error) (classification, bool) {
	placed, isPlaced := err.(*ast.DiagnosticError)
	if !isPlaced {
		return classification{}, false
	}
	class, isOwn := placed.Unwrap().(classification)
	return class, isOwn
}

// New returns an error without a place.
func New(kind error, format string, args ...any) *ast.DiagnosticError {
	diagnostic := ast.Diagnostic{Severity: ast.Error, Rule: rules[kind], Message: fmt.Sprintf(format, args...)}
	return ast.NewError(classification{kind: kind}, diagnostic)
}

// unpack returns the two halves of any error. A failed read becomes an [ErrValue], even if it is only a warning to
// the resolver: orx would go on with part of a value, but an item made of that is wrong.
func unpack(err error) (classification, ast.Diagnostic) {
	diagnostic := ast.Diagnose(err)
	diagnostic.Severity = ast.Error
	class, isOwn := classificationOf(err)
	if !isOwn {
		class = classification{kind: ErrValue, cause: err}
	}
	return class, diagnostic
}

// From returns any error as one of this package.
func From(err error) *ast.DiagnosticError { return ast.NewError(unpack(err)) }

// At gives an error a place, unless it has one.
func At(err error, place ast.Place) *ast.DiagnosticError {
	class, diagnostic := unpack(err)
	if diagnostic.Source == nil {
		diagnostic.Place = place
	}
	return ast.NewError(class, diagnostic)
}

// About is [At], and also puts a subject, such as a key, before the message.
func About(err error, place ast.Place, subject string) *ast.DiagnosticError {
	class, diagnostic := unpack(At(err, place))
	diagnostic.Message = subject + ": " + diagnostic.Message
	return ast.NewError(class, diagnostic)
}

// WithCause gives an error a cause for errors.Is to find.
func WithCause(err, cause error) *ast.DiagnosticError {
	class, diagnostic := unpack(err)
	class.cause = cause
	return ast.NewError(class, diagnostic)
}

// Join returns the first of the errors, with a note for each of the others, or nil if there are none.
func Join(all []*ast.DiagnosticError) error {
	if len(all) == 0 {
		return nil
	}
	class, first := unpack(all[0])
	first.Notes = slices.Clone(first.Notes)
	for _, err := range all[1:] {
		other := err.Diagnostic()
		first.Notes = append(first.Notes, ast.Note{Place: other.Place, Message: other.Message})
	}
	return ast.NewError(class, first)
}
