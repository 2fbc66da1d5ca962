package ignore

import "path"

// Patterns are the lines of one ignore file. They are safe for concurrent use, and a nil *Patterns matches nothing.
type Patterns struct {
	all []*pattern
	// byTrigram indexes each pattern by three bytes that every matching path has, so that a path is tried against
	// few patterns. unindexed has those without three such bytes. Both hold positions in all.
	byTrigram map[trigram][]int
	unindexed []int
	// needsWholePath is false if all patterns are bare names, as most are.
	needsWholePath bool
}

// A trigram is three bytes in a row.
type trigram uint32

func trigramAt(text string, i int) trigram {
	return trigram(text[i])<<16 | trigram(text[i+1])<<8 | trigram(text[i+2])
}

// Parse reads the lines of an ignore file.
func Parse(lines []string) *Patterns {
	set := &Patterns{byTrigram: map[trigram][]int{}}
	for _, line := range lines {
		if p := parsePattern(line); p != nil {
			set.add(p)
		}
	}
	if len(set.all) == 0 {
		return nil
	}
	return set
}

func (s *Patterns) add(p *pattern) {
	position := len(s.all)
	s.all = append(s.all, p)
	s.needsWholePath = s.needsWholePath || !p.isBareName
	if key, found := s.rarestTrigram(p); found {
		s.byTrigram[key] = append(s.byTrigram[key], position)
	} else {
		s.unindexed = append(s.unindexed, position)
	}
}

// rarestTrigram returns the trigram of a pattern's literals under which the fewest patterns are indexed so far.
func (s *Patterns) rarestTrigram(p *pattern) (rarest trigram, found bool) {
	fewest := 0
	for _, literal := range p.literals {
		for i := range len(literal) - 2 {
			candidate := trigramAt(literal, i)
			count := len(s.byTrigram[candidate])
			if count == 0 {
				return candidate, true
			}
			if !found || count < fewest {
				rarest, fewest = candidate, count
				found = true
			}
		}
	}
	return rarest, found
}

// lastMatch returns the last pattern that matches a relative path, or nil. In git, that one decides.
func (s *Patterns) lastMatch(name string, isDir bool) *pattern {
	if s == nil {
		return nil
	}
	if !s.needsWholePath {
		name = path.Base(name)
	}
	last := -1
	try := func(positions []int) {
		for _, position := range positions {
			if position > last && s.all[position].matches(name, isDir) {
				last = position
			}
		}
	}
	try(s.unindexed)
	for i := range len(name) - 2 {
		try(s.byTrigram[trigramAt(name, i)])
	}
	if last < 0 {
		return nil
	}
	return s.all[last]
}

// Excludes reports whether the patterns match a file or a folder above it. Unlike in git, a pattern with ! can
// take a file back out of a folder that is matched. The path is relative to the folder of the patterns.
func (s *Patterns) Excludes(file string) bool {
	if s == nil {
		return false
	}
	for name := file; name != ""; name = parentOf(name) {
		if last := s.lastMatch(name, name != file); last != nil {
			return !last.negated
		}
	}
	return false
}
