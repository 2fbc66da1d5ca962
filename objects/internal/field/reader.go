package field

import (
	"math"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/resolver"
)

type address struct{ section, key string }

// A watch is a section that a reader depends on.
type watch struct {
	section  resolver.Section
	revision uint64
	parent   string
	declared bool
	lookups  []*Lookup // that looked in it
	anyKey   bool      // any change to the section matters, and not only one of those
}

// A Reader looks up keys for one plan, and knows for how long the results are valid.
type Reader struct {
	Cursor   *resolver.Cursor
	Sections *fault.Sections
	// SkipsUnavailable is whether a command that may not run on this cursor leaves its field as it is.
	SkipsUnavailable bool

	version           uint64 // at which the results were last known to be valid
	stale             bool
	hasUnwatchedInput bool // it depends on something that no section's revision covers
	defaultParent     string
	watches           []*watch
	watchOf           map[string]*watch
	lookups           map[address]*Lookup
	ranges            map[rangeKey]*parsedRange
	scratch           scratch
}

// NewReader returns a reader that depends on nothing yet.
func NewReader(sections *fault.Sections) *Reader {
	cursor := sections.Cursor
	return &Reader{
		Cursor:        cursor,
		Sections:      sections,
		version:       cursor.Version(),
		defaultParent: cursor.DefaultParent(),
		watchOf:       map[string]*watch{},
		lookups:       map[address]*Lookup{},
	}
}

// IsValid reports whether all that the reader has looked up is still the same.
func (r *Reader) IsValid() bool {
	if r.Cursor.Version() != r.version {
		r.revalidate()
	}
	return !r.stale
}

// ValidVersion returns the config's version at which the reader was last found valid, which is quicker to compare.
// For a stale one it returns a number that is no version.
func (r *Reader) ValidVersion() uint64 {
	if r.stale {
		return math.MaxUint64
	}
	return r.version
}

// revalidate moves on to the config's present version. A stale reader goes on with an empty cache.
func (r *Reader) revalidate() {
	r.version = r.Cursor.Version()
	sameDefaultParent := r.defaultParent == r.Cursor.DefaultParent()
	if r.stale || r.hasUnwatchedInput || !sameDefaultParent || !r.watchedAreUnchanged() {
		r.stale = true
		r.watches = nil
		r.scratch = scratch{}
		clear(r.watchOf)
		clear(r.lookups)
	}
}

func (r *Reader) watchedAreUnchanged() bool {
	for _, w := range r.watches {
		revision := w.section.Revision()
		if revision == w.revision {
			continue
		}
		if w.anyKey || w.parent != w.section.Parent() || w.declared != w.section.Declared() {
			return false
		}
		for _, old := range w.lookups {
			fresh := r.resolve(old.Section, old.Key)
			if !fresh.readsSameAs(old) {
				return false
			}
			old.Value = fresh.Value
		}
		w.revision = revision
	}
	return true
}

func (r *Reader) watch(name string) *watch {
	w := r.watchOf[name]
	if w == nil {
		s := r.Cursor.Section(name)
		w = &watch{section: s, revision: s.Revision(), parent: s.Parent(), declared: s.Declared()}
		r.watchOf[name] = w
		r.watches = append(r.watches, w)
	}
	return w
}

// LookUp returns what a key resolves to now.
func (r *Reader) LookUp(section, key string) *Lookup {
	r.IsValid()
	if lookup := r.lookups[address{section, key}]; lookup != nil {
		return lookup
	}
	lookup := r.resolve(section, key)
	r.lookups[address{section, key}] = lookup
	for _, name := range lookup.sections {
		w := r.watch(name)
		w.lookups = append(w.lookups, lookup)
	}
	// A write from another goroutine may have come between the lookup and the revisions.
	r.stale = r.stale || r.Cursor.Version() != r.version
	return lookup
}

func (r *Reader) resolve(section, key string) *Lookup {
	s := r.Cursor.Section(section)
	lookup := &Lookup{Section: section, Key: key, Value: s.Value(key)}
	refers := false
	for ancestor := range s.Lineage() {
		lookup.sections = append(lookup.sections, ancestor.Name())
		refers = refers || ancestor.Refers(key)
	}
	if err := lookup.Value.Err(); err != nil && err != resolver.ErrNotFound {
		lookup.Err = fault.From(err)
		return lookup
	}
	if refers || lookup.Value.Exists() && !lookup.Value.IsConstant() {
		lookup.follow(s.Explain(key))
	} else if lookup.Value.Exists() {
		lookup.sourceID = sourceIDOf(key)
	}
	return lookup
}

// Lineage returns a section and its ancestors, nearest first.
func (r *Reader) Lineage(section string) (names []string) {
	for s := range r.Cursor.Section(section).Lineage() {
		r.watch(s.Name())
		names = append(names, s.Name())
	}
	return names
}

// Exists reports whether there is such a section, if only because another names it as its parent.
func (r *Reader) Exists(section string) bool {
	r.IsValid()
	w := r.watch(section)
	r.hasUnwatchedInput = r.hasUnwatchedInput || !w.declared
	return w.section.Exists()
}

// keys returns the keys that a section sets or inherits, but not those that every section has from the default parent.
func (r *Reader) keys(section string) (keys []string) {
	seen := map[string]bool{}
	for i, name := range r.Lineage(section) {
		if i > 0 && name == r.Cursor.DefaultParent() {
			break
		}
		w := r.watch(name)
		w.anyKey = true
		for key := range w.section.OwnKeys() {
			if !seen[key] {
				seen[key] = true
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// distance returns how many parents lie between a section and the one that sets a key.
func (r *Reader) distance(lookup *Lookup) int {
	return slices.IndexFunc(r.Lineage(lookup.Section), func(name string) bool {
		w := r.watch(name)
		w.anyKey = true
		return slices.Contains(slices.Collect(w.section.OwnKeys()), lookup.Key)
	})
}

// Place returns where a mistake about a lookup is: at its value, or else at its section.
func (r *Reader) Place(lookup *Lookup) ast.Place {
	if place := lookup.Value.Place(); place.Source != nil {
		return place
	}
	return r.Cursor.Section(lookup.Section).Place()
}
