package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/cfgtool/cfgtool/internal/git/gittest"
	"github.com/cfgtool/cfgtool/lint"
	lintproject "github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/review"
)

// BenchmarkIgnorePatterns lints 20,000 assets with 400 ignore patterns and with none, in turn, and reports the ratio.
func BenchmarkIgnorePatterns(b *testing.B) {
	const fivePatterns = "*.ext%[1]d\nbuild%[1]d/\n**/cache%[1]d/*.tmp\n[Tt]emp%[1]d*\n/art/set%[1]d/*_old.png\n"
	var patterns strings.Builder
	for i := range 80 {
		fmt.Fprintf(&patterns, fivePatterns, i)
	}
	files := map[string]string{"game.ini": "[Display]\nTitle = A\n[Hero]\nGraphic = @\nTexture = tile1.png\n"}
	for i := range 20_000 {
		files[fmt.Sprintf("art/set%d/tile%d.png", i/100, i)] = ""
	}
	folder := gittest.NewFolder(b, files)
	timeWith := func(b *testing.B, ignoreFile string) time.Duration {
		folder.Write(map[string]string{".gitignore": ignoreFile})
		start := time.Now()
		_, err := lint.Run(lint.Options{Paths: []string{folder.Path}})
		must(b, err)
		return time.Since(start)
	}
	compare := func(b *testing.B) {
		var none, many time.Duration
		for b.Loop() {
			none += timeWith(b, "")
			many += timeWith(b, patterns.String())
		}
		b.ReportMetric(many.Seconds()*1000/float64(b.N), "ms-with-patterns")
		b.ReportMetric(float64(many)/float64(none), "x-none")
	}
	b.Run("no-repository", compare)
	folder.Git("init", "-q")
	b.Run("untracked", compare)
	folder.Commit(nil)
	b.Run("tracked", compare)
}

// gameFiles returns a game with sections in included files, and levels that its code loads by a format.
func gameFiles(sections, parts, levels int) map[string]string {
	const (
		unit  = "[Unit%d_%d]\nGraphic = @\nTexture = pixel\nPosition = (%d, 0)\nHealth = 3\n\n"
		level = "[Level]\nChildList = Boss%[1]d\n[Boss%[1]d@Unit0_0]\nHealth = 9\n"
	)
	files := map[string]string{"game.ini": "[Display]\nTitle = A\n", "main.c": `sprintf(name, "level%d.ini", n);`}
	for part := range parts {
		var text strings.Builder
		for i := range sections / parts {
			fmt.Fprintf(&text, unit, part, i, i)
		}
		files[fmt.Sprintf("part%d.ini", part)] = text.String()
		files["game.ini"] += fmt.Sprintf("@part%d.ini@\n", part)
	}
	for i := range levels {
		files[fmt.Sprintf("level%d.ini", i)] = fmt.Sprintf(level, i)
	}
	return files
}

func openGame(b *testing.B, files map[string]string) *lintproject.Project {
	projects, err := lintproject.Open(b.Context(), lintproject.Options{Dir: gittest.NewFolder(b, files).Path}, ".")
	must(b, err)
	return projects[0]
}

// BenchmarkProjectEdit adds a header to a file, which is the kind of edit that has the games worked out again.
func BenchmarkProjectEdit(b *testing.B) {
	for name, c := range map[string]struct {
		files  map[string]string
		edited string
	}{
		"10000-sections": {gameFiles(10_000, 50, 0), "part7.ini"},
		"100-levels":     {gameFiles(1000, 5, 100), "level7.ini"},
	} {
		b.Run(name, func(b *testing.B) {
			p := openGame(b, c.files)
			edit := map[string][]byte{c.edited: []byte(c.files[c.edited] + "[New]\n")}
			for b.Loop() {
				_, err := p.Edit(b.Context(), edit)
				must(b, err)
			}
		})
	}
}

// BenchmarkProjectLevels opens a game and loads each of its levels.
func BenchmarkProjectLevels(b *testing.B) {
	for _, levels := range []int{25, 250, 2500} {
		b.Run(fmt.Sprint(levels), func(b *testing.B) {
			options := lintproject.Options{Dir: gittest.NewFolder(b, gameFiles(10*levels, 5, levels)).Path}
			b.ReportAllocs()
			for b.Loop() {
				projects, err := lintproject.Open(b.Context(), options, ".")
				must(b, err)
				game := projects[0].Games[0]
				base, err := projects[0].Load(b.Context(), game, game.Entries[0], nil)
				must(b, err)
				for _, level := range game.Alternatives {
					_, err := base.With(b.Context(), level)
					must(b, err)
				}
			}
		})
	}
}

// BenchmarkDiffLevels compares a game with itself after an edit to one section and to every level.
func BenchmarkDiffLevels(b *testing.B) {
	for _, levels := range []int{25, 250, 2500} {
		b.Run(fmt.Sprint(levels), func(b *testing.B) {
			files := gameFiles(10*levels, 5, levels)
			before := openGame(b, files)
			for name, text := range files {
				files[name] = strings.Replace(text, "Health = 9", "Health = 8", 1)
			}
			files["part0.ini"] = strings.Replace(files["part0.ini"], "(0, 0)", "(5, 0)", 1)
			after := openGame(b, files)
			oldVersion := review.Version{Project: before, Folder: before.Root}
			newVersion := review.Version{Project: after, Folder: after.Root}
			for b.Loop() {
				result, err := review.CompareProjects(b.Context(), oldVersion, newVersion)
				must(b, err)
				if len(result.Causes) != levels+1 {
					b.Fatalf("got %d causes", len(result.Causes))
				}
			}
		})
	}
}
