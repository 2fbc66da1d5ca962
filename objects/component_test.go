package objects_test

import (
	"testing"

	"github.com/cfgtool/cfgtool/objects"
)

const dots = `
[Still]
ComponentList = Position
X             = 1
[Moving@Still]
ComponentList = Velocity
DX            = 2
[Fast@Moving]
DY = 30
[Tagged]
ComponentList = Labels
Tags          = a # b
[Untagged]
ComponentList = Labels
`

func (f *fixture) advance() {
	for rows := range f.Query(f.position, f.velocity).Rows() {
		positions := f.position.Write(rows)
		velocities := f.velocity.Read(rows)
		for i := range positions {
			positions[i].X += velocities[i].DX
		}
	}
}

func TestComponentsAreFilledFieldByField(t *testing.T) {
	f := setUp(t, dots)
	for range 2 { // compiled, and then from the plan
		fast := f.spawn("Fast")
		f.is([]any{fast.Components(), valueOf(f.position.Get(fast)), valueOf(f.velocity.Get(fast)),
			valueOf(f.heat.Get(fast))}, "[[Position Velocity] {1 -1} {2 30} 20]")
	}
}

func TestItemsShareNoSlices(t *testing.T) {
	f := setUp(t, dots)
	for _, section := range []string{"Tagged", "Untagged"} {
		f.ok(f.root.SpawnMany(section, 3, nil))
	}
	var firsts []string
	for rows := range f.Query(f.labels).Rows() {
		for _, l := range f.labels.Write(rows) {
			l.Tags[0] += "!"
			firsts = append(firsts, l.Tags[0])
		}
	}
	f.is(firsts, "[a! a! a! new! new! new!]")
}

func TestAddingRemovingAndRequiring(t *testing.T) {
	f := setUp(t, dots+"[Bare]\nX = 5\nDX = 6\n[Broken]\nDX = fast\n")
	bare := f.spawn("Bare")
	broken := f.spawn("Broken")
	f.refuses(objects.ErrMissing, "does not have Position", func() error { return f.position.Set(bare, position{}) })
	f.ok(f.velocity.Add(bare))
	f.is([]any{valueOf(f.position.Get(bare)), valueOf(f.velocity.Get(bare)), valueOf(f.heat.Get(bare))},
		"[{5 -1} {6 0} 20]")
	f.refuses(objects.ErrRefused, "Velocity, which requires Position", func() error { return f.position.Remove(bare) })
	f.ok(f.position.Set(bare, position{8, 9}))
	f.ok(f.position.Add(bare))
	f.ok(f.velocity.Remove(bare))
	f.is([]any{bare.Components(), valueOf(f.position.Get(bare))}, "[[Position] {8 9}]")
	f.ok(f.position.Remove(bare))
	f.is(f.heat.Has(bare), "false")
	f.refuses(objects.ErrValue, "test.ini:19: Broken.DX", func() error { return f.velocity.Add(broken) })
}

func TestRegistering(t *testing.T) {
	f := setUp(t, dots)
	_, err := objects.Register(f.World, "Position", objects.Factory[position]{})
	f.is(err, `there is already a component "Position"`)
	_, err = objects.Register(f.World, "Count", objects.Factory[int]{})
	f.is(err, `the component "Count" must be a struct, and int is none`)
	_, err = objects.Register(f.World, "a # b", objects.Factory[position]{})
	f.is(err, `"a # b" cannot name a component; use letters, digits and _ . : -`)
}

func TestQueries(t *testing.T) {
	f := setUp(t, dots)
	all := f.Query(f.position)
	still := f.Query(f.position).Without(f.velocity)
	f.is(all.Len(), "0")
	moving := f.spawn("Moving")
	f.spawn("Still")
	f.spawn("Tagged")
	f.advance()
	f.is([]any{all.Len(), still.Len(), valueOf(f.position.Get(moving))}, "[2 1 {3 -1}]")
	for rows := range still.Rows() {
		f.is([]any{rows.Len(), rows.Item(0)}, "[1 /Still]")
		f.refuses(objects.ErrRefused, "Query.Items", moving.Delete)
		f.refuses(objects.ErrRefused, "Query.Items", func() error { return failed(f.root.Spawn("Still")) })
		break
	}
	for it := range all.Items() {
		f.ok(it.Delete())
	}
	f.is(f.root.Children(), "[/Tagged]")
}

// halves is an engine's own column, which keeps each field apart.
type halves struct{ x, y []float64 }

func (h *halves) Get(i int) position { return position{h.x[i], h.y[i]} }
func (h *halves) Set(i int, p position) {
	h.x[i] = p.X
	h.y[i] = p.Y
}
func (h *halves) Swap(i, j int) {
	h.x[i], h.x[j], h.y[i], h.y[j] = h.x[j], h.x[i], h.y[j], h.y[i]
}

func (h *halves) Resize(capacity int) {
	old := *h
	h.x = make([]float64, capacity)
	h.y = make([]float64, capacity)
	copy(h.x, old.x)
	copy(h.y, old.y)
}

func TestColumns(t *testing.T) {
	f := setUp(t, "[Dot]\nComponentList = Split # Position\nX = 4\n", objects.WithUndo(1))
	split, err := objects.Register(f.World, "Split",
		objects.Factory[position]{Default: position{Y: 5}, Storage: func(capacity int) objects.Storage[position] {
			f.is(capacity >= 1, "true")
			h := &halves{}
			h.Resize(capacity)
			return h
		}})
	f.ok(err)
	first := f.spawn("Dot")
	f.ok(f.root.SpawnMany("Dot", 9, nil))
	f.ok(f.EndStep())
	for rows := range f.Query(split).Rows() {
		own := split.Column(rows)
		dense := f.position.Column(rows)
		own.Set(9, position{1, 2})
		dense.Set(9, position{3, 4})
		f.is([]any{own.Get(0), own.Get(9), own.Slice() == nil, dense.Slice()[9], dense.Capacity() >= 10},
			"[{4 5} {1 2} true {3 4} true]")
	}
	f.ok(first.Delete())
	f.is(valueOf(split.Get(f.at("Dot[9]"))), "{1 2}")
	f.ok(f.Undo())
	f.is([]any{valueOf(split.Get(f.at("Dot[9]"))), valueOf(f.position.Get(f.at("Dot[9]")))}, "[{4 5} {4 -1}]")
}

func TestDecorationsFollowTheirItems(t *testing.T) {
	f := setUp(t, dots)
	early := f.spawn("Still")
	names := objects.Decorate(f.position, objects.Factory[string]{Default: "none"})
	f.is([]any{valueOf(names.Get(early)), valueOf(names.Get(f.spawn("Still"))), names.Has(f.spawn("Tagged"))},
		"[none none false]")
	f.ok(f.root.SpawnMany("Still", 100, nil))
	for i, it := range f.root.FindSection("Still") {
		f.ok(names.Set(it, it.ID()))
		f.spawn("Tagged")
		if i%3 == 0 {
			f.ok(f.velocity.Add(it))
		} else if i%3 == 1 {
			f.ok(it.Delete())
		}
	}
	f.is(f.Query(f.position).Len(), "68")
	for it := range f.Query(f.position).Items() {
		f.is(valueOf(names.Get(it)), it.ID())
	}
}
