package tree

import "math/bits"

// A numberSet finds its lowest number in a few steps, however many it has. It is a bit for each number,
// and another such set of the words in which a bit is set.
type numberSet struct {
	words   []uint64
	summary *numberSet // nil while there is one word at most
}

func (s *numberSet) add(number uint32) {
	word := number / 64
	if word > 0 && s.summary == nil {
		s.summary = &numberSet{}
		if len(s.words) > 0 && s.words[0] != 0 {
			s.summary.add(0)
		}
	}
	for len(s.words) <= int(word) {
		s.words = append(s.words, 0)
	}
	if s.words[word] == 0 && s.summary != nil {
		s.summary.add(word)
	}
	s.words[word] |= 1 << (number % 64)
}

func (s *numberSet) remove(number uint32) {
	word := number / 64
	s.words[word] &^= 1 << (number % 64)
	if s.words[word] == 0 && s.summary != nil {
		s.summary.remove(word)
	}
}

// lowest needs a set that is not empty.
func (s *numberSet) lowest() uint32 {
	var word uint32
	if s.summary != nil {
		word = s.summary.lowest()
	}
	return word*64 + uint32(bits.TrailingZeros64(s.words[word]))
}
