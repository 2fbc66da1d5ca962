// Package reads tracks dependencies, so that a change repeats only the work that it can affect.
//
// A piece of work records each thing that it reads in a [Set]. An edit, a level or another build records each thing
// that it changes in [Changes]. If the two have nothing in common, the result of the work still holds.
//
// Both hold hashes, so they may overlap by chance. That only causes work to be repeated.
package reads

import (
	"hash/maphash"
	"slices"
)

// A Topic is one thing that can be read: the hash of a name and an [Aspect].
type Topic uint32

// An Aspect tells apart the topics of one name, such as a section's values and its kinds.
type Aspect uint32

var seed = maphash.MakeSeed()

func hashOf(name string) uint32 { return uint32(maphash.String(seed, name)) }

// multiplier is 2^32 divided by the golden ratio, which spreads small numbers over all bits.
const multiplier = 0x9e3779b1

func topicOf(aspect Aspect, hash uint32) Topic { return Topic(hash + uint32(aspect)*multiplier) }

// TopicOf returns the topic for one aspect of a name.
func TopicOf(aspect Aspect, name string) Topic { return topicOf(aspect, hashOf(name)) }

// SampleKey returns a 16-bit hash of a key's length and three of its bytes.
// It is for what runs at every lookup, where a real hash would take too long.
func SampleKey(key string) uint32 {
	if key == "" {
		return 0
	}
	sample := uint32(len(key)) | uint32(key[0])<<8 | uint32(key[len(key)/2])<<16 | uint32(key[len(key)-1])<<24
	return sample * multiplier >> 16
}

// keySet is a Bloom filter of the names of keys, with one bit for each.
type keySet [8]uint64

func (k *keySet) add(key string) {
	bit := SampleKey(key) % uint32(64*len(k))
	k[bit/64] |= 1 << (bit % 64)
}

func (k *keySet) overlaps(other *keySet) bool {
	var common uint64
	for i := range k {
		common |= k[i] & other[i]
	}
	return common != 0
}

// A Set is what one piece of work has read. Its Add methods do nothing on a nil Set.
type Set struct {
	topics []Topic
	// shared are the sets of other work whose results were used. They may be large, so they are not copied.
	shared []*Set
	keys   keySet

	// Work reads about one name many times in a row, so the last hash is kept.
	lastName string
	lastHash uint32

	allKeys, anyValue, anyText bool
}

// Add records that one aspect of a name was read.
func (s *Set) Add(aspect Aspect, name string) {
	if s != nil {
		s.add(aspect, name)
	}
}

func (s *Set) add(aspect Aspect, name string) {
	if name != s.lastName || name == "" {
		s.lastName = name
		s.lastHash = hashOf(name)
	}
	topic := topicOf(aspect, s.lastHash)
	const recent = 16 // a repeat is nearly always among the last few
	if !slices.Contains(s.topics[max(0, len(s.topics)-recent):], topic) {
		s.topics = append(s.topics, topic)
	}
}

// AddKey records that a key was read, from any of the sections that are among the topics.
func (s *Set) AddKey(key string) {
	if s != nil {
		s.keys.add(key)
	}
}

// AddAllKeys records that any key may have been read.
func (s *Set) AddAllKeys() {
	if s != nil {
		s.allKeys = true
	}
}

// AddAnything records that any value may have been read. Each edit and each other build then repeats the work.
func (s *Set) AddAnything() {
	if s != nil {
		s.anyValue = true
	}
}

// AddAnyText records a search of the game's files, which are the same however the game is loaded.
// Each edit then repeats the work.
func (s *Set) AddAnyText() {
	if s != nil {
		s.anyText = true
	}
}

// AddAll records all that another piece of work has read, because its result is used.
func (s *Set) AddAll(other *Set) {
	if s != nil && !slices.Contains(s.shared, other) {
		s.shared = append(s.shared, other)
	}
}

// Topics returns what was read. The caller must not change the slice.
func (s *Set) Topics() []Topic {
	topics := slices.Clip(s.topics)
	for _, other := range s.shared {
		topics = append(topics, other.Topics()...)
	}
	return topics
}

// Take returns what s holds, and empties s for the next piece of work.
func (s *Set) Take() Set {
	taken := *s
	taken.topics = slices.Clone(s.topics)
	taken.lastName = "" // it would keep an old version of its file in memory
	*s = Set{topics: s.topics[:0]}
	return taken
}
