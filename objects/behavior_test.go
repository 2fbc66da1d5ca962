package objects_test

import (
	"testing"
	"time"

	"github.com/cfgtool/cfgtool/objects"
)

const stage = `
[Logged]
BehaviorList = Log
[Level@Logged]
ChildList = Late # A # Early # B # Hidden
[Late@Logged]
ItemPriority = 5
[Early@Logged]
ItemPriority = -1
[A@Logged]
ChildList = Leaf
[B@Logged]
[Leaf@Logged]
[Hidden@A]
IsActive = false
[Sparks]
ChildBehaviorList = Log
ChildList         = Spark # Spark
[Spark]
ChildList = Trail
[Trail]
`

// logging registers a behaviour that notes each item that it reaches, and then calls then.
func logging(f *fixture, then func(objects.Item)) (b objects.Behavior, take func() []string) {
	var log []string
	note := func(it objects.Item) {
		log = append(log, it.ID())
		then(it)
	}
	b = objects.Behavior{Input: note, Draw: note, Update: func(it objects.Item, _ time.Duration) { note(it) }}
	f.ok(f.RegisterBehavior("Log", b))
	return b, func() (taken []string) {
		taken = log
		log = nil
		return taken
	}
}

func TestPassOrder(t *testing.T) {
	f := setUp(t, stage)
	hook, take := logging(f, func(objects.Item) {})
	scene := objects.Scene{Top: f.must(f.root.SpawnAs("hook", "Trail")), Hook: hook}
	level := f.must(scene.Top.Spawn("Level"))
	scene.Input()
	f.is(take(), "[hook Level Early A Leaf B Late]")
	f.ok(scene.Update(time.Second))
	f.is(take(), "[Level Early A Leaf B Late hook]")
	f.ok(valueOf(level.Locate("Hidden")).SetActive(true))
	f.ok(valueOf(level.Locate("A")).SetActive(false))
	f.ok(valueOf(level.Locate("Late")).SetPriority(0))
	scene.Draw()
	f.is(take(), "[Level Early Late B Hidden Leaf hook]")
	f.refuses(objects.ErrValue, "backwards", func() error { return scene.Update(-1) })
	f.refuses(objects.ErrRefused, "already", func() error { return f.RegisterBehavior("Log", hook) })
}

func TestAParentsBehaviorReachesItsChildren(t *testing.T) {
	f := setUp(t, stage)
	_, take := logging(f, func(objects.Item) {})
	late := f.must(f.spawn("Sparks").Spawn("Spark"))
	objects.Scene{Top: f.root}.Draw()
	f.is(take(), "[Spark Spark[1] Spark[2]]")
	f.is(late.Behaviors(), "[Log]")
}

func TestChangesDuringAPass(t *testing.T) {
	for _, c := range []struct {
		name, at, want string
		change         func(*fixture)
	}{
		{"deleting itself", "A", "[Level Early A B Late]", func(f *fixture) { f.ok(f.at("Level/A").Delete()) }},
		{"deleting the parent", "A", "[Level Early A]", func(f *fixture) { f.ok(f.at("Level").Delete()) }},
		{"deactivating an ancestor", "Leaf", "[Level Early A Leaf]",
			func(f *fixture) { f.ok(f.at("Level").SetActive(false)) }},
		{"moving behind the others", "Early", "[Level Early A Leaf B Late]",
			func(f *fixture) { f.ok(f.at("Level/Early").SetPriority(9)) }},
		{"moving to where the pass has been", "A", "[Level Early A B Late Leaf]", func(f *fixture) {
			f.ok(f.at("Level/A/Leaf").AttachTo(f.at("Level/Early")))
		}},
		{"moving to where it has yet to come", "B", "[Level Early A Leaf B Late]", func(f *fixture) {
			f.ok(f.at("Level/A").AttachTo(f.at("Level/Late")))
		}},
		{"moving into an inactive item", "A", "[Level Early A Leaf Late]", func(f *fixture) {
			f.ok(f.at("Level/B").AttachTo(f.at("Level/Hidden")))
		}},
		{"replacing a later sibling", "Early", "[Level Early A Leaf Late]", func(f *fixture) {
			f.ok(f.at("Level/B").Delete())
			f.must(f.at("Level").Spawn("B"))
			f.must(f.at("Level/A").Spawn("Leaf"))
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := setUp(t, stage)
			_, take := logging(f, func(it objects.Item) {
				if it.ID() == c.at {
					c.change(f)
				}
			})
			f.spawn("Level")
			f.ok(objects.Scene{Top: f.root}.Update(0))
			f.is(take(), c.want)
		})
	}
}

func TestBehaviorsChangeAtRunTime(t *testing.T) {
	f := setUp(t, stage)
	_, take := logging(f, func(objects.Item) {})
	sparks := f.spawn("Sparks")
	f.refuses(objects.ErrMissing, `did you mean "Log"`, func() error { return sparks.SetBehaviors("Lgo") })
	f.ok(sparks.SetBehaviors("Log"))
	f.ok(sparks.SetChildBehaviors())
	objects.Scene{Top: f.root}.Draw()
	f.is(take(), "[Sparks]")
}
