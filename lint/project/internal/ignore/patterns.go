package ignore

import (
	"path"
	"slices"
)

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
			set.all = append(set.all, p)
			set.needsWholePath = set.needsWholePath || !p.isBareName
		}
	}
	if len(set.all) == 0 {
		return nil
	}
	set.index()
	return set
}

// index lists each pattern under its rarest trigram. One that many patterns have, such as png, is in many paths too.
func (s *Patterns) index() {
	counts := map[trigram]int{}
	trigrams := make([][]trigram, len(s.all))
	for position, p := range s.all {
		trigrams[position] = trigramsOf(p.literals)
		for _, t := range trigrams[position] {
			counts[t]++
		}
	}
	for position, candidates := range trigrams {
		if len(candidates) == 0 {
			s.unindexed = append(s.unindexed, position)
			continue
		}
		rarest := slices.MinFunc(candidates, func(a, b trigram) int { return counts[a] - counts[b] })
		s.byTrigram[rarest] = append(s.byTrigram[rarest], position)
	}
}

func trigramsOf(texts []string) (trigrams []trigram) {
	for _, text := range texts {
		for i := range len(text) - 2 {
			trigrams = append(trigrams, trigramAt(text, i))
		}
	}
	return trigrams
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
