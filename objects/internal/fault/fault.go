// Package fault has the errors of the objects package and its parts.
//
// An [Error] has a kind, which callers test with errors.Is, and a diagnostic with its place in the config. The part
// that finds a mistake often knows neither the key nor the chain of sections, so callers add those on the way out.
package fault

import (
	"errors"
	"fmt"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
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

// An Error is an error of one of the kinds, with what is known of its place. It never changes, so plans can keep one.
type Error struct {
	kind, cause error
	diagnostic  ast.Diagnostic
	traced      bool // it has its chain of sections
}

// New returns an error without a place.
func New(kind error, format string, args ...any) *Error {
	message := fmt.Sprintf(format, args...)
	return &Error{kind: kind, diagnostic: ast.Diagnostic{Severity: ast.Error, Rule: rules[kind], Message: message}}
}

// From returns err as an Error. A failed read becomes an [ErrValue], even if it is only a warning to the resolver:
// orx would go on with part of a value, but an item made of that is wrong.
func From(err error) *Error {
	if own, isOwn := err.(*Error); isOwn {
		return own
	}
	diagnostic := resolver.Diagnose(err)
	diagnostic.Severity = ast.Error
	return &Error{kind: ErrValue, cause: err, diagnostic: diagnostic}
}

// Missing returns the error for a name that is not among the known ones.
func Missing(what, name string, known *suggest.Index) *Error {
	return New(ErrMissing, "there is no %s %s%s", what, ast.Quote(name), known.Nearest(name).Advice())
}

// Sections suggests the names of a cursor's sections. It keeps its index, since a check may miss thousands.
type Sections struct {
	Cursor  *resolver.Cursor
	version uint64
	index   *suggest.Index
}

// Missing returns the error for a section that does not exist.
func (s *Sections) Missing(name string) *Error {
	if version := s.Cursor.Version(); s.index == nil || s.version != version {
		s.version, s.index = version, suggest.OfNamed(s.Cursor.Sections())
	}
	return Missing("section", s.Cursor.Section(name).Name(), s.index)
}

// Join returns the first of the errors, with a note for each of the others, or nil if there are none.
func Join(all []*Error) error {
	if len(all) == 0 {
		return nil
	}
	first := all[0]
	for _, other := range all[1:] {
		first = first.Noting(other.diagnostic.Place, other.diagnostic.Message)
	}
	return first
}

// At returns the error with a place, unless it has one.
func (e Error) At(place ast.Place) *Error {
	if e.diagnostic.Source == nil {
		e.diagnostic.Place = place
	}
	return &e
}

// About returns the error with a subject, such as a key, before its message.
func (e Error) About(subject string) *Error {
	e.diagnostic.Message = subject + ": " + e.diagnostic.Message
	return &e
}

// Because returns the error with a cause for errors.Is to find.
func (e Error) Because(cause error) *Error {
	e.cause = cause
	return &e
}

// Noting returns the error with one more note.
func (e Error) Noting(place ast.Place, message string) *Error {
	notes := e.diagnostic.Notes
	e.diagnostic.Notes = append(notes[:len(notes):len(notes)], ast.Note{Place: place, Message: message})
	return &e
}

// Diagnostic returns the error for resolver.Diagnose.
func (e *Error) Diagnostic() ast.Diagnostic { return e.diagnostic }

// Is reports whether the error is of a kind.
func (e *Error) Is(target error) bool { return target == e.kind }

func (e *Error) Unwrap() error { return e.cause }

func (e *Error) Error() string {
	if e.diagnostic.Source == nil {
		return ast.Printable(e.diagnostic.Message)
	}
	return ast.Printable(e.diagnostic.Place.String() + ": " + e.diagnostic.Message)
}
