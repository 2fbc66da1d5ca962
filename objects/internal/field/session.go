package field

import (
	"errors"
	"math"
	"reflect"
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// NewSeed draws the seed of an item. It is never 0.
func NewSeed(random *value.Random) uint64 { return random.Below(math.MaxUint64) + 1 }

// A Session does the reads for one item. Reading a source again gives the same, and runs no command twice.
type Session struct {
	*Reader
	// Seed is the item's, or 0 until it needs one.
	Seed uint64
	// IntegerSources are the sources that something reads as integers, so that each read of them draws an integer.
	IntegerSources Sources
	// Drew is set by each read whose result was drawn, or cannot be computed again. The caller clears it.
	Drew bool
	// NamedItem is set by each read that names an item. The caller clears it.
	NamedItem bool
	// Probe, if it is set, makes the session try every item of each list, and run no command.
	Probe *Probe
	// Locate finds the item at a path. While it is nil, references to items are left empty.
	Locate func(path string) (item reflect.Value, found bool)

	source  *Lookup // being read
	scope   uint64  // differs for each nested section, as those draw by themselves
	results results
}

// Sources identify assignments in config, each by a hash of its section and key.
type Sources []uint64

// A Probe is what a session finds out without making an item.
type Probe struct {
	HasCommands    bool
	IntegerSources Sources
}

// NewProbe returns a session for a probe. It draws nothing from the cursor.
func NewProbe(r *Reader) *Session { return &Session{Reader: r, Seed: 1, Probe: &Probe{}} }

// withSource calls read with the cursor's generator seeded from the item and the source, and then puts it back.
func (s *Session) withSource(lookup *Lookup, read func() error) error {
	if lookup.Err != nil {
		return lookup.Err
	}
	random := s.Cursor.Random()
	if s.Seed == 0 {
		s.Seed = NewSeed(random)
	}
	outerRandom := *random
	outerSource := s.source
	defer func() {
		*random = outerRandom
		s.source = outerSource
	}()
	s.source = lookup
	random.Seed(s.Seed, lookup.sourceID^s.scope)
	return read()
}

// A Use receives one item of a value, after any command in it has run. The error is a warning from that command.
type Use func(item resolver.Value, err error) error

// ReadOne calls use with an item of a value, which it draws from a list.
func (s *Session) ReadOne(lookup *Lookup, use Use) error {
	return s.withSource(lookup, func() error { return s.pick(lookup.Value, use) })
}

// ReadEach calls use with each item of a value.
func (s *Session) ReadEach(lookup *Lookup, use func(index int, item resolver.Value, err error) error) error {
	return s.withSource(lookup, func() error {
		for i := range lookup.Value.Len() {
			err := s.pick(lookup.Value.Item(i), func(item resolver.Value, err error) error { return use(i, item, err) })
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// pick calls use with one item that it draws from a value, or in a probe with each.
func (s *Session) pick(v resolver.Value, use Use) error {
	random := s.Cursor.Random()
	before := *random
	defer func() { s.Drew = s.Drew || *random != before }()
	from := 0
	to := v.Len()
	drawn := 0
	if to > 1 { // A probe draws too, so that it notices the list.
		drawn = int(random.Below(uint64(to)))
	}
	if s.Probe == nil {
		from = drawn
		to = drawn + 1
	}
	for i := from; i < to; i++ {
		if err := s.useItem(v.Item(i), use); err != nil {
			return fault.At(err, v.Item(i).Place())
		}
	}
	return nil
}

func (s *Session) useItem(item resolver.Value, use Use) error {
	if !item.IsCommand() {
		return use(item, nil)
	}
	if s.Probe != nil {
		s.Probe.HasCommands = true
		return nil
	}
	r := s.run(item)
	s.Drew = s.Drew || r.drawn
	switch {
	case s.SkipsUnavailable && errors.Is(r.err, command.ErrUnavailable):
		return nil
	case !resolver.Usable(r.err):
		return r.err
	}
	return s.withText(r.text, item.IsRange(), func(text resolver.Value) error { return use(text, r.err) })
}

// isIntegerSource reports whether something reads the current source as an integer.
func (s *Session) isIntegerSource() bool {
	return slices.Contains(s.IntegerSources, s.source.sourceID)
}

// noteIntegerSource tells a probe that the source is read as integers.
func (s *Session) noteIntegerSource() {
	if s.Probe != nil && !slices.Contains(s.Probe.IntegerSources, s.source.sourceID) {
		s.Probe.IntegerSources = append(s.Probe.IntegerSources, s.source.sourceID)
	}
}

var (
	floatShape = &Shape{Kind: Float}
	intShape   = &Shape{Kind: Int}
)

// Number reads an item within [Session.ReadOne]. With whole, a range gives a whole number.
func (s *Session) Number(item resolver.Value, whole bool) (float64, error) {
	if !item.IsRange() {
		return item.Float()
	}
	shape := floatShape
	if whole {
		shape = intShape
		s.noteIntegerSource()
	}
	parsed, err := s.parseRange(item, shape, s.isIntegerSource())
	if err != nil {
		return 0, err
	}
	return parsed.draw(s.Cursor.Random()).float(), nil
}
