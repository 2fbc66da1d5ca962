package ast

import (
	"github.com/cfgtool/cfgtool/internal/column"
	"github.com/cfgtool/cfgtool/internal/printable"
	"github.com/cfgtool/cfgtool/internal/typo"
)

// WidestKey is for the tools alone.
const WidestKey = column.WidestKey

// MistypedClause is for the tools alone.
func MistypedClause(text string) string { return typo.Clause(text) }

// Mistyped is for the tools alone.
func Mistyped(text string) string { return typo.Describe(text) }

// PrintablePath is for the tools alone.
func PrintablePath(name string) string { return printable.Path(name) }

// PrintableLine is for the tools alone.
func PrintableLine(text string) string { return printable.Line(text) }

// PrintableJSON is for the tools alone.
func PrintableJSON(text string) string { return printable.JSON(text) }
