// Package limit helps the tools that go over a whole config to stop early, where that is past a limit.
package limit

import (
	"errors"

	"github.com/cfgtool/cfgtool/ast"
)

// Rule is the rule of a diagnostic about a limit.
const Rule = "limit"

// Past reports whether a diagnostic says that the config is past a limit.
// Going through all of such a config may take very long.
func Past(d ast.Diagnostic) bool { return d.Rule == Rule }

// MaxRunaways is how many % values a [Runaways] lets reach a limit.
const MaxRunaways = 3

// Runaways counts the % values that reach a limit. Each takes long, so a tool stops computing after a few.
type Runaways int

type diagnosed interface {
	error
	Diagnostic() ast.Diagnostic
}

// Count takes note of a read's error.
func (r *Runaways) Count(err error) {
	if placed, ok := errors.AsType[diagnosed](err); ok && Past(placed.Diagnostic()) {
		*r++
	}
}

// TooMany reports whether it is time to stop.
func (r Runaways) TooMany() bool { return r >= MaxRunaways }
