package field

import (
	"hash/fnv"
	"math"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Lookup is what a key of a section resolved to.
type Lookup struct {
	Section, Key string
	Value        resolver.Value
	// Err is why a key that is set has no value: its reference leads nowhere, or in a circle.
	Err *ast.DiagnosticError
	// Forwards is whether the reference that leads nowhere is an @.Key, which leaves the value to heirs.
	Forwards bool

	stream   uint64   // the same for all lookups that end at one assignment
	sections []string // that it looked in
}

// Name returns the key as Section.Key.
func (l *Lookup) Name() string { return l.Section + "." + l.Key }

// IsSet reports whether the section or an ancestor has the key, with or without a value.
func (l *Lookup) IsSet() bool { return l.Err != nil || l.Value.Exists() }

// IsBlank reports whether nothing follows the =, which is how an heir turns an inherited value off.
func (l *Lookup) IsBlank() bool { return isBlank(l.Value) }

func isBlank(v resolver.Value) bool { return v.Len() == 1 && v.Raw() == "" }

func (l *Lookup) readsSameAs(other *Lookup) bool {
	return l.Err == nil && other.Err == nil && l.stream == other.stream && slices.Equal(l.sections, other.sections) &&
		slices.Equal(l.Value.RawItems(), other.Value.RawItems()) && l.Value.IsRange() == other.Value.IsRange() &&
		l.Value.Place() == other.Value.Place()
}

type address struct{ section, key string }

// A watch is a section that a reader depends on.
type watch struct {
	section  resolver.Section
	revision uint64
	parent   string
	declared bool
	lookups  []*Lookup // that looked in it
	whole    bool      // any change to the section matters, and not only one of those
}

// A Reader looks up keys for one plan, and knows for how long the answers hold.
type Reader struct {
	Cursor   *resolver.Cursor
	Sections *fault.Sections
	// SkipsUnavailable is whether a command that may not run on this cursor leaves its field as it is.
	SkipsUnavailable bool

	version       uint64 // at which the answers were last known to hold
	stale         bool
	fragile       bool // it depends on something that no section's revision covers
	defaultParent string
	watches       []*watch
	watchOf       map[string]*watch
	lookups       map[address]*Lookup
	spreads       map[spreadKey]*spread
	scratch       scratch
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

// Current reports whether all that the reader has answered still holds.
func (r *Reader) Current() bool {
	if r.Cursor.Version() != r.version {
		r.catchUp()
	}
	return !r.stale
}

// HoldsAt returns the config's version at which the reader was last found current, which is quicker to compare.
// For a stale one it returns a number that is no version.
func (r *Reader) HoldsAt() uint64 {
	if r.stale {
		return math.MaxUint64
	}
	return r.version
}

// catchUp moves on to the config's present version. A stale reader goes on with fresh answers.
func (r *Reader) catchUp() {
	r.version = r.Cursor.Version()
	if r.stale || r.fragile || r.defaultParent != r.Cursor.DefaultParent() || !r.watchesHold() {
		r.stale, r.watches, r.scratch = true, nil, scratch{}
		clear(r.watchOf)
		clear(r.lookups)
	}
}

func (r *Reader) watchesHold() bool {
	for _, w := range r.watches {
		revision := w.section.Revision()
		if revision == w.revision {
			continue
		}
		if w.whole || w.parent != w.section.Parent() || w.declared != w.section.Declared() {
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
		r.watchOf[name], r.watches = w, append(r.watches, w)
	}
	return w
}

// Look returns what a key resolves to now.
func (r *Reader) Look(section, key string) *Lookup {
	r.Current()
	if l := r.lookups[address{section, key}]; l != nil {
		return l
	}
	l := r.resolve(section, key)
	r.lookups[address{section, key}] = l
	for _, name := range l.sections {
		w := r.watch(name)
		w.lookups = append(w.lookups, l)
	}
	// A write from another goroutine may have come between the lookup and the revisions.
	r.stale = r.stale || r.Cursor.Version() != r.version
	return l
}

func (r *Reader) resolve(section, key string) *Lookup {
	s := r.Cursor.Section(section)
	l := &Lookup{Section: section, Key: key, Value: s.Value(key)}
	refers := false
	for ancestor := range s.Lineage() {
		l.sections = append(l.sections, ancestor.Name())
		refers = refers || ancestor.Refers(key)
	}
	if err := l.Value.Err(); err != nil && err != resolver.ErrNotFound {
		l.Err = fault.From(err)
		return l
	}
	if refers || l.Value.Exists() && !l.Value.IsConstant() {
		l.follow(s.Explain(key))
	} else if l.Value.Exists() {
		l.stream = streamOf(key)
	}
	return l
}

// follow notes the way that a lookup took.
func (l *Lookup) follow(x resolver.Explanation) {
	var reference *resolver.Step
	for i, step := range x.Steps {
		if !slices.Contains(l.sections, step.Section) {
			l.sections = append(l.sections, step.Section)
		}
		if step.Kind == resolver.Refers || step.Kind == resolver.Restarts {
			reference = &x.Steps[i]
		}
	}
	last := x.Steps[len(x.Steps)-1]
	switch {
	case l.Value.IsConstant():
		l.stream = streamOf(last.Key)
	case l.Value.Exists():
		l.stream = streamOf(last.Section + "." + last.Key)
	case reference != nil:
		l.Err, l.Forwards = dangling(x.Break(), reference.Place), reference.Kind == resolver.Restarts
	}
}

func dangling(b resolver.Break, place ast.Place) *ast.DiagnosticError {
	why := b.Section + " has no key " + ast.Quote(b.Key)
	if b.Undeclared == b.Section || b.NearestIsSection {
		why = "there is no section " + ast.Quote(b.Undeclared)
	}
	advice := suggest.Match{Name: b.Nearest}.Advice()
	err := fault.New(fault.ErrValue, "its reference leads nowhere, as %s%s", why, advice)
	return fault.At(err, place)
}

// streamOf hashes a name. The result is the same in every process, so that a restored item draws as it would have.
func streamOf(name string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return hash.Sum64()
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
	r.Current()
	w := r.watch(section)
	r.fragile = r.fragile || !w.declared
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
		w.whole = true
		for key := range w.section.OwnKeys() {
			if !seen[key] {
				seen[key], keys = true, append(keys, key)
			}
		}
	}
	return keys
}

// distance returns how many parents lie between a section and the one that sets a key.
func (r *Reader) distance(l *Lookup) int {
	return slices.IndexFunc(r.Lineage(l.Section), func(name string) bool {
		w := r.watch(name)
		w.whole = true
		return slices.Contains(slices.Collect(w.section.OwnKeys()), l.Key)
	})
}

// Place returns where a mistake about a lookup is: at its value, or else at its section.
func (r *Reader) Place(l *Lookup) ast.Place {
	if place := l.Value.Place(); place.Source != nil {
		return place
	}
	return r.Cursor.Section(l.Section).Place()
}
