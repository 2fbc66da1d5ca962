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
	// Names are the other names, in lower case. The engine gives each the next free bit when it first meets it.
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
		f.Unknown = s != nil && slices.Contains(s.Forwards, key)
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
	return slices.ContainsFunc(a.Names, func(name string) bool { return slices.Contains(b.Names, name) })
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

// ContactWith reports whether two objects can touch.
func (ph Physics) ContactWith(object, other string) (contact Contact, touches bool) {
	contact.Object = other
	if !ph.MayBeDynamic(object) && !ph.MayBeDynamic(other) {
		return contact, false
	}
	isSolid := func(part Part) bool {
		solid, _, _ := value.Bool(ph.view.Value(part.Name, "Solid").Raw())
		return solid
	}
	for own := range ph.PartsOf(object) {
		for part := range ph.PartsOf(other) {
			if ph.MayTouch(own, part) {
				touches = true
				contact.Blocks = contact.Blocks || isSolid(own) && isSolid(part)
			}
		}
	}
	return contact, touches
}

// Contacts returns the objects of the program that an object collides with, by name. It may be among them.
// It leaves out templates, which are sections with heirs that neither the config nor the code creates.
func (v *View) Contacts(object string) (contacts []Contact) {
	if v.Value(object, "Body").Raw() == "" {
		return nil
	}
	physics := v.Physics()
	objects := v.Schema.Named("Object")
	for s := range v.Sections() {
		if !s.Kinds.Meets(objects) || s.OnlyInherited() {
			continue
		}
		if contact, touches := physics.ContactWith(object, s.Name); touches {
			contacts = append(contacts, contact)
		}
	}
	slices.SortFunc(contacts, func(a, b Contact) int { return cmp.Compare(a.Object, b.Object) })
	return contacts
}
