package resolver

import (
	"errors"
	"iter"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/check"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// A Vector has three components. Text that gives two leaves Z at 0.
type Vector = value.Vector

// A Color has components from 0 to 255, and is an opaque [image/color.Color].
type Color = value.Color

// anyItem is the index of a Value that stands for its whole list.
const anyItem = -1

// A Value is what a key resolved to when it was looked up, or one item of that.
//
// Each typed read of it draws anew: an item from a list, a number from a range,
// and the result of a % command. If the key is absent, the error is [ErrNotFound].
type Value struct {
	cursor *Cursor
	entry  *entry.Entry
	lookupKey
	index int32 // an item, or anyItem
}

// A lookupKey is what was looked up. It is a struct of its own because the compiler
// keeps a Value in registers only while that has no more than four fields.
type lookupKey struct{ section, key names.ID }

func (v Value) sectionName() string { return v.cursor.names.Sections.Text(v.section) }

// Exists reports whether there is a value.
func (v Value) Exists() bool {
	return v.entry != nil && v.entry != entry.Absent && v.entry != entry.Endless
}

// Err returns why there is no value: [ErrNotFound], or an error that names a cycle. Otherwise it returns nil.
func (v Value) Err() error {
	switch v.entry {
	case nil, entry.Absent:
		return ErrNotFound
	case entry.Endless:
		return check.CycleError(&v.cursor.state().Store, v.section, v.key)
	}
	return nil
}

// Len returns the number of items: 0 without a value, and 1 for one that is not a list.
func (v Value) Len() int {
	switch {
	case !v.Exists():
		return 0
	case v.index != anyItem:
		return 1
	}
	return v.entry.Count()
}

// Item returns one item, from 0. It does not exist if i is out of range.
func (v Value) Item(i int) Value {
	switch {
	case !v.Exists(): // it keeps its error
	case i < 0 || i >= v.Len():
		v.entry = entry.Absent
	case v.index == anyItem:
		v.index = int32(i)
	}
	return v
}

// Items yields each item.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for i := range v.Len() {
			if !yield(v.Item(i)) {
				return
			}
		}
	}
}

// Raw returns the first item as it is written, with no range drawn and no command run.
// For @, that is the name of the section that was asked.
func (v Value) Raw() string {
	switch {
	case !v.Exists():
		return ""
	case v.entry.Form() == entry.Self:
		return v.sectionName()
	}
	return v.entry.Item(int(max(v.index, 0)))
}

// RawItems returns each item as Raw does.
func (v Value) RawItems() []string {
	items := make([]string, v.Len())
	for i := range items {
		items[i] = v.Item(i).Raw()
	}
	return items
}

// Place returns where the value is written, at the end of any references.
// For a whole list, it is that of the last assignment.
func (v Value) Place() ast.Place {
	switch {
	case !v.Exists():
		return ast.Place{}
	case v.index == anyItem && v.entry.Form() == entry.List:
		return v.entry.Place()
	}
	return v.entry.ItemPlace(int(max(v.index, 0)))
}

// IsCommand reports whether the first item is computed by a % command.
func (v Value) IsCommand() bool {
	return v.Exists() && v.entry.Form() != entry.Self && ast.IsCommand(v.Raw())
}

// IsRange reports whether a number read from the first item may be drawn from a range.
func (v Value) IsRange() bool {
	return v.Exists() && v.entry.Form() != entry.Self && v.entry.AllowsRanges() && entry.HasTilde(v.Raw())
}

// IsConstant reports whether each read gives the same: there is one item, with no range and no command.
func (v Value) IsConstant() bool { return v.Len() == 1 && !v.IsCommand() && !entry.HasTilde(v.Raw()) }

// drawItem returns an item, drawn at random if the value is a whole list.
func (v Value) drawItem() Value {
	if v.index != anyItem {
		return v
	}
	v.index = 0
	if v.entry.Form() == entry.List {
		v.index = int32(v.cursor.random.Below(uint64(v.entry.Count())))
	}
	return v
}

// List reads every item of a value, as in List(v, Value.Float). It stops at the first that
// cannot be read. After a partial read it goes on, and returns that error with the items.
func List[T any](v Value, read func(Value) (T, error)) ([]T, error) {
	items, err := AppendList(make([]T, 0, v.Len()), v, read)
	if !Usable(err) {
		return nil, err
	}
	return items, err
}

// AppendList is [List] into a slice that the caller has, so that it allocates nothing if that has room.
// If the error leaves no value, it returns the slice as it was.
func AppendList[T any](to []T, v Value, read func(Value) (T, error)) ([]T, error) {
	if !v.Exists() {
		return to, v.Err()
	}
	items := to
	var firstErr error
	start := max(v.index, 0)
	for i := range int32(v.Len()) {
		v.index = start + i
		item, err := read(v)
		if err != nil && !Usable(err) {
			return to, err
		}
		if firstErr == nil {
			firstErr = err
		}
		items = append(items, item)
	}
	return items, firstErr
}

// Or reads a value, as in Or(v, Value.Float, 1), and gives fallback if the key is absent. Other errors remain errors.
func Or[T any](v Value, read func(Value) (T, error), fallback T) (T, error) {
	result, err := read(v)
	if errors.Is(err, ErrNotFound) {
		return fallback, nil
	}
	return result, err
}
