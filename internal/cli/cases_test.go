package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/cfgtool/cfgtool/internal/progress"
)

const (
	casesDir = "../../testdata/cases"
	gamesDir = "../../../shared/games"
)

// The expected values are those of orx on 64-bit Linux.
var onLinux = []string{"--system", "Platform=linux", "--system", "Bits=64"}

type outcome struct {
	stdout, stderr string
	status         int
}

func cfgtool(args ...string) outcome {
	var stdout, stderr bytes.Buffer
	status := run(args, strings.NewReader(""), &stdout, &stderr, &progress.Line{})
	return outcome{stdout.String(), stderr.String(), status}
}

func decode[T any](t *testing.T, data string) (result T) {
	t.Helper()
	if data != "" {
		if err := json.Unmarshal([]byte(data), &result); err != nil {
			t.Fatalf("%v in %s", err, data)
		}
	}
	return result
}

func readJSON[T any](t *testing.T, name string) T {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return decode[T](t, string(data))
}

func writeFile(t *testing.T, name, text string) string {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return name
}

type dump map[string]map[string][]string

func (d dump) flat() map[[2]string][]string {
	values := map[[2]string][]string{}
	for section, keys := range d {
		for key, items := range keys {
			values[[2]string{section, key}] = items
		}
	}
	return values
}

func resolveAll(t *testing.T, args ...string) (dump, outcome) {
	t.Helper()
	got := cfgtool(slices.Concat([]string{"resolve", "--format", "json"}, onLinux, args)...)
	return decode[dump](t, got.stdout), got
}

// checkDump compares the values of a config with want, and then those of its printed form.
func checkDump(t *testing.T, want dump, args ...string) {
	t.Helper()
	got, _ := resolveAll(t, args...)
	if diff := cmp.Diff(want.flat(), got.flat()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	printed := cfgtool(slices.Concat([]string{"resolve"}, onLinux, args)...).stdout
	got, again := resolveAll(t, writeFile(t, filepath.Join(t.TempDir(), "printed.ini"), printed))
	if diff := cmp.Diff(want.flat(), got.flat()); diff != "" || again.status != 0 {
		t.Errorf("the printed config loads differently, -want +got:\n%s\n%s", diff, again.stderr)
	}
}

// eachCase runs check in a copy of each folder of a suite.
func eachCase[T any](t *testing.T, suite string, check func(*testing.T, T)) {
	wants, _ := filepath.Glob(filepath.Join(casesDir, suite, "*", "want.json"))
	if len(wants) == 0 {
		t.Fatal("no cases")
	}
	for _, want := range wants {
		t.Run(filepath.Base(filepath.Dir(want)), func(t *testing.T) {
			expected, dir := readJSON[T](t, want), t.TempDir()
			if err := os.CopyFS(dir, os.DirFS(filepath.Dir(want))); err != nil {
				t.Fatal(err)
			}
			t.Chdir(dir)
			check(t, expected)
		})
	}
}

type valuesCase struct {
	Args   []string
	Values dump
	Lines  []int
}

func TestResolveCases(t *testing.T) {
	eachCase(t, "resolve", func(t *testing.T, want valuesCase) {
		checkDump(t, want.Values, append(want.Args, "main.ini")...)
	})
}

func TestDifferCases(t *testing.T) {
	eachCase(t, "differ", func(t *testing.T, want valuesCase) {
		values, got := resolveAll(t, "main.ini")
		for at, items := range want.Values.flat() {
			if !slices.Equal(values[at[0]][at[1]], items) {
				t.Errorf("%v is %q, want %q", at, values[at[0]][at[1]], items)
			}
		}
		named := func(line int) bool { return strings.Contains(got.stderr, fmt.Sprintf("main.ini:%d:", line)) }
		if got.status != 1 || !slices.ContainsFunc(want.Lines, named) {
			t.Errorf("status %d and %q, want an error on one of the lines %v", got.status, got.stderr, want.Lines)
		}
	})
}

func TestValueCases(t *testing.T) {
	for _, row := range readJSON[[]map[string]any](t, casesDir+"/values.json") { // each type has its own JSON form
		text := fmt.Sprintf("[Color]\nBrand = (1, 2, 3)\n[V]\nK = %s\n", row["text"])
		file := writeFile(t, filepath.Join(t.TempDir(), "main.ini"), text)
		for _, as := range []string{"string", "int", "float", "bool", "vector", "color"} {
			want, status := []any{row[as]}, 0
			if row[as] == nil {
				want, status = nil, 1
			}
			got := cfgtool("resolve", file, "V.K", "--as", as, "--format", "json")
			if !cmp.Equal(want, decode[[]any](t, got.stdout), cmpopts.EquateApprox(1e-6, 0)) || got.status != status {
				t.Errorf("%q as %s: got %+v, want %v", row["text"], as, got, want)
			}
		}
	}
}

func TestCommandCases(t *testing.T) {
	type row struct {
		Command string
		Result  *string
	}
	for _, want := range readJSON[[]row](t, casesDir+"/commands.json") {
		args := append([]string{"eval", "--section", "Kid", "--format", "json"}, onLinux...)
		got := cfgtool(append(args, casesDir+"/commands.ini", "--", want.Command)...)
		diff := cmp.Diff(want.Result, decode[*string](t, got.stdout))
		if diff != "" || (got.status == 1) != (want.Result == nil) {
			t.Errorf("%s: status %d, -want +got:\n%s", want.Command, got.status, diff)
		}
	}
}

type game struct {
	Entry, Want string
	Load        []string
}

func (g game) args(root string) []string {
	args := []string{filepath.Join(root, g.Entry)}
	for _, name := range g.Load {
		args = append(args, "--load", name)
	}
	return args
}

func games(t *testing.T) []game {
	if _, err := os.Stat(gamesDir); err != nil {
		t.Skip("other people's games are not part of this project, and there is no copy in " + gamesDir)
	}
	return readJSON[[]game](t, gamesDir+"/index.json")
}

func TestGames(t *testing.T) {
	for _, g := range games(t) {
		t.Run(g.Entry, func(t *testing.T) {
			checkDump(t, readJSON[dump](t, filepath.Join(gamesDir, g.Want)), g.args(gamesDir)...)
		})
	}
}

func TestFmtKeepsTheValuesOfCases(t *testing.T) {
	for _, suite := range []string{"resolve", "differ", "lint"} {
		eachCase(t, suite, func(t *testing.T, c valuesCase) {
			args := append(c.Args, "--seed", "1", "main.ini")
			want, _ := resolveAll(t, args...)
			cfgtool("fmt")
			if got, _ := resolveAll(t, args...); !cmp.Equal(want, got) {
				t.Errorf("-before +after:\n%s", cmp.Diff(want, got))
			}
			if left := cfgtool("fmt", "--check").stdout; left != "" {
				t.Errorf("a second run would change %s", left)
			}
		})
	}
}

func TestFmtKeepsTheValuesOfGames(t *testing.T) {
	all, dir := games(t), t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(gamesDir)); err != nil {
		t.Fatal(err)
	}
	if got := cfgtool("fmt", dir); got.status != 0 || strings.Count(got.stderr, "formatted") < len(all)/3 {
		t.Fatalf("%+v", got)
	}
	for _, g := range all {
		checkDump(t, readJSON[dump](t, filepath.Join(gamesDir, g.Want)), g.args(dir)...)
	}
}

