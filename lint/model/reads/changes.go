package reads

import (
	"maps"
	"slices"
)

// A Cause is why a program differs from the one that it is compared with.
type Cause uint8

// The causes.
const (
	ByLevel Cause = iota // it has a level on top
	ByBuild              // it is another build or platform of the same files
	ByEdit               // the files have changed
)

// Changes is what an edit, a level or another build changes.
type Changes struct {
	Cause Cause
	// Base, if it is set, has the changes of the program below a level, which all levels share.
	// Only Affect looks at them.
	Base *Changes

	// A topic in forAll affects all who read it, and one in forKeys only those who also read one of keys.
	forAll  topicSet
	forKeys topicSet
	keys    keySet
}

// Add records that one aspect of a name has changed.
func (c *Changes) Add(aspect Aspect, name string) { c.forAll.add(TopicOf(aspect, name)) }

// AddForKeys is Add for a change that matters only to work that read one of the changed keys.
func (c *Changes) AddForKeys(aspect Aspect, name string) { c.forKeys.add(TopicOf(aspect, name)) }

// AddKey records that a key has changed in some section.
func (c *Changes) AddKey(key string) { c.keys.add(key) }

// Topics returns all that has changed, in no order, for looking up the work that read it.
func (c *Changes) Topics() []Topic {
	topics := slices.Collect(maps.Keys(c.forAll.topics))
	return slices.AppendSeq(topics, maps.Keys(c.forKeys.topics))
}

// Affect reports whether work that read s may now have another result.
func (c *Changes) Affect(s *Set) bool {
	switch {
	case s.anyValue && c.Cause != ByLevel,
		s.anyText && c.Cause == ByEdit,
		c.forAll.hasAny(s.topics),
		c.Base != nil && c.Base.Affect(s),
		slices.ContainsFunc(s.shared, c.Affect):
		return true
	}
	readChangedKey := s.allKeys || s.keys.overlaps(&c.keys)
	return readChangedKey && c.forKeys.hasAny(s.topics)
}

// Clone returns a copy that can be added to.
func (c *Changes) Clone() *Changes {
	clone := *c
	clone.forAll = c.forAll.clone()
	clone.forKeys = c.forKeys.clone()
	return &clone
}

// A topicSet has a Bloom filter in front of its map, since nearly every topic that is looked up is absent.
type topicSet struct {
	filter [64]uint64
	topics map[Topic]struct{}
}

func (t *topicSet) filterBit(topic Topic) (word *uint64, mask uint64) {
	return &t.filter[topic/64%Topic(len(t.filter))], 1 << (topic % 64)
}

func (t *topicSet) add(topic Topic) {
	if t.topics == nil {
		t.topics = map[Topic]struct{}{}
	}
	t.topics[topic] = struct{}{}
	word, mask := t.filterBit(topic)
	*word |= mask
}

func (t *topicSet) hasAny(topics []Topic) bool {
	for _, topic := range topics {
		if word, mask := t.filterBit(topic); *word&mask == 0 {
			continue
		}
		if _, found := t.topics[topic]; found {
			return true
		}
	}
	return false
}

func (t *topicSet) clone() topicSet { return topicSet{t.filter, maps.Clone(t.topics)} }
