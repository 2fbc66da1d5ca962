package objects_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/cfgtool/cfgtool/objects"
)

const rooms = dots + `
[Room@Still]
ChildList = Still # Moving # Shelf # Still
[Shelf@Still]
Collection  = container
ContentList = Still
`

func inRows(q *objects.Query) (items []objects.Item) {
	for rows := range q.Rows() {
		for i := range rows.Len() {
			items = append(items, rows.Item(i))
		}
	}
	return items
}

func TestQueriesForActiveItemsAndSubtrees(t *testing.T) {
	f := setUp(t, rooms, objects.WithUndo(1))
	first := f.spawn("Room")
	second := f.spawn("Room")
	f.ok(f.at("Room/Shelf").SetActive(false))
	f.ok(second.SetActive(false))
	f.ok(f.at("Room[1]/Moving").AttachTo(first))
	f.ok(f.EndStep())
	all := f.Query(f.position)
	for want, q := range map[string]*objects.Query{
		"[/Room /Room/Still /Room/Still[1] /Room/Moving /Room[1]/Moving]":      all.Active(),
		"[/Room[1] /Room[1]/Still /Room[1]/Shelf /Still[1] /Room[1]/Still[1]]": all.Within(second),
		"[/Room/Shelf /Still]":               all.Within(first).Within(f.at("Room/Shelf")),
		"[/Room /Room/Still /Room/Still[1]]": all.Within(first).Active().Without(f.velocity),
		"[]":                                 all.Within(objects.Item{}),
	} {
		f.is(inRows(q), want)
		f.is([]any{slices.Collect(q.Items()), q.Len()}, fmt.Sprintf("[%s %d]", want, len(inRows(q))))
	}

	before := f.state()
	for rows := range all.Active().Rows() {
		f.position.Write(rows)[0].X = 50
	}
	f.ok(f.Undo())
	f.same(f.state(), before)
}

func TestOptionalColumns(t *testing.T) {
	f := setUp(t, dots)
	f.spawn("Still")
	f.spawn("Moving")
	var seen [][]velocity
	for rows := range f.Query(f.position).Rows() {
		for i := range f.velocity.WriteOptional(rows) {
			f.velocity.Write(rows)[i].DY = 1
		}
		seen = append(seen, f.velocity.ReadOptional(rows))
	}
	f.is([]any{seen, f.velocity.Ptr(f.at("Still")) == nil, f.velocity.Ptr(objects.Item{}) == nil},
		"[[[] [{2 1}]] true true]")
}

func TestChangesArePutOffUntilTheLoopEnds(t *testing.T) {
	f := setUp(t, dots)
	f.ok(f.root.SpawnMany("Still", 3, nil))
	var order []string
	for range f.Query(f.position).Items() {
		for rows := range f.Query(f.position).Rows() {
			it := rows.Item(len(order))
			order = append(order, "loop")
			f.Later(func() {
				f.ok(it.Delete())
				f.Later(func() { order = append(order, "last") })
				order = append(order, "deleted")
			})
		}
		if len(order) == 2 {
			break
		}
	}
	f.Later(func() { order = append(order, "at once") })
	f.is([]any{order, f.Len()}, "[[loop loop deleted deleted last last at once] 1]")
}

func TestSeveralGoroutinesRead(t *testing.T) {
	f := setUp(t, rooms, objects.WithUndo(1))
	f.ok(f.root.SpawnMany("Room", 50, nil))
	f.ok(f.at("Room[9]").SetPriority(-1))
	shared := f.Query(f.position).Active()
	var total atomic.Int64
	system := func() {
		for rows := range shared.Rows() {
			for i, p := range f.position.Read(rows) {
				total.Add(int64(p.X + valueOf(f.position.Get(rows.Item(i))).X))
			}
		}
		f.is(f.root.Children()[0], "/Room[9]")
		f.is(len(f.root.Find("*/Shelf/*")), "50")
		f.Later(func() { f.spawn("Tagged") })
	}
	f.Parallel(system, system, system)
	f.is([]int{int(total.Load()), f.Query(f.labels).Len()}, "[1800 3]")
}

func TestHooks(t *testing.T) {
	f := setUp(t, rooms+"[Bad]\nChildList = Moving # Gone\n")
	var log []string
	f.velocity.OnAdd(func(it objects.Item, v *velocity) {
		log = append(log, fmt.Sprint("add ", it, *v))
		v.DY = 7
	})
	f.velocity.OnRemove(func(it objects.Item, v velocity) {
		log = append(log, fmt.Sprint("remove ", it, " in ", it.In(), v, *f.position.Ptr(it)))
		f.is(errors.Is(it.Delete(), objects.ErrRefused), "true")
		f.Later(func() { f.spawn("Tagged") })
	})
	room := f.spawn("Room")
	still := f.spawn("Still")
	f.is(failed(f.root.Spawn("Bad")) != nil, "true")
	f.ok(f.velocity.AddValue(still, velocity{DX: 5}))
	f.ok(f.velocity.Remove(still))
	f.ok(room.Delete())
	f.is(strings.Join(log, "\n"), `add /Room/Moving {2 0}
add /Still[1] {5 0}
remove /Still[1] in / {5 7} {1 -1}
remove /Room/Moving in /Room {2 7} {1 -1}`)
	f.is(f.root.Children(), "[/Still[1] /Tagged /Tagged[1]]")
}

func TestWithinASmallPartOfALargeWorld(t *testing.T) {
	f := setUp(t, goods)
	f.ok(f.root.SpawnMany("Arrow", 500, nil))
	quiver := f.spawn("Quiver")
	f.ok(f.root.SpawnMany("Arrow", 500, nil))
	f.must(f.at("Arrow[7]").MoveTo(quiver))
	f.ok(f.at("Arrow[900]").AttachTo(quiver))
	f.ok(f.at("Arrow[900]").SetActive(false))
	within := f.Query(f.position).Within(quiver)
	f.is(slices.Collect(within.Items()), "[/Arrow[7] /Arrow[500] /MagicArrow /Arrow[900]]")
	f.is(within.Active().Len(), "3")
	f.ok(quiver.Delete())
	f.is(within.Len(), "0")
}
