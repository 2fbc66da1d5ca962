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

// A Session is the reads for one item. Reading a source again gives the same, and runs no command twice.
type Session struct {
	*Reader
	// Seed is the item's, or 0 until it needs one.
	Seed uint64
	// Whole are the sources that something reads as integers, so that all who read them draw whole numbers.
	Whole Sources
	// Drew is set by each read whose result was drawn, or cannot be computed again. The caller clears it.
	Drew bool
	// References is set by each read that names an item. The caller clears it.
	References bool
	// Probe, if it is set, makes the session try every item of each list, and run no command.
	Probe *Probe
	// Locate finds the item at a path. While it is nil, references to items are left empty.
	Locate func(path string) (item reflect.Value, found bool)

	source  *Lookup // being read
	scope   uint64  // differs for each nested section, as those draw by themselves
	results results
}

// Sources are assignments in config.
type Sources []uint64

// A Probe is what a session finds out without making an item.
type Probe struct {
	Commands bool
	Whole    Sources
}

// NewProbe returns a session for a probe. It draws nothing from the cursor.
func NewProbe(r *Reader) *Session { return &Session{Reader: r, Seed: 1, Probe: &Probe{}} }

// within calls read while the cursor draws what this item draws for a source.
func (s *Session) within(l *Lookup, read func() error) error {
	if l.Err != nil {
		return l.Err
	}
	random := s.Cursor.Random()
	if s.Seed == 0 {
		s.Seed = NewSeed(random)
	}
	outerRandom, outerSource := *random, s.source
	defer func() { *random, s.source = outerRandom, outerSource }()
	s.source = l
	random.Seed(s.Seed, l.stream^s.scope)
	return read()
}

// A Use does something with one item that is no command. Err is from the command that gave it, and leaves it usable.
type Use func(item resolver.Value, err error) error

// One calls use with an item of a value, which it draws from a list.
func (s *Session) One(l *Lookup, use Use) error {
	return s.within(l, func() error { return s.pick(l.Value, use) })
}

// Each calls use with each item of a value.
func (s *Session) Each(l *Lookup, use func(index int, item resolver.Value, err error) error) error {
	return s.within(l, func() error {
		for i := range l.Value.Len() {
			err := s.pick(l.Value.Item(i), func(item resolver.Value, err error) error { return use(i, item, err) })
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Session) pick(v resolver.Value, use Use) error {
	random := s.Cursor.Random()
	before := *random
	defer func() { s.Drew = s.Drew || *random != before }()
	from, to := 0, v.Len()
	if to > 1 {
		from = int(random.Below(uint64(to)))
	}
	if s.Probe != nil {
		from = 0
	} else {
		to = from + 1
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
		s.Probe.Commands = true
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

// noteWhole tells a probe that the source is read as integers.
func (s *Session) noteWhole() {
	if s.Probe != nil && !slices.Contains(s.Probe.Whole, s.source.stream) {
		s.Probe.Whole = append(s.Probe.Whole, s.source.stream)
	}
}

var floatShape, countShape = &Shape{Kind: Float}, &Shape{Kind: Int}

// Number reads an item within [Session.One]. With whole, a range gives a whole number.
func (s *Session) Number(item resolver.Value, whole bool) (float64, error) {
	if !item.IsRange() {
		return item.Float()
	}
	shape := floatShape
	if whole {
		shape = countShape
		s.noteWhole()
	}
	sp, err := s.spreadOf(item, shape, slices.Contains(s.Whole, s.source.stream))
	if err != nil {
		return 0, err
	}
	return sp.draw(s.Cursor.Random()).float(), nil
}
