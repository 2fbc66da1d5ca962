// Package sheet works out what orx builds from an animation set: its animations, the links between them, and the
// picture and duration of each frame.
//
// A set names one animation to start with, and keys such as "Idle->" lead to the others. Only those that are reached
// are built. An animation cuts its frames from one image, the sheet, or takes each from a numbered file. It may have
// a section of its name, and each frame one of that name and a number.
//
// While orx builds, it makes the set the last ancestor of the animation's section, and that the last ancestor of
// each frame's. [Build] does the same on a snapshot, at the same moments, because the order matters: a frame's own
// TextureSize is read before the frame inherits, and its KeyDuration after.
//
// Build draws nothing at random. It takes the first item of a list and the middle of a range.
package sheet

import (
	"math"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

// The limits that a debug build of orx asserts.
const (
	MaxAnimations = 128
	MaxFrames     = 65535
)

// The priorities of links. Of those that leave an animation, orx takes the highest unless it has a target.
const (
	LowPriority     = 0
	DefaultPriority = 8
	HighPriority    = 15
)

// A Point is a position or a size in pixels.
type Point struct{ X, Y float64 }

// Presence is what is known of a texture.
type Presence uint8

// The degrees of presence.
const (
	Missing Presence = iota // orx will not find it
	Unsized                 // it may be there, but its size cannot be told
	Sized
)

// TextureSize tells the size of the image that a Texture key names. It is not asked about orx's own textures.
type TextureSize func(name string) (Point, Presence)

// A Set is an animation set as orx builds it.
type Set struct {
	Name string
	// Animations are those that the set reaches, whether or not they can be built. The first is the start.
	Animations []*Animation
	// Classic is whether it is in the style before orx 1.8, with an AnimationList.
	Classic  bool
	Problems []Problem

	byName map[string]*Animation
}

// Animation returns the animation of that name, or nil if the set does not reach one.
func (s *Set) Animation(name string) *Animation { return s.byName[name] }

func (s *Set) add(animation *Animation) {
	if s.byName == nil {
		s.byName = map[string]*Animation{}
	}
	s.Animations = append(s.Animations, animation)
	s.byName[animation.Name] = animation
}

// An Animation is a run of frames.
type Animation struct {
	Name string
	// Section is where its keys are read, with the set's Prefix. It need not exist.
	Section string
	// Place is the text that first names it.
	Place  ast.Place
	Frames []Frame
	Links  []Link
	// Failed is whether orx leaves it out of the set.
	Failed bool
	// Estimated is whether the frames depend on something unknown: the size of a texture or a text, or a % value.
	Estimated bool
	// Described is whether the config has a key or a section for it, or for one of its frames.
	Described bool

	cursor          *resolver.Cursor // a snapshot on which Section inherits from the set
	stem            string           // what the names of its frames start with, after the prefix
	prefix          string
	withAddedParent []string // the sections on cursor that still have a parent from one of its frames
}

// Duration returns the seconds that one run takes.
func (a *Animation) Duration() float64 {
	total := 0.0
	for _, frame := range a.Frames {
		total += max(frame.Duration, 0)
	}
	return total
}

// Graphic returns a frame's section with the parents that orx gives it, for keys such as Pivot, Flip and Color.
func (a *Animation) Graphic(frame Frame) resolver.Section {
	cursor := a.cursor.Snapshot()
	if a.stem != "" {
		parents := addedParents{cursor: cursor, sections: slices.Clone(a.withAddedParent)}
		parents.removeAll()
		plain := frame.Section[len(a.prefix):]
		if a.prefix != "" {
			parents.add(frame.Section, plain)
		}
		parents.add(plain, a.Section)
	}
	return cursor.Section(frame.Section)
}

// A Frame is one picture of an animation.
type Frame struct {
	// Section is the frame's graphic, which need not exist.
	Section string
	// Texture is the image. If it is "", Text is the section of the text that the frame shows.
	Texture, Text string
	// Origin and Size are the part of the image. Size is zero if it cannot be told.
	Origin, Size Point
	// Duration is in seconds. orx does not show a frame whose duration is not positive.
	Duration   float64
	Event      string
	EventValue float64
}

// A Link lets one animation follow another.
type Link struct {
	To          string
	Immediate   bool // it cuts in, without waiting for the end
	ClearTarget bool
	Priority    int
	// Place is nowhere for the link to itself that orx gives an animation with no "->" key.
	Place ast.Place
}

// An Observer learns what a set depends on while it is built, so that the caller can tell when to build it again.
type Observer struct {
	// CountNumbered returns how many sections, at most, have names that start with a text and then a digit.
	// Once that many have been found as frames of an animation, no more are looked for.
	CountNumbered func(stem string) int
	// ReadSection is called for each section that is looked for, whether or not it is there.
	ReadSection func(name string)
	// ReadByCommand is passed to [resolver.Value.TrialReads] for each % value. It may be nil.
	ReadByCommand func(section, key string)
}

var noObserver = Observer{
	CountNumbered: func(string) int { return math.MaxInt32 / 2 },
	ReadSection:   func(string) {},
}

// Build works out the set of that name. It writes only to snapshots of the cursor.
func Build(cursor *resolver.Cursor, name string, sizeOf TextureSize) *Set {
	return BuildObserved(cursor, name, sizeOf, noObserver)
}

// BuildObserved is [Build] with an observer.
func BuildObserved(cursor *resolver.Cursor, name string, sizeOf TextureSize, observer Observer) *Set {
	b := &builder{set: &Set{Name: name}, sizeOf: sizeOf, observer: &observer}
	b.section = b.newReader().open(cursor, name)
	if starts := startsOf(b.section); starts.Exists() {
		b.buildLinked(starts)
	} else {
		b.buildClassic()
	}
	b.findInstantCycles()
	return b.set
}

// A builder is the state of one call of Build.
type builder struct {
	set      *Set
	section  resolver.Section
	sizeOf   TextureSize
	observer *Observer
	// triedFrames counts those of all animations.
	triedFrames int
	// lastTexture spares asking about the same sheet for each animation.
	lastTexture texture
}

func (b *builder) newReader() *reader { return &reader{observer: b.observer} }
