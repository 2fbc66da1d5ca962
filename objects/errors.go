package objects

import (
	"errors"
	"fmt"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/resolver"
)

// Why an operation failed. Test for them with [errors.Is]. [resolver.Diagnose] gives the place
// in the config, and a note for each section on the way there.
var (
	// ErrDeleted means that the handle is of no item that exists now.
	ErrDeleted = errors.New("the item does not exist")
	// ErrID means that an id is malformed, or that another item has the path.
	ErrID = errors.New("bad id")
	// ErrMissing means that there is no section, component or behaviour of that name.
	ErrMissing = errors.New("missing")
	// ErrValue means that a key or an argument has a value that cannot be used.
	ErrValue = errors.New("bad value")
	// ErrFull means that the contents of a container would be too heavy or too bulky.
	ErrFull = errors.New("overfull")
	// ErrNotAccepted means that an item cannot be held there, or stacked with that.
	ErrNotAccepted = errors.New("not accepted")
	// ErrCycle means that an item or a section would be inside itself.
	ErrCycle = resolver.ErrCycle
	// ErrLimit means that one of this package's stated limits would be passed.
	ErrLimit = resolver.ErrLimit
	// ErrRefused means that the operation does not apply to that item, or not at this time.
	ErrRefused = resolver.ErrRefused
)

var rules = map[error]string{
	ErrID: "item-id", ErrMissing: "missing-name", ErrValue: "bad-value", ErrFull: "overfull",
	ErrNotAccepted: "not-accepted", ErrCycle: "contains-itself", ErrLimit: resolver.RuleLimit, ErrRefused: "refused",
}

var (
	errLocked = fmt.Errorf("%w: a query or a spawn is in progress; to change items in a loop, range over Query.Items", ErrRefused)
	errNoUndo = fmt.Errorf("%w: the world was made without WithUndo", ErrRefused)

	errOtherWorld = fmt.Errorf("%w: the item is in another world", ErrRefused)
)

// A failure is an error of one of the kinds above, with what is known of its place.
type failure struct {
	kind, cause error
	diagnostic  ast.Diagnostic
	traced      bool // it has its chain of sections
}

func fail(kind error, format string, args ...any) *failure {
	return &failure{kind: kind, diagnostic: ast.Diagnostic{Severity: ast.Error, Rule: rules[kind], Message: fmt.Sprintf(format, args...)}}
}

// misread is the failure for a read that gave err. orx would go on with part of a value, but an item made of that is wrong.
func misread(prefix string, err error) *failure {
	d := resolver.Diagnose(err)
	d.Severity, d.Message = ast.Error, prefix+d.Message
	if all, joined := err.(interface{ Unwrap() []error }); joined {
		for _, other := range all.Unwrap()[1:] {
			next := resolver.Diagnose(other)
			d.Notes = append(d.Notes, ast.Note{Place: next.Place, Message: next.Message})
		}
	}
	return &failure{kind: ErrValue, cause: err, diagnostic: d}
}

// at gives the failure a place, unless it has one.
func (f *failure) at(place ast.Place) *failure {
	if f.diagnostic.Source == nil {
		f.diagnostic.Place = place
	}
	return f
}

func (f *failure) Diagnostic() ast.Diagnostic { return f.diagnostic }
func (f *failure) Is(target error) bool       { return target == f.kind }
func (f *failure) Unwrap() error              { return f.cause }

func (f *failure) Error() string {
	if f.diagnostic.Source == nil {
		return ast.Printable(f.diagnostic.Message)
	}
	return ast.Printable(f.diagnostic.Place.String() + ": " + f.diagnostic.Message)
}

func missing(what, name string, known *suggest.Index) *failure {
	return fail(ErrMissing, "there is no %s %s%s", what, ast.Quote(name), known.Nearest(name).Advice())
}

func missingSection(s resolver.Section) *failure {
	return missing("section", s.Name(), suggest.OfNamed(s.Cursor().Sections()))
}
