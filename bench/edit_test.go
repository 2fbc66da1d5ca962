package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/workload"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/model"
	projects "github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/refactor"
)

const plantedFixes = 1000

// gameWith writes a game of 9,000 sections, followed by the section Planted and a text.
func gameWith(b *testing.B, text string) string {
	dir := b.TempDir()
	must(b, workload.Write(dir, "game", 10_000-plantedFixes, 1))
	entry, err := os.OpenFile(filepath.Join(dir, "main.ini"), os.O_APPEND|os.O_WRONLY, 0)
	must(b, err)
	_, err = entry.WriteString("[Planted]\nGraphic = @\nTexture = pixel\n" + text)
	must(b, err)
	must(b, entry.Close())
	return dir
}

// gameToFix writes a game of 10,000 sections, a tenth of them with a mistake in a key, a number or a parent.
func gameToFix(b *testing.B) string {
	mistakes := []string{"Planted]\nLifetime = 1", "Planted]\nAlpha = 0,5", "planted]\nAlpha = 1"}
	var text strings.Builder
	for i := range plantedFixes {
		fmt.Fprintf(&text, "\n[Planted%d@%s\n", i, mistakes[i%len(mistakes)])
	}
	return gameWith(b, text.String())
}

// gameWithRefusedFixes has a misspelt key in a tenth of its sections. A reference depends on every other one.
func gameWithRefusedFixes(b *testing.B) string {
	var text strings.Builder
	for i := range plantedFixes {
		fmt.Fprintf(&text, "\n[Planted%d@Planted]\nLifetime = 1\n", i)
		if i%2 == 0 {
			fmt.Fprintf(&text, "\n[Reader%d]\nLifetime = @Planted%[1]d\n", i)
		}
	}
	return gameWith(b, text.String())
}

// benchmarkFix times a lint and a fix of one game, in which some of the fixes are to be refused.
func benchmarkFix(b *testing.B, dir string, refused int) {
	options := lint.Options{Paths: []string{dir}}
	b.Run("lint", func(b *testing.B) {
		for b.Loop() {
			_, err := lint.Run(options)
			must(b, err)
		}
	})
	b.Run("fix", func(b *testing.B) {
		for b.Loop() {
			fixed, err := refactor.Fix(b.Context(), options)
			must(b, err)
			if len(fixed.Files) != 1 || len(fixed.Notes) != refused {
				b.Fatalf("%d files are fixed, with %d notes", len(fixed.Files), len(fixed.Notes))
			}
		}
	})
}

// BenchmarkRefusedFixes is the fix of [BenchmarkEdit] on a game in which half of the fixes fail the proof.
func BenchmarkRefusedFixes(b *testing.B) { benchmarkFix(b, gameWithRefusedFixes(b), plantedFixes/2) }

// BenchmarkEdit plans and proves each kind of edit, beside a plain lint of the same game. It writes nothing.
func BenchmarkEdit(b *testing.B) {
	dir := gameToFix(b)
	open := func(b *testing.B) *refactor.Workspace {
		w, err := refactor.Open(b.Context(), dir, projects.Options{})
		must(b, err)
		return w
	}
	benchmarkFix(b, dir, 0)
	b.Run("set", func(b *testing.B) {
		for b.Loop() {
			scale := refactor.Assignment{Section: "Planted", Key: "Scale", Value: ast.ParseLiteral("2")}
			_, err := open(b).Set(b.Context(), refactor.Scope{}, scale)
			must(b, err)
		}
	})
	b.Run("rename", func(b *testing.B) {
		for b.Loop() {
			renaming := refactor.Renaming{Target: model.SectionTarget("Planted"), Name: "Renamed"}
			_, err := open(b).Rename(b.Context(), renaming)
			must(b, err)
		}
	})
}
