package model

import (
	"strings"

	"github.com/cfgtool/cfgtool/lint/schema"
)

// evidence is what some keys show of their section's kinds.
type evidence struct {
	// markers are the kinds that the section has, and hints those that it may have.
	markers, hints schema.Kinds
	// byWord are the kinds that it has if the key's value is one of the words that they take.
	byWord schema.Kinds
	// byValue are the kinds that it has if the key's value, which may be inherited, lists them.
	byValue schema.Kinds
	// links is whether the key's value may name something, in a section of the right kind.
	links bool
}

var noEvidence = &evidence{}

// with returns the evidence of a section that has the keys of both. It leaves out what concerns only one key.
func (e evidence) with(other evidence) evidence {
	return evidence{
		markers: e.markers.With(other.markers),
		hints:   e.hints.With(other.hints),
		byValue: e.byValue.With(other.byValue),
	}
}

func (e *evidence) add(other evidence) {
	byWord := e.byWord.With(other.byWord)
	links := e.links || other.links
	*e = e.with(other)
	e.byWord = byWord
	e.links = links
}

// evidencePatterns has the evidence of each key that the schema names.
type evidencePatterns struct {
	exact     map[string]evidence
	wildcards []wildcard
}

type wildcard struct {
	pattern  []string // just one, in the form that schema.MatchAny takes
	evidence evidence
}

func newEvidencePatterns(s *schema.Schema) evidencePatterns {
	p := evidencePatterns{exact: map[string]evidence{}}
	for _, kind := range s.Kinds {
		p.add(evidence{markers: kind.Self}, kind.Markers...)
		p.add(evidence{hints: kind.Self}, kind.Hints...)
		p.add(evidence{byWord: kind.Self}, kind.WordMarkers...)
		if kind.WhenKey != "" {
			p.add(evidence{byValue: kind.Self}, kind.WhenKey)
		}
		for _, key := range kind.Keys {
			if key.Links() && !key.IsFamily() {
				p.add(evidence{links: true}, key.Name)
			}
		}
	}
	return p
}

func (p *evidencePatterns) add(shown evidence, patterns ...string) {
	for _, pattern := range patterns {
		if strings.Contains(pattern, "*") {
			p.wildcards = append(p.wildcards, wildcard{[]string{pattern}, shown})
			continue
		}
		sum := p.exact[pattern]
		sum.add(shown)
		p.exact[pattern] = sum
	}
}

func (p *evidencePatterns) match(key string) evidence {
	sum := p.exact[key]
	for _, w := range p.wildcards {
		if schema.MatchAny(w.pattern, key) {
			sum.add(w.evidence)
		}
	}
	return sum
}

// An evidenceSet keeps one copy for all the sections that have the same evidence.
type evidenceSet map[evidence]*evidence

func (set evidenceSet) intern(e evidence) *evidence {
	if e == *noEvidence {
		return noEvidence
	}
	shared := set[e]
	if shared == nil {
		shared = new(e)
		set[e] = shared
	}
	return shared
}

// KindsShownBy returns the kinds that a key shows its section to have, and those that it only suggests.
func (g *Game) KindsShownBy(key string) (markers, hints schema.Kinds) {
	shown := g.cache.key(key).evidence
	return shown.markers, shown.hints
}
