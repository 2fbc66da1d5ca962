package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gopkg.in/ini.v1"

	"github.com/cfgtool/cfgtool/internal/workload"
	"github.com/cfgtool/cfgtool/resolver"
)

var (
	games  = []project{{"game", 1000}, {"game", 10_000}, {"game", 100_000}}
	shapes = slices.Concat(games, []project{{"deep", 1000}, {"deep", 10_000}, {"wide", 100}})
)

func BenchmarkLoad(b *testing.B) {
	each(b, shapes, func(b *testing.B, p project) {
		entry := p.entry(b)
		for b.Loop() {
			_, err := resolver.Load(entry)
			must(b, err)
		}
	})
}

// ini.v1 follows no includes and no parents, so it is handed the files, and has less to do.
func BenchmarkLoadINIv1(b *testing.B) {
	each(b, shapes, func(b *testing.B, p project) {
		parts, err := filepath.Glob(filepath.Join(filepath.Dir(p.entry(b)), "part*.ini"))
		must(b, err)
		var sources []any // the type that ini.Load takes
		for _, part := range parts {
			sources = append(sources, part)
		}
		for b.Loop() {
			_, err := ini.Load(sources[0], sources[1:]...)
			must(b, err)
		}
	})
}

var cacheSizes = []struct {
	name string
	size int
}{{"cache", resolver.DefaultCacheSize}, {"no-cache", 0}}

// eachQuery times one query at a time, with the cache on and off.
func eachQuery(b *testing.B, projects []project, run func(c *resolver.Cursor, q *query, i int)) {
	each(b, projects, func(b *testing.B, p project) {
		for _, cache := range cacheSizes {
			cfg, queries := p.load(b, resolver.WithCacheSize(cache.size))
			b.Run(cache.name, func(b *testing.B) {
				b.ReportAllocs()
				c := cfg.Cursor()
				for i := 0; b.Loop(); i++ {
					if i == len(queries) {
						i = 0
					}
					run(c, &queries[i], i)
				}
			})
		}
	})
}

var sink float64

func readText(c *resolver.Cursor, q *query, _ int) {
	c.Push(q[0])
	size := 0
	for _, key := range q[1:] {
		text, _ := c.String(key)
		size += len(text)
	}
	c.Pop()
	sink = float64(size)
}

func BenchmarkReadText(b *testing.B) { eachQuery(b, shapes, readText) }

func BenchmarkReadFloat(b *testing.B) {
	eachQuery(b, shapes, func(c *resolver.Cursor, q *query, _ int) {
		c.Push(q[0])
		for _, key := range q[1:] {
			f, _ := c.Float(key)
			sink += f
		}
		c.Pop()
	})
}

func BenchmarkSetThenRead(b *testing.B) {
	eachQuery(b, games, func(c *resolver.Cursor, q *query, i int) {
		c.Push("Thing")
		if err := c.Set("Color", [...]string{"@.DayTint", "@.NightTint"}[i%2]); err != nil {
			b.Error(err)
		}
		c.Pop()
		readText(c, q, i)
	})
}

// A prepared query is a handle and 8 keys, all made before the clock starts.
type prepared struct {
	section resolver.Section
	keys    [8]resolver.Key
}

func prepare(c *resolver.Cursor, queries []query) []prepared {
	all := make([]prepared, len(queries))
	for i, q := range queries {
		all[i].section = c.Section(q[0])
		for k, name := range q[1:] {
			all[i].keys[k] = c.Config().Key(name)
		}
	}
	return all
}

func BenchmarkReadPrepared(b *testing.B) {
	each(b, shapes, func(b *testing.B, p project) {
		cfg, queries := p.load(b)
		all := prepare(cfg.Cursor(), queries)
		size := 0
		for i := 0; b.Loop(); i++ {
			if i == len(all) {
				i = 0
			}
			size += all[i].read()
		}
		sink = float64(size)
	})
}

func (p *prepared) read() (size int) {
	for _, key := range p.keys {
		text, _ := p.section.At(key).String()
		size += len(text)
	}
	return size
}

// With -cpu 1,2 this compares one reader with two.
func BenchmarkReaders(b *testing.B) {
	cfg, queries := games[0].load(b)
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		c := cfg.Cursor()
		for i := 0; pb.Next(); i++ {
			if i == len(queries) {
				i = 0
			}
			c.Push(queries[i][0])
			for _, key := range queries[i][1:] {
				_, _ = c.String(key)
			}
			c.Pop()
		}
	})
}

type unit struct {
	Name, Faction        string
	Health, Armor, Price int
	Speed, Range, Alpha  float64
	Flying, Boss         bool
}

const unitText = `[Wolf]
Name = Grey wolf
Faction = wild
Health = 120
Armor = 3
Price = 450
Speed = 4.5
Range = 1.25
Alpha = 0.8
Flying = false
Boss = true
`

func BenchmarkDecode(b *testing.B) {
	cfg, err := resolver.LoadBytes("unit.ini", []byte(unitText))
	must(b, err)
	file, err := ini.Load([]byte(unitText))
	must(b, err)
	c := cfg.Cursor()
	u := new(unit)
	b.Run("cfgtool", func(b *testing.B) {
		for b.Loop() {
			err = c.Section("Wolf").Decode(u)
		}
		must(b, err)
	})
	b.Run("ini.v1", func(b *testing.B) {
		for b.Loop() {
			err = file.Section("Wolf").MapTo(u)
		}
		must(b, err)
	})
}

func BenchmarkReload(b *testing.B) {
	each(b, games[1:], func(b *testing.B, p project) {
		dir := b.TempDir()
		must(b, os.CopyFS(dir, os.DirFS(filepath.Dir(p.entry(b)))))
		cfg, err := resolver.Load(filepath.Join(dir, "main.ini"))
		must(b, err)
		part := filepath.Join(dir, "part7.ini")
		text, err := os.ReadFile(part)
		must(b, err)
		for i := 0; b.Loop(); i++ {
			b.StopTimer()
			must(b, os.WriteFile(part, fmt.Appendf(text, "\nEdit = %d\n", i), 0o644))
			b.StartTimer()
			must(b, cfg.Reload().Err)
		}
	})
}

// BenchmarkReloadAfterSaves reloads a config that has loaded so many saves in turn, each of about 250 kB.
func BenchmarkReloadAfterSaves(b *testing.B) {
	for _, saves := range []int{1, 100} {
		b.Run(fmt.Sprint(saves), func(b *testing.B) {
			cfg, _ := games[0].load(b)
			for i := range saves {
				text, _ := workload.OfKind("vector", 1000, uint64(i))
				must(b, cfg.Cursor().LoadBytes("save.ini", []byte(text)))
			}
			for b.Loop() {
				must(b, cfg.Reload().Err)
			}
		})
	}
}
