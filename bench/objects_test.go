package bench

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/cfgtool/cfgtool/objects"
	"github.com/cfgtool/cfgtool/resolver"
)

const objectsConfig = `
[Dot]
ComponentList = Position # Velocity
X  = 1
Y  = 2
DX = 3
DY = 4

[OtherDot@Dot]

[RandomDot@Dot]
X = 0 ~ 100

[Tagged@RandomDot]
ComponentList += Labels
Tags           = a # b # c

[Picked@Dot]
X = 1 # 2 # 3

[Counted@Dot]
X = % + 1 2

[Drifter@Dot]
BehaviorList = Drift

[Limb@Dot]
ChildList = Dot # Dot # OtherDot

[Tree@Dot]
ChildList = Limb # Limb # Limb

[Coin]
Collection = stack
Quantity   = 10
Weight     = 0.01

[RandomCoin@RandomDot]
Collection = stack

[Arrow@Dot]
Weight = 0.1

[Quiver]
Collection  = bundle
AcceptList  = Arrow
ContentList = Arrow # Arrow # Arrow # Arrow

[Chest]
Collection = container

[Bag]
Collection  = container
MaxWeight   = 10
ContentList = Coin # Coin # Arrow # Quiver
`

// Each is 16 bytes.
type (
	position struct{ X, Y float64 }
	velocity struct{ DX, DY float64 }
)

type labels struct {
	Count int
	Tags  []string
}

type dots struct {
	*objects.World
	position *objects.Component[position]
	velocity *objects.Component[velocity]
	labels   *objects.Component[labels]
	cursor   *resolver.Cursor
}

func newDots(b *testing.B, options ...objects.Option) dots {
	cfg, err := resolver.LoadBytes("dots.ini", []byte(objectsConfig))
	must(b, err)
	d := dots{cursor: cfg.Cursor()}
	d.World = objects.NewWorld(d.cursor, options...)
	d.position, err = objects.Register(d.World, "Position", objects.Factory[position]{})
	must(b, err)
	d.velocity, err = objects.Register(d.World, "Velocity", objects.Factory[velocity]{})
	must(b, err)
	d.labels, err = objects.Register(d.World, "Labels", objects.Factory[labels]{})
	must(b, err)
	must(b, d.RegisterBehavior("Drift", objects.Behavior{Update: func(objects.Item, time.Duration) {}}))
	return d
}

// eachSize reports the time for one item, given that a turn of the loop handles that many.
func eachSize(b *testing.B, run func(b *testing.B, items int)) {
	for _, items := range []int{1000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(items), func(b *testing.B) {
			b.ReportAllocs()
			run(b, items)
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(items), "ns/item")
		})
	}
}

//go:noinline
func advance(positions []position, velocities []velocity) {
	velocities = velocities[:len(positions)]
	for i := range positions {
		positions[i].X += velocities[i].DX
		positions[i].Y += velocities[i].DY
	}
}

func BenchmarkIteratePlainSlices(b *testing.B) {
	eachSize(b, func(b *testing.B, items int) {
		positions, velocities := make([]position, items), make([]velocity, items)
		for i := range items { // pages that were never written would all be one page of zeros
			positions[i], velocities[i] = position{1, 2}, velocity{3, 4}
		}
		for b.Loop() {
			advance(positions, velocities)
		}
	})
}

func (d dots) advance(q *objects.Query) {
	for rows := range q.Rows() {
		advance(d.position.Write(rows), d.velocity.Read(rows))
	}
}

func BenchmarkIterate(b *testing.B) {
	eachSize(b, func(b *testing.B, items int) {
		d := newDots(b)
		must(b, d.Root().SpawnMany("Dot", items, nil))
		q := d.Query(d.position, d.velocity)
		for b.Loop() {
			d.advance(q)
		}
	})
}

