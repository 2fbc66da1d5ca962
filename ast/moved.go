package ast

import (
	"github.com/cfgtool/cfgtool/internal/printable"
)

// PrintablePath is for the tools alone.
func PrintablePath(name string) string { return printable.Path(name) }

// PrintableLine is for the tools alone.
func PrintableLine(text string) string { return printable.Line(text) }

// PrintableJSON is for the tools alone.
func PrintableJSON(text string) string { return printable.JSON(text) }
