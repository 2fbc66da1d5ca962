package refactor

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

// ErrRefused is wrapped by every error that says why an edit is not made. Such an error is an
// [ast.DiagnosticError], or joins several. It has no place if the request itself is at fault.
var ErrRefused = errors.New("refused")

// nowhere is the place of a refusal that concerns the request, and no line of the config.
var nowhere ast.Place

func refuse(at ast.Place, format string, args ...any) error {
	message := fmt.Sprintf(format, args...)
	return ast.NewError(ErrRefused, ast.Diagnostic{Place: at, Severity: ast.Error, Rule: "refused", Message: message})
}

// A violation is one way in which a trial fails its proof. Its places are in the old text.
type violation struct {
	place   ast.Place
	message string
	// culprit is a place on the edited line that is to blame, or nowhere if that is not known.
	culprit ast.Place
}

func newViolation(at ast.Place, format string, args ...any) *violation {
	return &violation{place: at, message: fmt.Sprintf(format, args...)}
}

// violationOf turns a refusal into a violation.
func violationOf(refusal error) *violation {
	d := ast.Diagnose(refusal)
	return &violation{place: d.Place, message: d.Message}
}

// blame sets the culprit, and returns the violation.
func (v *violation) blame(culprit ast.Place) *violation {
	v.culprit = culprit
	return v
}

// maxCauses is how many violations one refusal names.
const maxCauses = 5

// refusalFor joins an error for each of the first violations, one for each place, and any advice.
// It returns nil if there is neither.
func refusalFor(violations []*violation, advice ...error) error {
	var errs []error
	var places []ast.Place
	for _, v := range violations {
		if len(errs) < maxCauses && !slices.Contains(places, v.place) {
			places = append(places, v.place)
			errs = append(errs, refuse(v.place, "%s", v.message))
		}
	}
	return errors.Join(append(errs, advice...)...)
}

// A keyID is one key of one section.
type keyID struct{ section, key string }

// String returns the key as messages name it.
func (k keyID) String() string { return k.section + "." + k.key }

// quoteValue returns a value as messages show it.
func quoteValue(v resolver.Value) string {
	if !v.Exists() {
		return "no value"
	}
	return ast.Quote(strings.Join(v.RawItems(), " # "))
}
