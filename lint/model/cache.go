package model

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cfgtool/cfgtool/internal/media"
	"github.com/cfgtool/cfgtool/internal/memo"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/model/reads"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// A sharedCache holds what follows from the schema and from the list of a project's files. No edit changes those, so
// all games and all later models share it. It copies each name that it keeps, so that it holds on to no file's text.
type sharedCache struct {
	schema   *schema.Schema
	patterns evidencePatterns
	// linkingKeys are each kind's keys whose values may name something, without the families.
	linkingKeys map[*schema.Kind][]string
	// openEnded are the kinds in which keys that the schema does not list by name may name something.
	openEnded schema.Kinds
	// givenByValue are the kinds that a section has if one of its keys has a certain value.
	givenByValue []*schema.Kind
	// usualNames has the kinds that the name of a section suggests.
	usualNames map[string]schema.Kinds
	// timedScripts are the kinds whose keys are times and whose values are commands, as a track's are.
	timedScripts schema.Kinds

	animationSet, animation, frame schema.Kinds

	firstKeys     [2048]atomic.Pointer[keyInfo] // the first of keys with each sample
	keys          memo.ReadMostly[string, *keyInfo]
	keyNames      memo.Map[schema.Kinds, *suggest.Index]
	words         memo.Map[*schema.Key, *suggest.Index]
	settingsNames func() *suggest.Index
	code          memo.Map[*project.Code, *codeUses]
	headers       memo.Map[string, media.Header] // by path
	fileTails     memo.Map[int, *suggest.Index]  // by the number of folders in them
}

func newSharedCache(s *schema.Schema) *sharedCache {
	c := &sharedCache{
		schema:       s,
		patterns:     newEvidencePatterns(s),
		linkingKeys:  map[*schema.Kind][]string{},
		usualNames:   map[string]schema.Kinds{},
		animationSet: s.Named("AnimationSet"),
		animation:    s.Named("Animation"),
		frame:        s.Named("AnimationFrame"),
	}
	for _, kind := range s.Kinds {
		c.addKind(kind)
	}
	c.settingsNames = sync.OnceValue(c.indexSettingsNames)
	return c
}

func (c *sharedCache) addKind(kind *schema.Kind) {
	for _, key := range kind.Keys {
		if !key.IsFamily() && key.Links() {
			c.linkingKeys[kind] = append(c.linkingKeys[kind], key.Name)
		}
	}
	if isOpenEnded(kind) {
		c.openEnded = c.openEnded.With(kind.Self)
	}
	if isTimedScript(kind) {
		c.timedScripts = c.timedScripts.With(kind.Self)
	}
	if kind.WhenKey != "" {
		c.givenByValue = append(c.givenByValue, kind)
	}
	for _, name := range kind.UsualNames {
		c.usualNames[name] = c.usualNames[name].With(kind.Self)
	}
}

func isOpenEnded(kind *schema.Kind) bool {
	if kind.Named != nil || kind.Others != nil && mayLink(kind.Others) {
		return true
	}
	return slices.ContainsFunc(kind.Keys, func(key *schema.Key) bool { return key.IsFamily() && mayLink(key) })
}

// mayLink reports whether the value of a key, or a part of its name, may name something.
func mayLink(key *schema.Key) bool {
	return key.Links() || slices.ContainsFunc(key.Parts, func(part schema.Type) bool { return part.Links() })
}

func isTimedScript(kind *schema.Kind) bool {
	others := kind.Others
	if others == nil || len(others.Parts) == 0 {
		return false
	}
	return others.Has(schema.Event, schema.Line) && others.Parts[0].Has(schema.Float)
}

func (c *sharedCache) indexSettingsNames() *suggest.Index {
	names := map[string]bool{}
	for _, kind := range c.schema.Kinds {
		for _, name := range kind.Sections {
			names[name] = true
		}
	}
	return suggest.Of(slices.Sorted(maps.Keys(names)))
}

// keyInfo is what the schema says of one key's name.
type keyInfo struct {
	name     string
	evidence evidence
	types    byKinds[*schema.KeyType]
	nearest  byKinds[Match]
}

// byKinds caches a result for each set of kinds. A key meets only a few sets, so a list is quicker than a map.
type byKinds[T any] struct {
	first atomic.Pointer[kindsResult[T]]
}

type kindsResult[T any] struct {
	kinds schema.Kinds
	value T
	next  *kindsResult[T]
}

func (b *byKinds[T]) find(kinds schema.Kinds) *kindsResult[T] {
	result := b.first.Load()
	for result != nil && result.kinds != kinds {
		result = result.next
	}
	return result
}

// add may lose a result that another goroutine adds at the same time, which is then computed again.
func (b *byKinds[T]) add(kinds schema.Kinds, value T) T {
	b.first.Store(&kindsResult[T]{kinds, value, b.first.Load()})
	return value
}

// key runs several times for each line of a game, so it first tries a table that needs no real hash.
func (c *sharedCache) key(name string) *keyInfo {
	slot := &c.firstKeys[reads.SampleKey(name)%uint32(len(c.firstKeys))]
	if info := slot.Load(); info != nil && info.name == name {
		return info
	}
	info, known := c.keys.Load(name)
	if !known {
		info = &keyInfo{name: strings.Clone(name), evidence: c.patterns.match(name)}
		c.keys.Store(info.name, info)
		slot.CompareAndSwap(nil, info)
	}
	return info
}

// typeOf is [schema.Schema.TypeOf], cached.
func (c *sharedCache) typeOf(key string, kinds schema.Kinds) *schema.KeyType {
	info := c.key(key)
	if cached := info.types.find(kinds); cached != nil {
		return cached.value
	}
	return info.types.add(kinds, c.schema.TypeOf(info.name, kinds))
}

func (c *sharedCache) typeOfEntry(entry typedEntry) *schema.KeyType {
	if entry.namedKeyOf != nil {
		return entry.namedKeyOf.Named.OwnType()
	}
	return c.typeOf(entry.readAs.Key, entry.readAs.Kinds)
}

func (c *sharedCache) nearestListedKey(wrong string, kinds schema.Kinds) Match {
	info := c.key(wrong)
	if cached := info.nearest.find(kinds); cached != nil {
		return cached.value
	}
	// Most of a game's own keys are near none at all, which spares an index for each set of kinds.
	if kinds != c.schema.All && c.nearestListedKey(wrong, c.schema.All).Name == "" {
		return info.nearest.add(kinds, Match{})
	}
	return info.nearest.add(kinds, c.listedKeys(kinds).Nearest(info.name))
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

// wordsOf returns the words that a key of one kind takes.
func (c *sharedCache) wordsOf(t *schema.KeyType) *suggest.Index {
	return c.words.Get(t.Key, func() *suggest.Index { return suggest.Of(t.Words()) })
}
