package review

import (
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
)

// A Part is one thing that the engine builds, with the parts that it builds for that thing.
type Part struct {
	// Key is the key of its owner that names it, and Command the command in that key that does, if any.
	Key, Command string
	// Name is that of a section, a file, an animation or a translation, as Category says.
	Name     string
	Category model.Category
	// Kinds are what the engine reads a section as.
	Kinds []string
	// NamedAt is the text that names it, and Place the header of a section.
	NamedAt, Place ast.Place
	// File is the path of a file, as findings have it.
	File   string
	Status Status
	// Details are short remarks, such as the number of an animation's frames.
	Details []string
	Parts   []*Part
}

// A Status says why the parts of a part are not listed.
type Status string

// The statuses.
const (
	Found     Status = ""
	Missing   Status = "missing"     // the engine does not find it
	AtRunTime Status = "at run time" // only the running game has it, if at all
	Repeated  Status = "repeated"    // an earlier part is the same
	Recursive Status = "recursive"   // it is a part of itself
	TooDeep   Status = "too deep"    // it is as deep as a tree may go
	TooMany   Status = "too many"    // the tree has as many parts as it may
)

// These are the limits of a tree. Many sections may inherit one long list, so a small config can have a huge tree.
const (
	maxDepth = 64
	maxParts = 200_000
)

// Show returns all that the engine builds from a section. It does not list the parts of a part that is 64 deep, or
// that comes after the first 200,000.
func Show(v *model.View, section string) *Part {
	b := &partBuilder{view: v, statuses: map[typedSection]Status{}}
	root := &Part{Name: section, Category: model.SectionCategory}
	b.expand(root, b.rootKinds(section), 0)
	return root
}

// HasMissing reports whether the part, or any part of it, is missing.
func (p *Part) HasMissing() bool {
	return p.Status == Missing || slices.ContainsFunc(p.Parts, (*Part).HasMissing)
}
