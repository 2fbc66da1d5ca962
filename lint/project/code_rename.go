package project

import (
	"maps"
	"slices"
)

// WithCodeRenamed returns a snapshot whose code has new names in place of old ones, as it will once the user has
// followed a rename in the config. It is p itself if the code has none of them. The names keep their places.
func (p *Project) WithCodeRenamed(names map[string]string) *Project {
	if !slices.ContainsFunc(slices.Collect(maps.Keys(names)), p.Code.Mentions) {
		return p
	}
	code := *p.Code
	code.places, code.literals = maps.Clone(code.places), slices.Clone(code.literals)
	for old, name := range names {
		if p.Code.Mentions(old) { // the old name stays too, since a string may have it in another sense
			code.places[name] = slices.Concat(p.Code.places[name], p.Code.places[old])
		}
	}
	for i, literal := range code.literals {
		if name, isRenamed := names[literal.Text]; isRenamed {
			code.literals[i].Text = name
		}
	}
	renamed := *p
	renamed.Code = &code
	return &renamed
}
