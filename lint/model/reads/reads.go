// Package reads tells which earlier work a change makes stale.
//
// A piece of work fills a [Set] with each thing that it asks about, and an edit or a level fills [Changes] with
// each thing that it alters. Both hold hashes, so they may overlap by chance. That only causes work to be done again.
package reads

import (
	"hash/maphash"
	"maps"
	"slices"
)

// A Topic is one thing that can be asked about.
type Topic uint32

// An Aspect tells apart the topics that one name has.
type Aspect uint32

var seed = maphash.MakeSeed()

// TopicOf returns the topic for one aspect of a name.
func TopicOf(aspect Aspect, name string) Topic {
	const spread = 0x9e3779b1 // odd, so that aspects differ in their low bits too
	return Topic(uint32(maphash.String(seed, name)) + uint32(aspect)*spread)
}

// keySet holds the names of keys, as one bit each.
type keySet [8]uint64

func (k *keySet) add(key string) {
	bit := maphash.String(seed, key) % uint64(64*len(k))
	k[bit/64] |= 1 << (bit % 64)
}

func (k *keySet) meets(other *keySet) bool {
	var common uint64
	for i := range k {
		common |= k[i] & other[i]
	}
	return common != 0
}

// A Set is what one piece of work has asked about. All its methods do nothing on a nil Set.
type Set struct {
	topics   []Topic
	parts    []*Set // of shared work, which may be large and so is not copied
	keys     keySet
	allKeys  bool
	volatile bool
}

// Add notes a question about one aspect of a name.
func (s *Set) Add(aspect Aspect, name string) {
	if s != nil {
		s.add(TopicOf(aspect, name))
	}
}

func (s *Set) add(topic Topic) {
	const recent = 16 // most work asks about a few things many times
	if !slices.Contains(s.topics[max(0, len(s.topics)-recent):], topic) {
		s.topics = append(s.topics, topic)
	}
}

// AddKey notes that a key was read, from any of the sections that are among the topics.
func (s *Set) AddKey(key string) {
	if s != nil {
		s.keys.add(key)
	}
}

// AddAllKeys notes that any key may have been read.
func (s *Set) AddAllKeys() {
	if s != nil {
		s.allKeys = true
	}
}

// AddAnything notes a question whose answer any edit may change.
func (s *Set) AddAnything() {
	if s != nil {
		s.volatile = true
	}
}

// AddAll notes all that another piece of work has asked about, whose result is used.
func (s *Set) AddAll(other *Set) {
	if s == nil || slices.Contains(s.parts, other) {
		return
	}
	s.parts = append(s.parts, other)
}

// Topics returns what was asked about. The caller must not change them.
func (s *Set) Topics() []Topic {
	topics := slices.Clip(s.topics)
	for _, part := range s.parts {
		topics = append(topics, part.Topics()...)
	}
	return topics
}

// A topicSet has a Bloom filter in front of its map, since nearly every topic that it is asked about is not in it.
type topicSet struct {
	filter [64]uint64
	topics map[Topic]struct{}
}

func (t *topicSet) add(topic Topic) {
	if t.topics == nil {
		t.topics = map[Topic]struct{}{}
	}
	t.topics[topic] = struct{}{}
	t.filter[topic/64%Topic(len(t.filter))] |= 1 << (topic % 64)
}

func (t *topicSet) hasAny(topics []Topic) bool {
	for _, topic := range topics {
		if t.filter[topic/64%Topic(len(t.filter))]&(1<<(topic%64)) == 0 {
			continue
		}
		if _, found := t.topics[topic]; found {
			return true
		}
	}
	return false
}

func (t *topicSet) clone() topicSet { return topicSet{t.filter, maps.Clone(t.topics)} }

// Changes is what an edit or a level alters.
type Changes struct {
	// Edit means that the text of the game changed, and not just the way in which it is loaded.
	Edit bool
	// Below, if it is set, has more changes, which several share. Only Affect looks at them.
	Below *Changes

	whole  topicSet
	byKeys topicSet
	keys   keySet
}

// Add notes that the answer about one aspect of a name has changed.
func (c *Changes) Add(aspect Aspect, name string) { c.whole.add(TopicOf(aspect, name)) }

// AddForKeys notes that the answer has changed only for those who read one of the changed keys.
func (c *Changes) AddForKeys(aspect Aspect, name string) { c.byKeys.add(TopicOf(aspect, name)) }

// AddKey notes that a key has changed in some section.
func (c *Changes) AddKey(key string) { c.keys.add(key) }

// Topics returns all that has changed, in no order, for looking up the work that asked about it.
func (c *Changes) Topics() []Topic {
	return slices.AppendSeq(slices.Collect(maps.Keys(c.whole.topics)), maps.Keys(c.byKeys.topics))
}

// Affect reports whether work that asked about s may now come out differently.
func (c *Changes) Affect(s *Set) bool {
	if s.volatile && c.Edit || c.whole.hasAny(s.topics) || c.Below != nil && c.Below.Affect(s) {
		return true
	}
	if slices.ContainsFunc(s.parts, c.Affect) {
		return true
	}
	return (s.allKeys || s.keys.meets(&c.keys)) && c.byKeys.hasAny(s.topics)
}

// Clone returns a copy that can be added to.
func (c *Changes) Clone() *Changes {
	clone := *c
	clone.whole = c.whole.clone()
	clone.byKeys = c.byKeys.clone()
	return &clone
}

// Take returns what s holds, and empties s for the next piece of work.
func (s *Set) Take() Set {
	taken := *s
	taken.topics = slices.Clone(s.topics)
	*s = Set{topics: s.topics[:0]}
	return taken
}
