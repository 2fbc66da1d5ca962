package field

import "github.com/cfgtool/cfgtool/resolver"

// A result is what a command gave.
type result struct {
	text  string
	err   error
	drawn bool
}

// A resultKey names one command as one item reads it.
type resultKey struct {
	sourceID uint64
	item     resolver.Value // only within a list, since lookups of one source have different Values
}

// results cache what the commands of a session gave. Most sessions have one at most, and need no map.
type results struct {
	hasFirst bool
	firstKey resultKey
	first    result
	others   map[resultKey]result
}

func (r *results) get(key resultKey) (result, bool) {
	if r.hasFirst && r.firstKey == key {
		return r.first, true
	}
	cached, found := r.others[key]
	return cached, found
}

func (r *results) put(key resultKey, computed result) {
	switch {
	case !r.hasFirst:
		*r = results{hasFirst: true, firstKey: key, first: computed}
	case r.others == nil:
		r.others = map[resultKey]result{key: computed}
	default:
		r.others[key] = computed
	}
}

// run computes a command, unless the session has done so before.
func (s *Session) run(item resolver.Value) result {
	key := resultKey{sourceID: s.source.sourceID ^ s.scope}
	if s.source.Value.Len() > 1 {
		key.item = item
	}
	if cached, found := s.results.get(key); found {
		return cached
	}
	version := s.Cursor.Version()
	random := *s.Cursor.Random()
	callsEngine := s.callsEngine(item)
	text, err := item.String()
	wrote := version != s.Cursor.Version()
	drew := random != *s.Cursor.Random()
	computed := result{text: text, err: err, drawn: callsEngine || wrote || drew}
	s.results.put(key, computed)
	return computed
}
