package rules

import (
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// A timing is how soon after a section's creation another follows.
type timing uint8

const (
	atOnce    timing = iota // before the first is finished
	asCamera                // likewise, as a camera's parent
	sameFrame               // at its first update, which orx gives it in the frame that made it
	later
)

// creators finds what an object surely makes other than through a list of children: by commands, and by its spawner.
type creators struct {
	*rule.Pass
	object, camera schema.Kinds
	// These say what the game has at all, which spares most lookups.
	creates, spawns, hasCameraParents bool
	ofTrack, ofTrigger                map[string][]child
}

const createCommand = "Object.Create"

func newCreators(p *rule.Pass) *creators {
	return &creators{
		Pass:             p,
		object:           p.Schema.Named("Object"),
		camera:           p.Schema.Named("Camera"),
		creates:          p.Has(createCommand, model.Mentioned),
		spawns:           p.Has("WaveSize", model.Assigned),
		hasCameraParents: p.Has("ParentCamera", model.Assigned),
		ofTrack:          map[string][]child{},
		ofTrigger:        map[string][]child{},
	}
}

func (c *creators) appendMade(children []child, s *model.Section) []child {
	if c.hasCameraParents && s.Kinds.Meets(c.camera) && !s.Kinds.Meets(c.object) {
		if parent := c.Value(s.Name, "ParentCamera"); parent.Len() == 1 {
			children = append(children, child{name: parent.Raw(), at: parent.Place(), timing: asCamera})
		}
	}
	if !s.Kinds.Meets(c.object) {
		return children
	}
	if c.spawns {
		children = c.appendSpawned(children, c.Value(s.Name, "Spawner"))
	}
	if !c.creates {
		return children
	}
	if onCreate := c.Value(s.Name, "OnCreate"); onCreate.Len() == 1 {
		children = c.appendCreated(children, onCreate, atOnce)
	}
	for item := range c.Value(s.Name, "TriggerList").Items() {
		children = append(children, c.madeByTrigger(item.Raw())...)
	}
	for item := range c.Value(s.Name, "TrackList").Items() {
		children = append(children, c.madeByTrack(item.Raw())...)
	}
	return children
}

func (c *creators) appendSpawned(children []child, spawner resolver.Value) []child {
	if spawner.Len() != 1 {
		return children
	}
	name := spawner.Raw()
	spawned := c.Value(name, "Object")
	size, _, _ := boundsOf(c.Value(name, "WaveSize"))
	shortest, longest, known := boundsOf(c.Value(name, "WaveDelay"))
	if spawned.Len() != 1 || size < 1 || shortest < 0 || !known {
		return children
	}
	made := child{name: spawned.Raw(), at: spawned.Place(), timing: later}
	if isTrue(c.Value(name, "Immediate")) || longest == 0 {
		made.timing = sameFrame
	}
	return append(children, made)
}

func (c *creators) madeByTrigger(name string) []child {
	made, known := c.ofTrigger[name]
	if !known {
		made = c.appendCreated(nil, c.Value(name, "Create"), atOnce)
		c.ofTrigger[name] = made
	}
	return made
}

func (c *creators) madeByTrack(name string) []child {
	made, known := c.ofTrack[name]
	if known {
		return made
	}
	when := sameFrame
	if isTrue(c.Value(name, "Immediate")) {
		when = atOnce
	}
	for key, v := range c.Config(name).All() {
		if time, _, isTime := value.Float(key); isTime && time == 0 {
			made = c.appendCreated(made, v, when)
		}
	}
	c.ofTrack[name] = made
	return made
}

// appendCreated adds what some lines create. A command that another runs may have a condition, and so does not count.
func (c *creators) appendCreated(children []child, lines resolver.Value, when timing) []child {
	for text := range script.Items(lines) {
		for _, call := range c.Commands().Parse(text, script.InEvent) {
			if call.Command != nil && call.Command.Name == createCommand && len(call.Args) > 0 {
				children = append(children, child{name: call.Args[0].Value, at: call.Args[0].Place, timing: when})
			}
		}
	}
	return children
}
