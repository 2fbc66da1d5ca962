package objects_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/objects"
)

// levels returns sections from L0 on, each with the keys that format makes of the next one's name.
func levels(count int, format string) string {
	var config strings.Builder
	for i := range count {
		fmt.Fprintf(&config, "[L%d]\n"+format+"\n", i, fmt.Sprint("L", i+1))
	}
	return fmt.Sprintf("%s[L%d]\n", &config, count)
}

func TestLimits(t *testing.T) {
	f := setUp(t, levels(60, "ChildList = %[2]s # %[2]s"))
	f.refuses(objects.ErrLimit, "one spawn may make 1000000 items (in L0 -> L1 ->",
		func() error { return failed(f.root.Spawn("L0")) })
	spawnTooMany := func() error { return f.root.SpawnMany("L60", objects.MaxItems+1, nil) }
	f.refuses(objects.ErrLimit, "1000000 items", spawnTooMany)
	f.refuses(objects.ErrValue, "-1", func() error { return f.root.SpawnMany("L60", -1, nil) })

	f = setUp(t, levels(objects.MaxDepth, "Collection = container\nContentList = %[2]s"))
	f.refuses(objects.ErrLimit, "1000 levels deep (in L0 -> L1 -> L2 -> L3 -> L4 -> L5 -> L6 -> L7 -> ... -> L993",
		func() error { return failed(f.root.Spawn("L0")) })
	f.spawn("L1")
	f.is(f.Len(), "1000")

	f = setUp(t, goods+levels(objects.MaxParts+1, "Collection = liquid ; before %[2]s"))
	jug := f.spawn("Jug")
	for i := range objects.MaxParts {
		f.must(jug.SpawnInside(fmt.Sprint("L", i)))
	}
	f.refuses(objects.ErrLimit, "256 kinds", func() error { return failed(jug.SpawnInside("Oil")) })
}

func TestSpawningALeafAllocatesNothing(t *testing.T) {
	f := setUp(t, dots)
	f.spawn("Fast")
	f.ok(f.root.Reserve("Fast", 2000))
	f.is(testing.AllocsPerRun(1, func() {
		for range 1000 {
			f.root.Spawn("Fast")
		}
	}), "0")
	f.is(f.Len(), "2001")
}

func allocated(run func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

func TestMemoryGrowsLinearly(t *testing.T) {
	use := func(items int) float64 {
		f := setUp(t, goods, objects.WithUndo(3))
		return allocated(func() {
			box := f.spawn("Box")
			f.ok(f.root.SpawnMany("MagicArrow", items, func(it objects.Item) { f.must(it.MoveTo(box)) }))
			f.ok(f.EndStep())
			for _, it := range box.Contents()[:items/2] {
				f.ok(it.Delete())
			}
			f.ok(box.Delete())
			f.ok(f.Undo())
			f.is(box.Count(), fmt.Sprint(items))
		})
	}
	if small, large := use(2000), use(20_000); large > 15*small {
		t.Errorf("ten times the items took %.1f times the memory", large/small)
	}
}

func TestEndlessSpawningAndDeletingNeedsNoMoreMemory(t *testing.T) {
	f := setUp(t, dots)
	var ring [100]objects.Item
	churn := func() {
		for i := range 20_000 {
			if old := ring[i%len(ring)]; old.Alive() {
				old.Delete()
			}
			ring[i%len(ring)], _ = f.root.Spawn("Fast")
		}
	}
	churn()
	if bytes := allocated(churn); bytes > 10_000 || f.Len() != len(ring) {
		t.Errorf("%d items took %v bytes more", f.Len(), bytes)
	}
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestAnEndlessStepNeedsNoMoreMemory(t *testing.T) {
	f := setUp(t, dots, objects.WithUndo(0))
	_, err := f.Observe(func(objects.Step) {})
	f.ok(err)
	var ring [1000]objects.Item
	f.ok(f.root.SpawnMany("Fast", 5, nil))
	f.ok(f.EndStep())
	before := f.state()
	start := liveBytes()
	for i := range 200_000 {
		at := i * 7919 % len(ring)
		ring[at].Delete()
		ring[at], _ = f.root.Spawn("Fast")
		f.position.Ptr(ring[at]).X++
	}
	if grown := liveBytes() - start; grown > 2<<20 {
		t.Errorf("the step keeps %d bytes", grown)
	}
	f.ok(f.Rollback())
	f.same(f.state(), before)
}

func TestEverydayCallsAllocateNothing(t *testing.T) {
	f := setUp(t, dots+"[Drawn@Moving]\nX = 0 ~ 9\nDX = 1 ~ 2\n")
	it := f.spawn("Drawn")
	tagged := f.spawn("Tagged")
	for name, call := range map[string]func(){
		"Ptr":      func() { f.labels.Ptr(tagged).Tags[0] = "x" },
		"Get, Set": func() { f.position.Set(it, valueOf(f.position.Get(it))) },
		"Remove, Add": func() {
			f.velocity.Remove(it)
			f.velocity.Add(it)
		},
		"Remove, AddValue, Remove, Add": func() {
			f.velocity.Remove(it)
			f.velocity.AddValue(it, velocity{1, 2})
			f.velocity.Remove(it)
			f.velocity.Add(it)
		},
		"Spawn, Delete": func() {
			made, _ := f.root.Spawn("Drawn")
			made.Delete()
		},
	} {
		if allocations := testing.AllocsPerRun(100, call); allocations > 0 {
			t.Errorf("%s: %v allocations", name, allocations)
		}
	}
}

func TestADeepTreeComesBack(t *testing.T) {
	const depth = 30_000 // a restore that went up to the root for each item would take half a minute
	f := setUp(t, dots, objects.WithUndo(1))
	deepest := f.root
	for range depth {
		deepest = f.must(deepest.Spawn("Still"))
	}
	path := deepest.Path()
	f.ok(f.restore(f.save()))
	f.ok(f.at("Still").Delete())
	f.ok(f.Undo())
	f.is([]any{f.Len(), f.at(path).Path() == path}, fmt.Sprint([]any{depth, true}))
	f.ok(f.at(strings.Repeat("/Still", 100)).SetActive(false))
	f.is(f.Query(f.position).Active().Within(f.at("Still/Still")).Len(), "98")
}
