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

// IsTraced reports whether the error has its chain of sections.
func (e *Error) IsTraced() bool { return e.traced }

// Through returns the error with the chain of sections that led to it, outermost first.
func (e Error) Through(chain []Link) *Error {
	e.traced = true
	traced := &e
	for _, link := range slices.Backward(chain) {
		traced = traced.At(link.Place)
	}
	if len(chain) < 2 {
		return traced
	}
	var names []string
	for i, link := range chain {
		if i >= shownLinks && i < len(chain)-shownLinks {
			if i == shownLinks {
				names = append(names, "...")
			}
			continue
		}
		names = append(names, link.Section)
		if i > 0 && link.Place.Source != nil && link.Place != traced.diagnostic.Place {
			traced = traced.Noting(link.Place, chain[i-1].Section+" names "+link.Section+" here")
		}
	}
	traced.diagnostic.Message += " (in " + strings.Join(names, " -> ") + ")"
	return traced
}
