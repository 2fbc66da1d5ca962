package bench

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cfgtool/cfgtool/internal/workload"
	"github.com/cfgtool/cfgtool/resolver"
)

// A reader reads some keys of the current section, as one type.
type reader func(c *resolver.Cursor, keys []string)

func readTexts(c *resolver.Cursor, keys []string) {
	for _, key := range keys {
		text, _ := c.String(key)
		sinkSize = len(text)
	}
}

func readFloats(c *resolver.Cursor, keys []string) {
	for _, key := range keys {
		sink, _ = c.Float(key)
	}
}

func readInts(c *resolver.Cursor, keys []string) {
	for _, key := range keys {
		n, _ := c.Int(key)
		sinkSize = int(n)
	}
}

func readBools(c *resolver.Cursor, keys []string) {
	for _, key := range keys {
		sinkBool, _ = c.Bool(key)
	}
}

func readVectors(c *resolver.Cursor, keys []string) {
	for _, key := range keys {
		v, _ := c.Vector(key)
		sink = v.X
	}
}

func readColors(c *resolver.Cursor, keys []string) {
	for _, key := range keys {
		color, _ := c.Color(key)
		sink = color.R
	}
}

func readLists[T any](read func(resolver.Value) (T, error)) reader {
	var items []T
	return func(c *resolver.Cursor, keys []string) {
		for _, key := range keys {
			items, _ = resolver.AppendList(items[:0], c.Current().Value(key), read)
		}
	}
}

var (
	sinkSize int
	sinkBool bool
)

var kinds = []struct {
	name string
	read reader
}{
	{"text", readTexts}, {"float", readFloats}, {"int", readInts}, {"hex", readInts}, {"bool", readBools},
	{"vector", readVectors}, {"color", readColors}, {"color-name", readColors},
	{"range", readFloats}, {"int-range", readInts}, {"stepped-range", readFloats}, {"vector-range", readVectors},
	{"float-item", readFloats}, {"text-item", readTexts},
	{"float-list", readLists(resolver.Value.Float)}, {"text-list", readLists(resolver.Value.String)},
	{"command", readFloats},
}

// visitsPerRound is a power of two, and too many for a processor to learn their order.
const visitsPerRound = 4096

// visitLeaves times visit on random leaves of a config of one kind. With -workloads, it keeps the config for a peer.
func visitLeaves(b *testing.B, kind string, visit func(c *resolver.Cursor, leaf string, i int)) {
	for _, size := range []int{1, 100, 1000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			text, leaves := workload.OfKind(kind, size, *seed)
			if *workloads != "" {
				name := filepath.Join(*workloads, fmt.Sprint(kind, "-", size, ".ini"))
				must(b, os.WriteFile(name, []byte(text), 0o644))
			}
			cfg, err := resolver.LoadBytes("main.ini", []byte(text))
			must(b, err)
			random := rand.New(rand.NewPCG(*seed, 0))
			visits := make([]string, visitsPerRound)
			for i := range visits {
				visits[i] = leaves[random.IntN(size)]
			}
			c := cfg.Cursor()
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				visit(c, visits[i%visitsPerRound], i)
			}
		})
	}
}

// BenchmarkKinds pushes a section, reads 8 keys of one kind through two parents, and pops.
func BenchmarkKinds(b *testing.B) {
	for _, kind := range kinds {
		b.Run(kind.name, func(b *testing.B) {
			visitLeaves(b, kind.name, func(c *resolver.Cursor, leaf string, _ int) {
				c.Push(leaf)
				kind.read(c, workload.KindKeys[:])
				c.Pop()
			})
		})
	}
}

// BenchmarkSetThenCompute gives the input of the % values another value, and then reads one of them, or 8.
func BenchmarkSetThenCompute(b *testing.B) {
	powers := []string{"3", "4", "5", "6", "7"}
	for _, reads := range []int{1, 8} {
		b.Run(fmt.Sprint("reads-", reads), func(b *testing.B) {
			visitLeaves(b, "command", func(c *resolver.Cursor, leaf string, i int) {
				c.Push("Tuning")
				if err := c.Set("Power", powers[i%len(powers)]); err != nil {
					b.Error(err)
				}
				c.Pop()
				c.Push(leaf)
				readFloats(c, workload.KindKeys[:reads])
				c.Pop()
			})
		})
	}
}

const sharedGames = "../../shared/games"

// A gameRead is up to 8 keys of a section that read as one type.
type gameRead struct {
	cursor  *resolver.Cursor
	section string
	read    reader
	keys    []string
}

// typeOf returns the position in gameReaders of the first type that takes all of a value.
func typeOf(v resolver.Value) int {
	first := v.Item(0)
	return slices.Index([]error{errorOf(first.Vector()), errorOf(first.Float()), errorOf(first.Bool()), nil}, nil)
}

var gameReaders = [...]reader{readVectors, readFloats, readBools, readTexts}

type valueFilter func(resolver.Value) bool

// loadGames returns the reads of each value of the shared games that wanted picks, and a cursor for each game.
func loadGames(b *testing.B, cacheSize int, wanted valueFilter) (all []gameRead, cursors []*resolver.Cursor) {
	data, err := os.ReadFile(filepath.Join(sharedGames, "index.json"))
	if err != nil {
		b.Skip("the shared games are not here")
	}
	var index []struct {
		Entry string
		Load  []string
	}
	must(b, json.Unmarshal(data, &index))
	for _, game := range index {
		cfg, err := resolver.Load(filepath.Join(sharedGames, game.Entry), resolver.WithCacheSize(cacheSize))
		must(b, err)
		c := cfg.Cursor()
		for _, name := range game.Load {
			must(b, c.Load(name))
		}
		cursors = append(cursors, c)
		for s := range c.Snapshot().Sections() {
			var byType [len(gameReaders)][]string
			for key, v := range s.All() {
				if v.Exists() && wanted(v) {
					t := typeOf(v)
					byType[t] = append(byType[t], key)
				}
			}
			for t, keys := range byType {
				for chunk := range slices.Chunk(keys, 8) {
					all = append(all, gameRead{c, s.Name(), gameReaders[t], chunk})
				}
			}
		}
	}
	return all, cursors
}

// BenchmarkSharedGames reads every value of the shared games once, and then only their % values.
func BenchmarkSharedGames(b *testing.B) {
	for _, values := range []struct {
		name   string
		wanted valueFilter
	}{{"all", resolver.Value.Exists}, {"commands", resolver.Value.IsCommand}} {
		for _, cache := range cacheSizes {
			b.Run(values.name+"/"+cache.name, func(b *testing.B) { timeGames(b, cache.size, values.wanted) })
		}
	}
}

func timeGames(b *testing.B, cacheSize int, wanted valueFilter) {
	all, cursors := loadGames(b, cacheSize, wanted)
	b.ReportAllocs()
	for b.Loop() {
		for _, r := range all {
			r.cursor.Push(r.section)
			r.read(r.cursor, r.keys)
			r.cursor.Pop()
		}
	}
	var values, hits, misses uint64
	for _, r := range all {
		values += uint64(len(r.keys))
	}
	for _, c := range cursors {
		hits += c.CacheStats().ResultHits
		misses += c.CacheStats().ResultMisses
	}
	b.ReportMetric(float64(values), "values")
	b.ReportMetric(100*float64(hits)/float64(hits+misses), "%hits")
}
