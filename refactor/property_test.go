package refactor_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/seeded"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/refactor"
	"github.com/cfgtool/cfgtool/resolver"
)

// These tests hold the proof to its promise. They judge it by loading the written files afresh with the
// resolver alone, and by a plain lint, so that they share none of its reasoning.

var (
	entries      = []string{"one.ini", "two.ini"}
	sectionNames = []string{"Hero", "Boss", "Wolf", "Rock", "Tree"}
)

// drawProject draws two games that share a file. Some names are in the wrong letter case, and some of those
// are right in one game.
func drawProject(t *rapid.T) files {
	miscased := func(name string) string {
		if rapid.IntRange(0, 5).Draw(t, "miscase") == 0 {
			return strings.ToLower(name)
		}
		return name
	}
	section := func() string { return miscased(rapid.SampledFrom(sectionNames).Draw(t, "section")) }
	key := func() string {
		return miscased(rapid.SampledFrom([]string{"LifeTime", "Alpha", "Health"}).Draw(t, "key"))
	}
	entry := []func() string{
		func() string {
			return key() + " = " + rapid.SampledFrom([]string{"1", "0.25", "0,5"}).Draw(t, "number")
		},
		func() string { return key() + " = 0.75" },
		func() string { return key() + " = @" + section() },
		func() string { return "Bonus = @" + section() + "." + key() },
		func() string { return "Twice = % * &" + section() + "." + key() + " 2" },
		func() string { return "ChildList = " + section() },
		func() string { return "OnCreate = Object.Create " + section() },
	}
	text := func() (text string) {
		for range rapid.IntRange(1, 3).Draw(t, "sections") {
			text += "[" + section()
			if rapid.IntRange(0, 2).Draw(t, "has parent") == 0 {
				text += "@" + section()
			}
			text += "]\nPosition = (0, 0)\n"
			for range rapid.IntRange(0, 3).Draw(t, "entries") {
				text += entry[rapid.IntRange(0, len(entry)-1).Draw(t, "form")]() + "\n"
			}
		}
		return text
	}
	return files{
		".cfgtool.ini": "[project]\nentries = " + strings.Join(entries, ", "),
		"one.ini":      "@shared.ini@\n" + text() + "@windows?win.ini@\n",
		"two.ini":      "@shared.ini@\n" + text(),
		"shared.ini":   text(),
		"win.ini":      text(),
	}
}

// A state is what a fresh look at a project finds.
type state struct {
	texts files
	// values are by game, platform, section and key. mistakes counts the errors and warnings of each rule.
	values   map[[4]string]string
	mistakes map[string]int
	// assigned also has the keys whose references lead nowhere.
	assigned map[[4]string]bool
}

func loadState(t *rapid.T, dir string, names files) state {
	s := state{files{}, map[[4]string]string{}, map[string]int{}, map[[4]string]bool{}}
	for name := range names {
		data, err := os.ReadFile(filepath.Join(dir, name))
		must(t, err)
		s.texts[name] = string(data)
	}
	for _, entry := range entries {
		for _, platform := range []string{"linux", "windows"} {
			config, err := resolver.Load(filepath.Join(dir, entry), resolver.WithSystem("Platform", platform))
			must(t, err)
			for section := range config.Cursor().Sections() {
				for key, v := range section.All() {
					s.assigned[[4]string{entry, platform, section.Name(), key}] = true
					if v.Exists() {
						text, _ := v.Trial()
						s.values[[4]string{entry, platform, section.Name(), key}] = text
					}
				}
			}
		}
	}
	result, err := lint.Run(lint.Options{Options: project.Options{Dir: dir}})
	must(t, err)
	for _, d := range result.Findings {
		if d.Severity > ast.Hint {
			s.mistakes[d.Rule]++
		}
	}
	return s
}

// eachProject runs a property on generated projects. The property reports whether it wrote anything, which
// enough of them must for the test to mean something.
func eachProject(t *testing.T, runs int, property func(*rapid.T, project.Options, func() state) bool) {
	dir, written := t.TempDir(), 0
	seeded.Check(t, runs, func(t *rapid.T) {
		texts := drawProject(t)
		texts.writeTo(t, dir)
		before := loadState(t, dir, texts)
		if !property(t, project.Options{Dir: dir}, func() state { return loadState(t, dir, texts) }) {
			return
		}
		written++
		for rule, count := range loadState(t, dir, texts).mistakes {
			if count > before.mistakes[rule] {
				t.Fatalf("there is a new %s", rule)
			}
		}
	})
	if written < runs/5 {
		t.Errorf("only %d of %d projects were edited", written, runs)
	}
}

