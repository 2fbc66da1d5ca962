package model

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/internal/media"
	"github.com/cfgtool/cfgtool/internal/memo"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// sharedCache is what follows from the schema and the list of a project's files, and so outlasts every edit.
type sharedCache struct {
	schema *schema.Schema
	// linkingKeys are each kind's keys whose values may name something, without the families.
	linkingKeys map[*schema.Kind][]*schema.Key
	// openEnded are the kinds in which keys that the schema does not list by name may name something.
	openEnded schema.Kinds
	// givenByValue are the kinds that the value of a key gives.
	givenByValue []*schema.Kind

	// usualNames has the kinds that the name of a section suggests.
	usualNames map[string]schema.Kinds
	// timedScripts are the kinds whose keys are times and whose values are commands, as a track's are.
	timedScripts schema.Kinds

	animationSet, animation, frame schema.Kinds

	types         memo.ReadMostly[schema.KeyOfKinds, *schema.KeyType]
	nearestKeys   memo.ReadMostly[schema.KeyOfKinds, Match]
	evidence      memo.ReadMostly[string, evidence]
	keyNames      memo.Map[schema.Kinds, *suggest.Index]
	settingsNames func() *suggest.Index
	code          memo.Map[*project.Code, *codeUses]
	headers       memo.Map[string, media.Header] // by path
	fileTails     memo.Map[int, *suggest.Index]  // by the number of folders in them
}

func newSharedCache(s *schema.Schema) *sharedCache {
	c := &sharedCache{
		schema:       s,
		linkingKeys:  map[*schema.Kind][]*schema.Key{},
		usualNames:   map[string]schema.Kinds{},
		animationSet: s.Named("AnimationSet"),
		animation:    s.Named("Animation"),
		frame:        s.Named("AnimationFrame"),
	}
	settings := map[string]bool{}
	for _, kind := range s.Kinds {
		isOpenEnded := kind.Named != nil || kind.Others != nil && mayLink(kind.Others)
		for _, key := range kind.Keys {
			if key.IsFamily() {
				isOpenEnded = isOpenEnded || mayLink(key)
			} else if key.Links() {
				c.linkingKeys[kind] = append(c.linkingKeys[kind], key)
			}
		}
		if isOpenEnded {
			c.openEnded = c.openEnded.With(kind.Self)
		}
		if others := kind.Others; others != nil && others.Has(schema.Event, schema.Line) && len(others.Parts) > 0 {
			if others.Parts[0].Has(schema.Float) {
				c.timedScripts = c.timedScripts.With(kind.Self)
			}
		}
		if kind.WhenKey != "" {
			c.givenByValue = append(c.givenByValue, kind)
		}
		for _, name := range kind.UsualNames {
			c.usualNames[name] = c.usualNames[name].With(kind.Self)
		}
		for _, name := range kind.Sections {
			settings[name] = true
		}
	}
	c.settingsNames = sync.OnceValue(func() *suggest.Index { return suggest.Of(slices.Sorted(maps.Keys(settings))) })
	return c
}

// typeOf is [schema.Schema.TypeOf]. The caches here outlast edits, so they copy each key out of its file's text.
func (c *sharedCache) typeOf(key string, kinds schema.Kinds) *schema.KeyType {
	t, known := c.types.Load(schema.KeyOfKinds{Key: key, Kinds: kinds})
	if !known {
		t = c.schema.TypeOf(key, kinds)
		c.types.Store(schema.KeyOfKinds{Key: strings.Clone(key), Kinds: kinds}, t)
	}
	return t
}

func (c *sharedCache) typeOfEntry(entry typedEntry) *schema.KeyType {
	if entry.named != nil {
		return entry.named.Named.OwnType()
	}
	return c.typeOf(entry.as.Key, entry.as.Kinds)
}

func (c *sharedCache) nearestListedKey(wrong string, kinds schema.Kinds) Match {
	nearest, known := c.nearestKeys.Load(schema.KeyOfKinds{Key: wrong, Kinds: kinds})
	if !known {
		wrong = strings.Clone(wrong)
		nearest = c.listedKeys(kinds).Nearest(wrong)
		c.nearestKeys.Store(schema.KeyOfKinds{Key: wrong, Kinds: kinds}, nearest)
	}
	return nearest
}

// listedKeys returns the names of the keys that some kinds read.
func (c *sharedCache) listedKeys(kinds schema.Kinds) *suggest.Index {
	return c.keyNames.Get(kinds, func() *suggest.Index {
		var names []string
		for kind := range c.schema.Each(kinds) {
			for _, key := range kind.Keys {
				if !key.IsFamily() && !key.Removed {
					names = append(names, key.Name)
				}
			}
		}
		return suggest.Of(names)
	})
}

// mayLink reports whether the value of a key, or a part of its name, may name something.
func mayLink(key *schema.Key) bool {
	return key.Links() || slices.ContainsFunc(key.Parts, func(part schema.Type) bool { return part.Links() })
}

// evidence is what keys show of a section's kinds.
type evidence struct {
	// markers are the kinds that it has, and hints those that it may have.
	markers, hints schema.Kinds
	// byWord and when are kinds that it has only if a value is the right one.
	byWord, byValue schema.Kinds
	// links is whether a value may name something, in a section of the right kind.
	links bool
}

func (s evidence) with(other evidence) evidence {
	return evidence{
		markers: s.markers.With(other.markers),
		hints:   s.hints.With(other.hints),
		byValue: s.byValue.With(other.byValue),
	}
}

// evidenceOf returns what one key shows.
func (c *sharedCache) evidenceOf(key string) evidence {
	found, known := c.evidence.Load(key)
	if known {
		return found
	}
	for _, kind := range c.schema.Kinds {
		add := func(to *schema.Kinds, shows bool) {
			if shows {
				*to = to.With(kind.Self)
			}
		}
		add(&found.markers, schema.MatchAny(kind.Markers, key))
		add(&found.hints, schema.MatchAny(kind.Hints, key))
		add(&found.byWord, schema.MatchAny(kind.WordMarkers, key))
		add(&found.byValue, kind.WhenKey == key)
		if spec := kind.Key(key); spec != nil && spec.Links() {
			found.links = true
		}
	}
	c.evidence.Store(strings.Clone(key), found)
	return found
}

// KindsShownBy returns the kinds that a key shows its section to have, and those that it only suggests.
func (g *Game) KindsShownBy(key string) (markers, hints schema.Kinds) {
	found := g.cache.evidenceOf(key)
	return found.markers, found.hints
}
