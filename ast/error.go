package ast

import "errors"

// A DiagnosticError is an error with a place in the config. Every package of this module reports such an error
// with this type. Test its kind with [errors.Is], and get its place with [Diagnose] or [errors.As].
// It never changes, so it can be kept and shared.
type DiagnosticError struct {
	kind       error
	diagnostic Diagnostic
}

// NewError returns an error that reads as the diagnostic and wraps kind, which may be nil.
// To wrap a cause as well, pass errors.Join(kind, cause).
func NewError(kind error, diagnostic Diagnostic) *DiagnosticError {
	return &DiagnosticError{kind: kind, diagnostic: diagnostic}
}

// Diagnostic returns the place, the message and the notes of the error.
func (e *DiagnosticError) Diagnostic() Diagnostic { return e.diagnostic }

// Unwrap returns the kind of the error.
func (e *DiagnosticError) Unwrap() error { return e.kind }

// Error returns "file:line: message", or only the message if there is no place. It is safe to print on a terminal.
func (e *DiagnosticError) Error() string {
	if e.diagnostic.Source == nil {
		return Printable(e.diagnostic.Message)
	}
	return Printable(e.diagnostic.Place.String() + ": " + e.diagnostic.Message)
}

// Diagnose returns the diagnostic of the first [DiagnosticError] that err wraps. Any other error becomes a
// diagnostic without a place, and nil becomes the zero Diagnostic.
func Diagnose(err error) Diagnostic {
	if err == nil {
		return Diagnostic{}
	}
	if found, ok := errors.AsType[*DiagnosticError](err); ok {
		return found.Diagnostic()
	}
	return Diagnostic{Severity: Error, Rule: "failed", Message: err.Error()}
}