func TestFixesLoseNothing(t *testing.T) {
	eachProject(t, 80, func(t *rapid.T, options project.Options, loadState func() state) bool {
		before := loadState()
		fix := func() *refactor.Fixed {
			fixed, err := refactor.Fix(context.Background(), lint.Options{Options: options})
			must(t, err)
			return fixed
		}
		fixed := fix()
		must(t, fixed.Write())
		after := loadState()
		for at := range before.values {
			_, has := after.values[at]
			for _, right := range []string{"LifeTime", "Alpha"} { // a respelt key has its value under the new name
				hasRight := after.assigned[[4]string{at[0], at[1], at[2], right}]
				has = has || hasRight && at[3] == strings.ToLower(right)
			}
			if !has {
				t.Fatalf("%q has lost its value:\n%s", at, cmp.Diff(before.texts, after.texts))
			}
		}
		if again := fix(); len(again.Files) > 0 {
			t.Fatalf("a second run changes %s again", again.Files[0].Source.Name)
		}
		return len(fixed.Files) > 0
	})
}

func TestRenamesChangeOnlyTheName(t *testing.T) {
	eachProject(t, 80, func(t *rapid.T, options project.Options, loadState func() state) bool {
		before := loadState()
		entry := rapid.SampledFrom(entries).Draw(t, "entry")
		old := rapid.SampledFrom(append(slices.Clip(sectionNames), "Health")).Draw(t, "old")
		rename := func(old, name string) error {
			w, err := refactor.Open(context.Background(), entry, options)
			must(t, err)
			target, err := w.Find(old, "")
			if err != nil {
				return err
			}
			renamed, err := w.Rename(context.Background(), refactor.Renaming{Target: target, Name: name})
			if err != nil {
				return err
			}
			return renamed.Write()
		}
		err := rename(old, "Zed")
		if errors.Is(err, refactor.ErrRefused) {
			return false
		}
		must(t, err)
		back := map[[4]string]string{}
		for at, text := range loadState().values {
			at[2], at[3] = strings.ReplaceAll(at[2], "Zed", old), strings.ReplaceAll(at[3], "Zed", old)
			back[at] = strings.ReplaceAll(text, "Zed", old)
		}
		if diff := cmp.Diff(before.values, back); diff != "" {
			t.Fatalf("the values differ:\n%s", diff)
		}
		renamed := loadState()
		err = rename("Zed", old)
		if errors.Is(err, refactor.ErrRefused) && strings.Contains(err.Error(), "there would be a new") {
			return true // a name in the wrong case is a finding only while the right one exists
		}
		must(t, err)
		if !maps.Equal(loadState().texts, before.texts) {
			t.Fatalf("renaming back gives\n%s", cmp.Diff(before.texts, loadState().texts))
		}
		renamed.texts.writeTo(t, options.Dir)
		return true
	})
}

func TestSetChangesOnlyWhatFollows(t *testing.T) {
	eachProject(t, 40, func(t *rapid.T, options project.Options, loadState func() state) bool {
		before := loadState()
		section := rapid.SampledFrom(sectionNames).Draw(t, "section")
		w, err := refactor.Open(context.Background(), "two.ini", options)
		must(t, err)
		assigned, err := w.Set(context.Background(), refactor.Scope{}, assignment(section+".Health=77"))
		if errors.Is(err, refactor.ErrRefused) {
			return false
		}
		must(t, err)
		must(t, assigned.Write())
		after := loadState()
		if got := after.values[[4]string{"two.ini", "linux", section, "Health"}]; got != "77" {
			t.Fatalf("it is %q", got)
		}
		for at, old := range before.values {
			if now := after.values[at]; now != old && now != "77" && now != fmt.Sprint(2*77) {
				t.Fatalf("%q has gone from %q to %q", at, old, now)
			}
		}
		return true
	})
}
