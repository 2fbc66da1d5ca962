package bench

import (
	"errors"
	"flag"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/plain"
	"github.com/cfgtool/cfgtool/review"
)

var game = flag.String("game", "", "time calls on the game with this entry `file` too")

// tenfold has each shape at two sizes, ten times apart.
var tenfold = []project{{"game", 3000}, {"game", 30_000}, {"deep", 3000}, {"deep", 30_000}, {"wide", 30}, {"wide", 300}}

// A subject is a section with one of its own keys.
type subject struct {
	resolver.Section
	key string
}

func (s subject) value() resolver.Value { return s.Value(s.key) }

func errorOf[T any](_ T, err error) error { return err }

func drain[T any](all iter.Seq[T]) {
	for range all {
		sink++
	}
}

// configCalls are the calls that a program repeats. A read may fail, as few values are of every type.
var configCalls = []struct {
	name string
	call func(s subject)
}{
	{"Int", func(s subject) { _, _ = s.value().Int() }},
	{"Bool", func(s subject) { _, _ = s.value().Bool() }},
	{"Vector", func(s subject) { _, _ = s.value().Vector() }},
	{"Color", func(s subject) { _, _ = s.value().Color() }},
	{"List", func(s subject) { _, _ = resolver.List(s.value(), resolver.Value.String) }},
	{"Compute", func(s subject) { _, _ = s.value().Compute() }},
	{"Trial", func(s subject) { _, _ = s.value().Trial() }},
	{"Place", func(s subject) { s.value().Place().Position() }},
	{"Explain", func(s subject) { s.Explain(s.key) }},
	{"Eval", func(s subject) { _, _ = s.Cursor().Eval("> + 1 2, * < 3") }},
	{"Decode", func(s subject) { _ = s.Decode(new(unit)) }},
	{"Lineage", func(s subject) { drain(s.Lineage()) }},
	{"OwnKeys", func(s subject) { drain(s.OwnKeys()) }},
	{"All", func(s subject) {
		for range s.All() {
			sink++
		}
	}},
	{"Heirs", func(s subject) { drain(s.Heirs()) }},
	{"Snapshot", func(s subject) { _, _ = s.Cursor().Snapshot().Section(s.Name()).Value(s.key).String() }},
	{"Sections", func(s subject) { drain(s.Cursor().Sections()) }},
	{"Diagnostics", func(s subject) { s.Cursor().Config().Diagnostics() }},
	{"Marshal", func(s subject) { _, _ = s.Cursor().Marshal(resolver.SaveOptions{}) }},
	{"Plain", func(s subject) { _, _ = plain.File(s.Cursor()) }},
	{"Graph", func(s subject) { review.NewGraph(s.Cursor(), review.GraphOptions{}).DOT() }},
	{"Format", func(s subject) {
		for _, f := range s.Cursor().Config().Files() {
			if f.Source != nil {
				_, _ = ast.Format(ast.Parse(f.Source))
			}
		}
	}},
	{"Diff", func(s subject) {
		after := s.Cursor().Snapshot()
		_ = after.Section(s.Name()).Set(s.key, "changed")
		drain(resolver.Diff(s.Cursor(), after))
	}},
}

// configWrites each leave the config the size that it was.
var configWrites = []struct {
	name  string
	write func(s subject) error
}{
	{"Set", func(s subject) error { return s.Set(s.key, "1") }},
	{"AppendUnset", func(s subject) error { return errors.Join(s.Append("Extra", "1"), s.Unset("Extra")) }},
	{"Batch", func(s subject) error {
		return s.Cursor().Batch(func() error { return errors.Join(s.Set(s.key, "1"), s.Set("Extra", "2")) })
	}},
	{"SetParentClear", func(s subject) error {
		scratch := s.Cursor().Section("Scratch")
		return errors.Join(scratch.SetParent(s.Name()), scratch.Clear())
	}},
	{"RenameTwice", func(s subject) error {
		return errors.Join(s.Rename("Scratch"), s.Cursor().Section("Scratch").Rename(s.Name()))
	}},
	{"SetRevert", func(s subject) error { return errors.Join(s.Set(s.key, "1"), s.Revert(s.key)) }},
	{"LoadUnload", func(s subject) error {
		return errors.Join(s.Cursor().LoadBytes("mod.ini", []byte(unitText)), s.Cursor().Unload("mod.ini"))
	}},
	{"LoadBytes", func(s subject) error { return s.Cursor().LoadBytes("level.ini", []byte(unitText)) }},
}

func BenchmarkConfigCalls(b *testing.B) {
	each(b, tenfold, func(b *testing.B, p project) { timeCalls(b, p.entry(b)) })
	if *game != "" {
		b.Run("real", func(b *testing.B) { timeCalls(b, *game) })
	}
}

func timeCalls(b *testing.B, entry string) {
	run := func(name string, call func(b *testing.B, s subject)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			all := subjects(b, entry)
			for i := 0; b.Loop(); i++ {
				call(b, all[i%len(all)])
			}
		})
	}
	for _, c := range configCalls {
		run(c.name, func(_ *testing.B, s subject) { c.call(s) })
	}
	for _, w := range configWrites {
		run(w.name, func(b *testing.B, s subject) {
			if err := w.write(s); err != nil {
				b.Fatal(err)
			}
		})
	}
}

// subjects loads a config, and returns a subject for each of its sections with a key, in random order.
func subjects(b *testing.B, entry string) (all []subject) {
	cfg, err := resolver.Load(entry)
	must(b, err)
	random := rand.New(rand.NewPCG(*seed, 0))
	for s := range cfg.Cursor().Sections() {
		if keys := slices.Collect(s.OwnKeys()); len(keys) > 0 {
			all = append(all, subject{s, keys[random.IntN(len(keys))]})
		}
	}
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}
