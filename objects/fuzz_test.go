package objects_test

import (
	"net/netip"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/cfgtool/cfgtool/objects"
	"github.com/cfgtool/cfgtool/resolver"
)

// everyKind has a field for each kind of value that a save can hold.
type everyKind struct {
	Flag    bool
	Small   int8
	Wait    time.Duration
	Address netip.Addr
	Resist  map[string]float32
	grid    [2][]uint16
	next    *everyKind
	byKey   map[any][]objects.Item
	extra   any
	signal  complex128
}

func newFuzzPlayer(t testing.TB, seed uint64) (player, *objects.Component[everyKind]) {
	p := newPlayer(t, seed, objects.WithUndo(1))
	return p, register(p.fixture, "EveryKind", objects.Factory[everyKind]{})
}

// withoutEnd removes the checksum, which would stop nearly every mutated input before it reached the decoder.
func withoutEnd(save string) string { return save[:strings.LastIndex(save, "end ")] }

func fuzzSeeds(t testing.TB) []string {
	released, err := os.ReadFile("testdata/version1.save")
	if err != nil {
		t.Fatal(err)
	}
	seeds := []string{withoutEnd(string(released))}
	for _, section := range []string{"Anvil", "Coins", "Cauldron", "Sheaf", "Sieve", "Purse"} {
		p, _ := newFuzzPlayer(t, 0)
		p.spawn(section)
		seeds = append(seeds, withoutEnd(p.save()))
	}
	for seed := range uint64(4) {
		p, _ := newFuzzPlayer(t, seed)
		for range 25 {
			p.anything()
		}
		seeds = append(seeds, withoutEnd(p.save()))
	}
	p, kinds := newFuzzPlayer(t, 0)
	ring := &everyKind{extra: resolver.Vector{X: 1}}
	ring.next = ring
	p.ok(kinds.AddValue(p.spawn("Anvil"), everyKind{
		Flag:    true,
		Small:   -7,
		Wait:    time.Second,
		Address: netip.MustParseAddr("192.0.2.1"),
		Resist:  map[string]float32{"fire": 0.5, "\xff": 1},
		grid:    [2][]uint16{{1, 2}, {}},
		next:    ring,
		byKey:   map[any][]objects.Item{"a": {p.root}, 2: nil},
		extra:   p.root,
		signal:  1i,
	}))
	return append(seeds, withoutEnd(p.save()))
}

func TestTheFuzzSeedsRestore(t *testing.T) {
	for _, seed := range fuzzSeeds(t) {
		p, _ := newFuzzPlayer(t, 1)
		p.ok(p.restore(seed + "end unchecked\n"))
	}
}

// FuzzRestore checks that a save is either refused whole, or gives a world that can be saved, played and rolled back.
func FuzzRestore(f *testing.F) {
	for _, seed := range fuzzSeeds(f) {
		f.Add(seed, uint64(1))
	}
	f.Fuzz(func(t *testing.T, text string, moves uint64) {
		p, _ := newFuzzPlayer(t, moves)
		if !resolver.Usable(p.restore(text + "end unchecked\n")) {
			p.is(p.Len(), "0")
			return
		}
		restored := p.state()
		second := setUp(t, goods, objects.WithUnknownNames())
		register(second, "EveryKind", objects.Factory[everyKind]{})
		p.ok(second.restore(p.save()))
		p.same(second.state(), restored)
		for range 10 {
			p.anything()
		}
		p.ok(p.Rollback())
		p.same(p.state(), restored)
		_ = p.Refresh() // It may refuse a save that names sections which the config lacks, but must not panic.
	})
}
