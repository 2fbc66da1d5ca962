package model

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// Two parts touch only if each has a flag in the other's mask, and the body of at least one is dynamic.

// MaxCollisionFlags is how many bits the flags of a part have.
const MaxCollisionFlags = 16

// Flags are the SelfFlags or the CheckMask of a part.
type Flags struct {
	// Bits are those that are given as a number, or by a name that Physics.CollisionFlagList has.
	Bits uint16
	// Names are the other names, in lower case and sorted.
	// The engine gives each the next free bit when it first meets it.
	Names []string
	// Numeric means that the key is a number, and Unknown that it needs the running game.
	Numeric, Unknown bool
	Value            resolver.Value
}

// Empty reports whether there is surely no flag.
func (f Flags) Empty() bool { return f.Bits == 0 && len(f.Names) == 0 && !f.Unknown }

// A Part is one shape of a body, as far as collisions go.
type Part struct {
	Name       string
	Self, Mask Flags
}

// A Physics reads the parts of one program.
type Physics struct {
	view   *View
	listed []string // Physics.CollisionFlagList, in lower case
}

// Physics returns a reader of parts. It belongs to the view's goroutine.
func (v *View) Physics() Physics {
	listed := v.Value("Physics", "CollisionFlagList").RawItems()
	for i := range listed {
		listed[i] = strings.ToLower(listed[i])
	}
	return Physics{v, listed[:min(len(listed), MaxCollisionFlags)]}
}

// Listed returns the names that have their bits from the start.
func (ph Physics) Listed() []string { return ph.listed }

// Part reads a part's section.
func (ph Physics) Part(name string) Part {
	return Part{Name: name, Self: ph.flags(name, "SelfFlags"), Mask: ph.flags(name, "CheckMask")}
}

func (ph Physics) flags(section, key string) Flags {
	f := Flags{Value: ph.view.Value(section, key)}
	if !f.Value.Exists() { // a reference may lead to a key that the game sets
		s := ph.view.Section(section)
		f.Unknown = s != nil && slices.Contains(s.ReferenceKeys, key)
		return f
	}
	// orx takes a 0 for a name.
	if number, _, ok := value.Int(f.Value.Raw()); ok && number != 0 {
		f.Bits = uint16(number)
		f.Numeric = true
		return f
	}
	for item := range f.Value.Items() {
		f.Unknown = f.Unknown || item.IsCommand()
		ph.add(&f, item.Raw())
	}
	slices.Sort(f.Names)
	return f
}

func (ph Physics) add(f *Flags, name string) {
	name = strings.ToLower(name)
	if bit := slices.Index(ph.listed, name); bit >= 0 {
		f.Bits |= 1 << bit
	} else if name != "" {
		f.Names = append(f.Names, name)
	}
}

// Flag returns the flags that one name stands for.
func (ph Physics) Flag(name string) (f Flags) {
	ph.add(&f, name)
	return f
}

// MayShare reports whether two sets of flags may have a bit in common.
func (ph Physics) MayShare(a, b Flags) bool {
	if a.Empty() || b.Empty() {
		return false
	}
	unlistedBits := ^uint16(0) << len(ph.listed)
	// A name that is not listed may get any bit that is left.
	mayHaveName := func(number, names Flags) bool { return number.Bits&unlistedBits != 0 && len(names.Names) > 0 }
	if a.Unknown || b.Unknown || a.Bits&b.Bits != 0 || mayHaveName(a, b) || mayHaveName(b, a) {
		return true
	}
	if len(a.Names) > len(b.Names) {
		a, b = b, a
	}
	return slices.ContainsFunc(a.Names, func(name string) bool {
		_, found := slices.BinarySearch(b.Names, name)
		return found
	})
}

// MayTouch reports whether the flags of two parts may let them touch.
func (ph Physics) MayTouch(a, b Part) bool {
	return ph.MayShare(a.Self, b.Mask) && ph.MayShare(b.Self, a.Mask)
}

// PartsOf yields the parts of an object's body.
func (ph Physics) PartsOf(object string) iter.Seq[Part] {
	return func(yield func(Part) bool) {
		for body := range ph.view.Value(object, "Body").Items() {
			for part := range ph.view.Value(body.Raw(), "PartList").Items() {
				if ph.view.Section(part.Raw()) != nil && !yield(ph.Part(part.Raw())) {
					return
				}
			}
		}
	}
}

// MayBeDynamic reports whether an object's body may be dynamic.
func (ph Physics) MayBeDynamic(object string) bool {
	for body := range ph.view.Value(object, "Body").Items() {
		for item := range ph.view.Value(body.Raw(), "Dynamic").Items() {
			if dynamic, _, _ := value.Bool(item.Raw()); dynamic || item.IsCommand() {
				return true
			}
		}
	}
	return false
}

// A Contact is an object that another can touch.
type Contact struct {
	Object string
	// Blocks means that both parts are solid, so the two do not pass through each other.
	Blocks bool
}

// A contactFinder compares one object with many. Objects share bodies, so it compares each body once.
type contactFinder struct {
	Physics
	parts     []Part
	isDynamic bool
	byBodies  map[string]contactKind
}

type contactKind uint8

const (
	noContact contactKind = iota
	overlaps
	blocks
)

func (f *contactFinder) contactWith(other string) contactKind {
	bodies := strings.Join(f.view.Value(other, "Body").RawItems(), "#")
	kind, known := f.byBodies[bodies]
	if !known {
		kind = f.compare(other)
		f.byBodies[bodies] = kind
	}
	return kind
}

func (f *contactFinder) compare(other string) contactKind {
	if !f.isDynamic && !f.MayBeDynamic(other) {
		return noContact
	}
	kind := noContact
	for part := range f.PartsOf(other) {
		for _, own := range f.parts {
			if !f.MayTouch(own, part) {
				continue
			}
			if f.isSolid(own) && f.isSolid(part) {
				return blocks
			}
			kind = overlaps
		}
	}
	return kind
}

func (ph Physics) isSolid(part Part) bool {
	solid, _, _ := value.Bool(ph.view.Value(part.Name, "Solid").Raw())
	return solid
}

// Contacts returns the objects of the program that an object collides with, by name. It may be among them.
// It leaves out templates, which are sections with heirs that neither the config nor the code creates.
func (v *View) Contacts(object string) (contacts []Contact) {
	if v.Value(object, "Body").Raw() == "" {
		return nil
	}
	physics := v.Physics()
	finder := contactFinder{
		Physics:   physics,
		parts:     slices.Collect(physics.PartsOf(object)),
		isDynamic: physics.MayBeDynamic(object),
		byBodies:  map[string]contactKind{},
	}
	objects := v.Schema.Named("Object")
	for s := range v.Sections() {
		if !s.Kinds.Meets(objects) || s.OnlyInherited() {
			continue
		}
		if kind := finder.contactWith(s.Name); kind != noContact {
			contacts = append(contacts, Contact{Object: s.Name, Blocks: kind == blocks})
		}
	}
	slices.SortFunc(contacts, func(a, b Contact) int { return cmp.Compare(a.Object, b.Object) })
	return contacts
}