// Each pass is a step of its own, so each saves every position.
func BenchmarkIterateWithUndo(b *testing.B) {
	for _, steps := range []int{1, 16} {
		b.Run(fmt.Sprint("steps=", steps), func(b *testing.B) {
			eachSize(b, func(b *testing.B, items int) {
				d := newDots(b, objects.WithUndo(steps))
				must(b, d.Root().SpawnMany("Dot", items, nil))
				q := d.Query(d.position, d.velocity)
				for range steps + 2 { // until the history is full
					d.advance(q)
					must(b, d.EndStep())
				}
				for b.Loop() {
					d.advance(q)
					if err := d.EndStep(); err != nil {
						b.Fatal(err)
					}
				}
			})
		})
	}
}

// spawning times fill on a parent with room reserved, and deletes what it made off the clock.
func spawning(b *testing.B, section string, count int, fill func(parent objects.Item) error) {
	d := newDots(b)
	reset := func() objects.Item {
		for _, old := range d.Root().Children() {
			must(b, old.Delete())
		}
		parent, err := d.Root().Spawn("OtherDot")
		must(b, err)
		must(b, parent.Reserve(section, count))
		if count > 100_000 { // reserving that much starts a collection, which would run on into the timed part
			runtime.GC()
		}
		return parent
	}
	must(b, fill(reset()))
	for b.Loop() {
		b.StopTimer()
		parent := reset()
		b.StartTimer()
		if err := fill(parent); err != nil {
			b.Fatal(err)
		}
	}
}

func oneByOne(count int, sections ...string) func(objects.Item) error {
	return func(parent objects.Item) error {
		for range count / len(sections) {
			for _, section := range sections {
				if _, err := parent.Spawn(section); err != nil {
					return err
				}
			}
		}
		return nil
	}
}

func BenchmarkSpawnBatch(b *testing.B) {
	eachSize(b, func(b *testing.B, items int) {
		spawning(b, "Dot", items, func(parent objects.Item) error { return parent.SpawnMany("Dot", items, nil) })
	})
}

func BenchmarkSpawnOne(b *testing.B) {
	eachSize(b, func(b *testing.B, items int) { spawning(b, "Dot", items, oneByOne(items, "Dot")) })
}

// BenchmarkSpawnShapes times what the quickest path leaves out, for each item that results.
func BenchmarkSpawnShapes(b *testing.B) {
	const items = 10_400
	for _, shape := range []struct {
		name     string
		items    int
		sections []string
	}{
		{"alternating", 1, []string{"Dot", "OtherDot"}},
		{"range", 1, []string{"RandomDot"}},
		{"list", 1, []string{"Picked"}},
		{"stack", 1, []string{"Coin"}},
		{"command", 1, []string{"Counted"}},
		{"tree", 13, []string{"Tree"}},
		{"container", 8, []string{"Bag"}},
	} {
		b.Run(shape.name, func(b *testing.B) {
			b.ReportAllocs()
			spawning(b, shape.sections[0], items/shape.items, oneByOne(items/shape.items, shape.sections...))
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/items, "ns/item")
		})
	}
}

func BenchmarkUpdatePass(b *testing.B) {
	eachSize(b, func(b *testing.B, items int) {
		d := newDots(b)
		must(b, d.Root().SpawnMany("Drifter", items, nil))
		objects.Scene{Top: d.Root()}.Draw() // the first pass makes room for the later ones
		for b.Loop() {
			must(b, objects.Scene{Top: d.Root()}.Update(time.Millisecond))
		}
	})
}

func BenchmarkLocate(b *testing.B) {
	for _, items := range []int{1000, 1_000_000} {
		b.Run(fmt.Sprint(items), func(b *testing.B) {
			d := newDots(b)
			path := fmt.Sprintf("/Dot[%d]", items/2)
			must(b, d.Root().SpawnMany("Dot", items, nil))
			for b.Loop() {
				if _, found := d.Root().Locate(path); !found {
					b.Fatal("there is no", path)
				}
			}
		})
	}
}
