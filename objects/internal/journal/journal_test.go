package journal

import (
	"slices"
	"testing"

	"github.com/cfgtool/cfgtool/resolver"
)

// A counter is a world of one number.
type counter struct {
	Journal
	value int
}

type otherValue struct {
	of    *counter
	value int
}

func (o *otherValue) Flip(*Entry, bool) { o.of.value, o.value = o.value, o.of.value }

func newCounter(t *testing.T, undo bool) *counter {
	config, err := resolver.LoadBytes("empty.ini", nil)
	if err != nil {
		t.Fatal(err)
	}
	return &counter{Journal: New(config.Cursor(), undo, 2)}
}

func (c *counter) set(value int) {
	if c.Recording {
		c.Add(Entry{Change: &otherValue{c, c.value}})
	}
	c.value = value
}

func TestAttemptsNestAndLeaveNothingWithoutUndo(t *testing.T) {
	c := newCounter(t, false)
	outer := c.Begin()
	c.set(1)
	inner := c.Begin()
	c.set(2)
	c.Abort(inner)
	seen := []int{c.value}
	c.VisitBefore(outer, func() { seen = append(seen, c.value) })
	c.Commit(outer)
	seen = append(seen, c.value, c.Size())
	if !slices.Equal(seen, []int{1, 0, 1, 0}) || c.Recording {
		t.Errorf("saw %v", seen)
	}
}

func TestACondensedStepRecordsNoMoreAndIsUndoneWhole(t *testing.T) {
	c := newCounter(t, true)
	c.set(1)
	c.EndStep()
	c.set(2)
	c.Condense(func() Change { return &otherValue{c, c.value} })
	c.set(3)
	seen := []int{c.Size()}
	c.EndStep()
	for _, replay := range []func() Replay{c.Undo, c.Undo, c.Redo, c.Redo} {
		replay()
		seen = append(seen, c.value)
	}
	if !slices.Equal(seen, []int{0, 1, 0, 1, 3}) || !c.Recording {
		t.Errorf("saw %v", seen)
	}
}
