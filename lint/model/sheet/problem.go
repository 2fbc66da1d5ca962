package sheet

import (
	"fmt"

	"github.com/cfgtool/cfgtool/ast"
)

// A Problem is something that goes wrong while orx builds or plays a set.
type Problem struct {
	Kind ProblemKind
	// Animation is "" for a problem of the whole set.
	Animation string
	Place     ast.Place
	// Message says what orx does, and what to type instead.
	Message string
}

// A ProblemKind tells problems apart.
type ProblemKind uint8

// The kinds of problem.
const (
	NoStart           ProblemKind = iota // the set names no animation to start with
	TooManyAnimations                    // more than MaxAnimations
	BadEntry                             // the set's key for an animation has no form that orx reads
	ParentCycle                          // the parents that orx adds close a cycle
	BadDirection
	BadGrid
	NoTexture      // no key gives one
	MissingTexture // a key or a frame's number names a file that is not there
	NoFrameSize
	NoFrames
	FewerFrames // the sheet has room for fewer than the set asks for
	BadIndex
	OutsideTexture
	NoDuration
	Endless     // frames never run out, or there are more than MaxFrames
	UnusedFrame // a frame's section comes after the last frame
	BadLink
	Unreached    // an animation has links, and none leads to it
	InstantCycle // animations follow each other in no time
)

// Fatal reports whether the problem stops or hangs a debug build.
func (k ProblemKind) Fatal() bool {
	return k == TooManyAnimations || k == ParentCycle || k == Endless || k == InstantCycle
}

// report records a problem, unless the animation has one of that kind at that place.
func (b *builder) report(kind ProblemKind, animation string, place ast.Place, format string, args ...any) {
	for i := len(b.set.Problems) - 1; i >= 0 && b.set.Problems[i].Animation == animation; i-- {
		if b.set.Problems[i].Kind == kind && b.set.Problems[i].Place == place {
			return
		}
	}
	b.set.Problems = append(b.set.Problems, Problem{kind, animation, place, fmt.Sprintf(format, args...)})
}

func (p Point) String() string {
	return fmt.Sprintf("%gx%g", p.X, p.Y)
}
