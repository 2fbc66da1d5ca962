package fault

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

// shownLinks is how many sections an error shows at each end of a long chain.
const shownLinks = 8

// A Link is a section on the way to an error, and the place that named it.
type Link struct {
	Section string
	Place   ast.Place
}

// NeedsChain reports whether err is an error of this package that has no chain of sections yet.
func NeedsChain(err error) bool {
	class, isOwn := classificationOf(err)
	return isOwn && !class.hasChain
}

// WithChain adds the chain of sections that led to an error, outermost first.
// An error without a place gets that of the innermost link that has one.
func WithChain(err error, chain []Link) *ast.DiagnosticError {
	class, diagnostic := unpack(err)
	class.hasChain = true
	for _, link := range slices.Backward(chain) {
		if diagnostic.Source == nil {
			diagnostic.Place = link.Place
		}
	}
	if len(chain) > 1 {
		describeChain(&diagnostic, chain)
	}
	return ast.NewError(class, diagnostic)
}

// describeChain appends the sections to the message, and a note for each place that names one.
func describeChain(diagnostic *ast.Diagnostic, chain []Link) {
	diagnostic.Notes = slices.Clone(diagnostic.Notes)
	var names []string
	for i, link := range chain {
		isHidden := i >= shownLinks && i < len(chain)-shownLinks
		if isHidden {
			if i == shownLinks {
				names = append(names, "...")
			}
			continue
		}
		names = append(names, link.Section)
		if i > 0 && link.Place.Source != nil && link.Place != diagnostic.Place {
			message := chain[i-1].Section + " names " + link.Section + " here"
			diagnostic.Notes = append(diagnostic.Notes, ast.Note{Place: link.Place, Message: message})
		}
	}
	diagnostic.Message += " (in " + strings.Join(names, " -> ") + ")"
}
