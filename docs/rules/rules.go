// Package rules holds the page of each lint rule, for "cfgtool lint --explain".
package rules

import "embed"

// Pages has NAME.md for each built-in rule.
//
//go:embed *.md
var Pages embed.FS