func TestLintCases(t *testing.T) {
	type place struct {
		File, Mentions string
		Lines          []int
	}
	type finding struct {
		File, Severity, Message string
		Line                    int
	}
	eachCase(t, "lint", func(t *testing.T, want struct{ Findings []place }) {
		got := cfgtool("lint", "--format", "json", "--no-hints", ".")
		found := decode[[]finding](t, got.stdout)
		at := func(f finding, p place) bool { return f.File == p.File && slices.Contains(p.Lines, f.Line) }
		for _, p := range want.Findings {
			matches := func(f finding) bool { return at(f, p) && strings.Contains(f.Message, p.Mentions) }
			if !slices.ContainsFunc(found, matches) {
				t.Errorf("no finding for %+v among %+v", p, found)
			}
		}
		for _, f := range found {
			if !slices.ContainsFunc(want.Findings, func(p place) bool { return at(f, p) }) {
				t.Errorf("unexpected %+v", f)
			}
		}
		if got.status != min(len(want.Findings), 1) {
			t.Errorf("status %d: %s", got.status, got.stderr)
		}
		log, err := sarif.FromString(cfgtool("lint", "--format", "sarif").stdout)
		if err != nil || log.Validate() != nil || len(log.Runs[0].Results) < len(found) {
			t.Errorf("the SARIF log is not valid, or lacks findings: %v, %v", err, log.Validate())
		}
	})
}

// TestEngineCases checks that each mistake is found with at least its severity, and that the mended twin is clean.
func TestEngineCases(t *testing.T) {
	type finding struct{ Rule, Severity, Message string }
	type want struct {
		About   string
		AtLeast string `json:"at_least"`
	}
	eachCase(t, "engine", func(t *testing.T, want want) {
		wrong := decode[[]finding](t, cfgtool("lint", "--format", "json", ".").stdout)
		dir := t.TempDir()
		copyErr := os.CopyFS(dir, os.DirFS("."))
		renameErr := os.Rename(dir+"/mended.txt", dir+"/game.ini")
		if err := errors.Join(copyErr, renameErr); err != nil {
			t.Fatal(err)
		}
		besideThePoint := []string{"unused-section", "redundant-override"}
		for _, f := range decode[[]finding](t, cfgtool("lint", "--format", "json", dir).stdout) {
			besideThePoint = append(besideThePoint, f.Rule)
			if f.Severity != "hint" {
				t.Errorf("the mended file gets %+v", f)
			}
		}
		isEnough := func(f finding) bool {
			return f.Severity != "hint" || want.AtLeast == "hint" && !slices.Contains(besideThePoint, f.Rule)
		}
		if !slices.ContainsFunc(wrong, isEnough) {
			t.Errorf("no %s among %+v: %s", want.AtLeast, wrong, want.About)
		}
	})
}
