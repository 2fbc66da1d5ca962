package codescan

import (
	"slices"
	"strings"
)

// A FormatSet matches a name against many formats, and tries only those whose literal text it has.
// Its zero value is empty. Once it is filled, it is safe for concurrent use.
type FormatSet struct {
	// byLiteral indexes the specific formats by their longest literal text, and lengths has the lengths of those texts.
	byLiteral map[string][]Format
	lengths   []int
	// joiners has each such format once, by its pieces. "{a}{b}" and "{c}{d}" are the same format.
	joiners map[joinerKey]Format
}

// A joinerKey is the pieces of a joiner, in a form that a map can compare.
type joinerKey [maxJoinedWords + 1]piece

// Add adds a string to the set, if it is a format.
func (s *FormatSet) Add(text string) {
	format := ParseFormat(text)
	switch {
	case format == nil:
	case format.isSpecific():
		s.addSpecific(format)
	case format.isJoiner():
		s.addJoiner(format)
	}
}

func (s *FormatSet) addSpecific(format Format) {
	if s.byLiteral == nil {
		s.byLiteral = map[string][]Format{}
	}
	longest := slices.MaxFunc(format, func(a, b piece) int { return len(a.text) - len(b.text) }).text
	s.byLiteral[longest] = append(s.byLiteral[longest], format)
	if !slices.Contains(s.lengths, len(longest)) {
		s.lengths = append(s.lengths, len(longest))
	}
}

func (s *FormatSet) addJoiner(format Format) {
	if s.joiners == nil {
		s.joiners = map[joinerKey]Format{}
	}
	var pieces joinerKey
	copy(pieces[:], format)
	s.joiners[pieces] = format
}

// Matches reports whether [Format.Matches] holds for any format.
func (s *FormatSet) Matches(name string) bool {
	matches := func(format Format) bool { return format.Matches(name) }
	for _, length := range s.lengths {
		for start := 0; start+length <= len(name); start++ {
			literal := name[start : start+length]
			formats := s.byLiteral[literal]
			isFirstOccurrence := formats != nil && strings.Index(name, literal) == start
			if isFirstOccurrence && slices.ContainsFunc(formats, matches) {
				return true
			}
		}
	}
	return false
}

// Joins reports whether [Format.Joins] holds for any format.
func (s *FormatSet) Joins(name string, isKnown func(word string) bool) bool {
	for _, format := range s.joiners {
		if format.Joins(name, isKnown) {
			return true
		}
	}
	return false
}
