package tree

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
)

// A Name is a path, which stays valid whatever happens to the tree. The zero Name is that of the root.
// Its text is made on demand, since a string for each item would be most of the cost of a spawn.
type Name struct {
	series *series
	number uint32
}

// Name returns the item's name.
func (t *Tree) Name(s Slot) Name { return Name{t.nodes[s].series, t.nodes[s].number} }

// Below returns the name of an id below this one.
func (n Name) Below(id string, number uint32) Name {
	return Name{&series{id: id, above: n}, number}
}

// Sibling returns the name with the same id and another number.
func (n Name) Sibling(number uint32) Name { return Name{n.series, number} }

// Above returns the name without its last id. That of the root is the root's.
func (n Name) Above() Name {
	if n.series == nil {
		return n
	}
	return n.series.above
}

// ID returns the last part of the path, such as Wheel or Wheel[1].
func (n Name) ID() string {
	switch {
	case n.series == nil:
		return ""
	case n.number == 0:
		return n.series.id
	}
	return string(n.AppendID(make([]byte, 0, 64)))
}

// AppendID appends what ID returns.
func (n Name) AppendID(out []byte) []byte {
	if n.series != nil {
		out = append(out, n.series.id...)
	}
	if n.number == 0 {
		return out
	}
	out = append(out, '[')
	out = strconv.AppendUint(out, uint64(n.number), 10)
	return append(out, ']')
}

// String returns the ids from the root down, each after a /.
func (n Name) String() string {
	var ids []string
	for ; n.series != nil; n = n.series.above {
		ids = append(ids, n.ID())
	}
	slices.Reverse(ids)
	return "/" + strings.Join(ids, "/")
}

// Abbreviated is String, but has "..." in place of the start of a very long path.
// A report on each item of a deep tree would otherwise take quadratic time and memory.
func (n Name) Abbreviated() string {
	const maxBytes = 256
	var ids []string
	for room := maxBytes; n.series != nil; n = n.series.above {
		room -= len(n.series.id) + len("/")
		if room < 0 {
			ids = append(ids, "...")
			break
		}
		ids = append(ids, n.ID())
	}
	slices.Reverse(ids)
	return "/" + strings.Join(ids, "/")
}

// current returns a series itself, or if it has been dropped, the one that has its name now.
func (t *Tree) current(s *series) *series {
	if s.directory != nil {
		return s
	}
	if s.replacement == nil || s.replacement.directory == nil {
		s.replacement = t.reopen(s)
	}
	return s.replacement
}

// reopen makes a series for the name of a dropped one, and orphans for the paths above it that have no item.
func (t *Tree) reopen(s *series) *series {
	if s.above.series == nil {
		return t.branchOf(Root).seriesOf(s.id)
	}
	above := Name{t.current(s.above.series), s.above.number}
	if slot := above.series.at(above.number); slot != None {
		return t.branchOf(slot).seriesOf(s.id)
	}
	if above.series.orphans[above.number] == nil {
		above.series.addOrphan(above.number, &branch{directory: directory{name: above}})
	}
	return above.series.orphans[above.number].seriesOf(s.id)
}

// Parent returns the item that another was made below, or None if that has been deleted.
func (t *Tree) Parent(s Slot) Slot {
	if s == Root {
		return None
	}
	parent := t.at(t.Name(s).Above())
	if t.Entries[parent].Serial > t.Entries[s].Serial { // A later item has taken the path.
		return None
	}
	return parent
}

// at returns the item with a name whose series is current.
func (t *Tree) at(n Name) Slot {
	if n.series == nil {
		return Root
	}
	return n.series.at(n.number)
}

// below looks up an id below a name whose series is current.
func (t *Tree) below(n Name, id string, number uint32) (Name, bool) {
	var b *branch
	if s := t.at(n); s != None {
		b = t.nodes[s].branch
	} else {
		b = n.series.orphans[n.number]
	}
	if b == nil {
		return Name{}, false
	}
	repeats := b.find(id)
	return Name{repeats, number}, repeats != nil
}

// Locate returns the item at a path below another, or below the root if the path starts with a /.
func (t *Tree) Locate(from Slot, path string) Slot { return t.locate(t.Name(from), path) }

// Resolve is Locate for a path that may start with "../" for each level to go up.
func (t *Tree) Resolve(from Slot, path string) Slot {
	name := t.Name(from)
	for path == ".." || strings.HasPrefix(path, "../") {
		name = name.Above()
		_, path, _ = strings.Cut(path, "/")
	}
	return t.locate(name, path)
}

func (t *Tree) locate(name Name, path string) Slot {
	if rest, absolute := strings.CutPrefix(path, "/"); absolute {
		name = Name{}
		path = rest
	}
	if path == "" {
		return t.at(name)
	}
	for text := range strings.SplitSeq(path, "/") {
		id, number := SplitID(text)
		next, found := t.below(name, id, number)
		if !found {
			return None
		}
		name = next
	}
	return t.at(name)
}

// SplitID splits Wheel[1] into Wheel and 1.
func SplitID(text string) (id string, number uint32) {
	inner, closed := strings.CutSuffix(text, "]")
	if !closed {
		return text, 0
	}
	open := strings.LastIndexByte(inner, '[')
	n, err := strconv.ParseUint(inner[open+1:], 10, 32)
	if open < 0 || err != nil || inner[open+1] == '0' {
		return text, 0
	}
	return text[:open], uint32(n)
}

// CheckID fails for an id that would not read back from a path.
func CheckID(id string) error {
	switch _, number := SplitID(id); {
	case id == "":
		return fault.New(fault.ErrID, "an id cannot be empty")
	case strings.Contains(id, "/"):
		return fault.New(fault.ErrID, "the id %s has a /, which divides the ids of a path", ast.Quote(id))
	case number != 0:
		return fault.New(fault.ErrID, "the id %s ends in a number in brackets, as only repeats may", ast.Quote(id))
	}
	return nil
}

// DefaultID makes an id of a section's name.
func DefaultID(section string) string {
	id := strings.ReplaceAll(section, "/", "_")
	if base, number := SplitID(id); number != 0 || id == "" {
		return base + "_" + strconv.Itoa(int(number))
	}
	return id
}
