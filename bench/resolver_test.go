package bench

import (
	"path/filepath"
	"testing"

	"gopkg.in/ini.v1"

	"github.com/cfgtool/cfgtool/resolver"
)

var (
	games  = []project{{"game", 1000}, {"game", 10_000}, {"game", 100_000}}
	shapes = append(games[:3:3], project{"deep", 1000}, project{"deep", 10_000}, project{"wide", 100})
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

// eachQuery times one query at a time, with the cache on and off.
func eachQuery(b *testing.B, projects []project, run func(c *resolver.Cursor, q *query, i int)) {
	each(b, projects, func(b *testing.B, p project) {
		for _, cache := range []struct {
			name string
			size int
		}{{"cache", resolver.DefaultCacheSize}, {"no-cache", 0}} {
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
