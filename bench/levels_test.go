package bench

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/internal/lsp/lsptest"
	"github.com/cfgtool/cfgtool/internal/workload"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/resolver"
)

// writeLevels writes a game, and levels that its code loads by a format. Each level opens [Level],
// retunes a number, places ten objects of its own that inherit from the game's, and names five of the game's.
func writeLevels(b *testing.B, sections, levels int) (dir string) {
	dir = b.TempDir()
	must(b, workload.Write(dir, "game", sections, *seed))
	cfg, err := resolver.Load(filepath.Join(dir, "main.ini"))
	must(b, err)
	var objects []string
	for s := range cfg.Cursor().Sections() {
		if strings.HasPrefix(s.Name(), "Object") {
			objects = append(objects, s.Name())
		}
	}
	random := rand.New(rand.NewPCG(*seed, 1))
	anObject := func() string { return objects[random.IntN(len(objects))] }
	must(b, os.Mkdir(filepath.Join(dir, "levels"), 0o755))
	for level := range levels {
		var children []string
		var own strings.Builder
		for i := range 10 {
			children = append(children, fmt.Sprint("Placed", i))
			fmt.Fprintf(&own, "\n[Placed%d@%s]\nPosition = (%d, %d)\n", i, anObject(), random.IntN(900),
				random.IntN(600))
		}
		for range 5 {
			children = append(children, anObject())
		}
		text := fmt.Sprintf("[Tuning]\nPar = %d\n\n[Level]\nChildList = %s\n%s", level, strings.Join(children, " # "),
			&own)
		must(b, os.WriteFile(filepath.Join(dir, "levels", fmt.Sprintf("level%d.ini", level)), []byte(text), 0o644))
	}
	code := `orxString_NPrint(name, 64, "levels/level%d.ini", n); orxObject_CreateFromConfig("Level"); ` +
		`load("Object%d");`
	must(b, os.WriteFile(filepath.Join(dir, "main.c"), []byte(code), 0o644))
	return dir
}

// BenchmarkLevels lints 25 levels on 250 sections and 250 on 2,500 in turn, and reports the ratios.
func BenchmarkLevels(b *testing.B) {
	dirs := [...]string{writeLevels(b, 250, 25), writeLevels(b, 2500, 250)}
	var took [2]time.Duration
	var allocated [2]uint64
	for b.Loop() {
		for i, dir := range dirs {
			var before, after runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&before)
			start := time.Now()
			_, err := lint.Run(lint.Options{Paths: []string{dir}})
			took[i] += time.Since(start)
			must(b, err)
			runtime.ReadMemStats(&after)
			allocated[i] += after.TotalAlloc - before.TotalAlloc
		}
	}
	b.ReportMetric(took[1].Seconds()*1000/float64(b.N), "ms-large")
	b.ReportMetric(float64(allocated[1])/1e6/float64(b.N), "MB-large")
	b.ReportMetric(float64(took[1])/float64(took[0]), "x-time")
	b.ReportMetric(float64(allocated[1])/float64(allocated[0]), "x-memory")
}

// BenchmarkTyping times a keystroke until its findings arrive, at places that little and that much depends on.
func BenchmarkTyping(b *testing.B) {
	type spot struct{ name, file, after string }
	inGame := []spot{
		{"a-leaf", "part1.ini", "\nGroup           = "},
		{"a-header", "part1.ini", "\n[Object"},
		{"the-root-template", "part0.ini", "\nDayTint         = ("},
		{"a-tuned-number", "part0.ini", "\nAlpha           = "},
	}
	for _, size := range [][2]int{{10_000, 0}, {1000, 100}} {
		spots := inGame
		if size[1] > 0 {
			spots = append(spots, spot{"a-level", "levels/level7.ini", "\nPosition = ("})
		}
		dir := writeLevels(b, size[0], size[1])
		for _, at := range spots {
			b.Run(fmt.Sprintf("sections-%d-levels-%d/%s", size[0], size[1], at.name), func(b *testing.B) {
				b.ReportAllocs()
				data, err := os.ReadFile(filepath.Join(dir, at.file))
				must(b, err)
				before, _, found := strings.Cut(string(data), at.after)
				if !found {
					b.Fatalf("%s has no %q", at.file, at.after)
				}
				start := protocol.Position{Line: uint32(strings.Count(before, "\n") + 1),
					Character: uint32(len(at.after) - 1)}
				e := lsptest.Start(b, dir)
				e.Open(at.file, string(data))
				e.Type(at.file, protocol.Range{Start: start, End: start}, "1")
				e.Findings(at.file)
				digit := protocol.Range{Start: start,
					End: protocol.Position{Line: start.Line, Character: start.Character + 1}}
				for i := 0; b.Loop(); i++ {
					e.Type(at.file, digit, fmt.Sprint(2+i%8))
					e.Findings(at.file)
				}
			})
		}
	}
}
