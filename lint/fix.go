package lint

import (
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/safefile"
)

// A Rewrite is new text for a file.
type Rewrite struct {
	Source *ast.Source
	Path   string // absolute
	Text   string
}

// Write replaces the file atomically, in its own encoding. It fails if the file has changed since it was read.
func (r Rewrite) Write() error {
	return safefile.Replace(r.Path, r.Source.Encode(r.Source.Text), r.Source.Encode(r.Text))
}

// Check returns why Write would refuse, or nil.
func (r Rewrite) Check() error { return safefile.Check(r.Path, r.Source.Encode(r.Source.Text)) }

// Fixes returns each file that has a certain fix, with those made and every other byte kept.
func (r *Result) Fixes() (rewrites []Rewrite) {
	for rest := r.Findings; len(rest) > 0; {
		src := rest[0].Source
		end := slices.IndexFunc(rest, func(d ast.Diagnostic) bool { return d.File() != src.Name })
		if end < 0 {
			end = len(rest)
		}
		var edits []ast.Edit
		for _, d := range rest[:end] {
			edits = append(edits, d.Fix...)
		}
		if text := ast.ApplyEdits(src.Text, edits); text != src.Text && src.Lossless() {
			rewrites = append(rewrites, Rewrite{src, r.Models[0].Project.Abs(src.Name), text})
		}
		rest = rest[end:]
	}
	return rewrites
}
