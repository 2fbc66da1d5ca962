package field

import (
	"errors"
	"strings"

	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// A scratch is a private snapshot, in which text that is not in the config is read as a value would be.
type scratch struct {
	cursor  *resolver.Cursor
	text    string
	ranged  bool
	written bool
	// callsEngine is by the text of a command.
	callsEngine map[string]bool
}

// callsEngine reports whether a command calls one of the engine's that is not pure. Its result counts as drawn.
func (r *Reader) callsEngine(item resolver.Value) bool {
	needs, known := r.scratch.callsEngine[item.Raw()]
	if !known {
		_, err := item.Trial()
		needs = errors.Is(err, command.ErrUnavailable)
		if r.scratch.callsEngine == nil {
			r.scratch.callsEngine = map[string]bool{}
		}
		r.scratch.callsEngine[item.Raw()] = needs
	}
	return needs
}

// withText calls use with a value that has a text, and draws as the reader's cursor would.
// With ranged, a ~ in the text makes a range. All other syntax stays text.
func (r *Reader) withText(text string, ranged bool, use func(resolver.Value) error) error {
	const name = "objects"
	s := &r.scratch
	if s.cursor == nil {
		s.cursor = r.Cursor.Snapshot()
	}
	cursor := s.cursor
	section := s.cursor.Section(name)
	ranged = ranged && strings.Contains(text, "~") && !strings.ContainsAny(text, "#@%\"")
	isCached := s.written && s.text == text && s.ranged == ranged
	if !isCached {
		set := section.SetLiteral
		if ranged {
			set = section.Set
		}
		if err := set(name, text); err != nil {
			return err
		}
		s.text = text
		s.ranged = ranged
		s.written = true
	}
	random := r.Cursor.Random()
	before := *random
	*cursor.Random() = before
	err := use(section.Value(name))
	if *random == before { // The call may have drawn from either cursor.
		*random = *cursor.Random()
	}
	return err
}
