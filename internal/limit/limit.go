// Package limit helps the tools that go over a whole config to stop early, where that is past a limit.
//
// The resolver bounds each load and each read, and reports a diagnostic of the rule [Rule] when one reaches its bound.
// A tool that reads every value could still take very long, by reaching a bound thousands of times.
package limit

import "github.com/cfgtool/cfgtool/ast"

// Rule is the rule of a diagnostic about a limit.
const Rule = "limit"

// Past reports whether a diagnostic says that the config is past a limit.
func Past(d ast.Diagnostic) bool {
	return d.Rule == Rule
}

// MaxRunaways is how many % values may reach a limit before a tool stops computing them.
const MaxRunaways = 3

// Runaways counts the % values that have run until they reached a limit.
type Runaways int

// Count adds one if the error of a read is about a limit.
func (r *Runaways) Count(err error) {
	if err != nil && Past(ast.Diagnose(err)) {
		*r++
	}
}

// TooMany reports whether the tool should compute no more % values.
func (r Runaways) TooMany() bool {
	return r >= MaxRunaways
}
