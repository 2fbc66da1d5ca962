package refactor_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/refactor"
	"github.com/cfgtool/cfgtool/resolver"
)

// These targets judge an edit by the written files, with the parser, the resolver and a plain lint.
// The fuzzer itself fails an input that takes more than ten seconds.

var fuzzedFiles = []string{"one.ini", "two.ini"}

// fuzzedGame writes a game that loads two texts. It skips those that could name a file outside its folder.
func fuzzedGame(t *testing.T, one, two string, arguments ...string) *game {
	for _, text := range append(arguments, lines(one), lines(two)) {
		if strings.Contains(text, "/") || strings.Contains(text, "..") {
			t.Skip("it may name a file elsewhere")
		}
	}
	return files{
		".cfgtool.ini": "[project] / entries = game.ini",
		"game.ini":     "[Display] / Title = A / @one.ini@ / @two.ini@ / ",
		"one.ini":      one,
		"two.ini":      two,
	}.write(t)
}

// A snapshot is a game as a fresh load finds it.
type snapshot struct {
	cursor  *resolver.Cursor
	sources []*ast.Source
	// mistakes counts the errors and warnings of each rule.
	mistakes map[string]int
}

func (g *game) snapshot() snapshot {
	config, err := resolver.Load(g.path("game.ini"), resolver.WithSeed(0))
	if config == nil {
		g.t.Skip(err)
	}
	s := snapshot{cursor: config.Cursor(), mistakes: map[string]int{}}
	for _, name := range append([]string{"game.ini"}, fuzzedFiles...) {
		s.sources = append(s.sources, ast.Decode(name, []byte(g.read(name)), ""))
	}
	result, err := lint.Run(lint.Options{Options: g.options})
	must(g.t, err)
	for _, d := range result.Findings {
		if d.Severity > ast.Hint {
			s.mistakes[d.Rule]++
		}
	}
	return s
}

// checkWritten checks what every edit promises: no new mistake, the same encodings, and no file left behind.
func (g *game) checkWritten(before, after snapshot) {
	for rule, count := range after.mistakes {
		if count > before.mistakes[rule] {
			g.t.Errorf("there is a new %s", rule)
		}
	}
	for i, source := range after.sources {
		if source.Encoding != before.sources[i].Encoding {
			g.t.Errorf("%s is now in %s", source.Name, source.Encoding)
		}
	}
	entries, err := os.ReadDir(g.options.Dir)
	if err != nil || len(entries) != len(g.files) {
		g.t.Errorf("the folder now has %v (%v)", entries, err)
	}
}

// otherStatements returns the text of each statement, except for headers and the entries of the assigned keys.
func (s snapshot) otherStatements(assignments []refactor.Assignment) (statements []string) {
	for _, source := range s.sources {
		for _, n := range ast.Parse(source).Nodes {
			isAssigned := n.Kind == ast.Entry && hasKey(assignments, n.Name.Of(source.Text))
			if n.Kind != ast.Blank && n.Kind != ast.Comment && n.Kind != ast.Header && !isAssigned {
				statements = append(statements, strings.TrimRight(n.Span.Of(source.Text), "\r\n"))
			}
		}
	}
	return statements
}

func hasKey(assignments []refactor.Assignment, key string) bool {
	return slices.ContainsFunc(assignments, func(a refactor.Assignment) bool { return a.Key == key })
}

func resolvedItems(section resolver.Section, key string) []string {
	if v := section.Value(key); v.Exists() {
		return v.RawItems()
	}
	return nil
}

// mayFollow reports whether a lookup passes an assigned key, or a command that may read one.
func mayFollow(section resolver.Section, key string, assignments []refactor.Assignment) bool {
	isAssigned := func(section, key string) bool {
		matches := func(a refactor.Assignment) bool { return a.Section == section && a.Key == key }
		return slices.ContainsFunc(assignments, matches)
	}
	for _, step := range section.Explain(key).Steps {
		if isAssigned(step.Section, step.Key) {
			return true
		}
		for _, part := range step.Parts { // A += extends the list that an ancestor has.
			if part.Author == resolver.ByCommand || isAssigned(part.Section, step.Key) {
				return true
			}
		}
	}
	return slices.ContainsFunc(resolvedItems(section, key), ast.IsCommand)
}

func checkAssigned(t *testing.T, before, after resolver.Section, a refactor.Assignment) {
	old, got := resolvedItems(before, a.Key), resolvedItems(after, a.Key)
	want := a.Value.Items
	if a.Append {
		want = slices.Concat(old, want)
	}
	switch {
	case a.IfDifferent && slices.Equal(old, want): // it was left alone, and may follow its parent
	case len(want) == 0:
		if slices.Contains(slices.Collect(after.OwnKeys()), a.Key) {
			t.Errorf("%s.%s is still set", a.Section, a.Key)
		}
	case a.Value.Reference && !a.Append:
		if !after.Refers(a.Key) {
			t.Errorf("%s.%s is no reference", a.Section, a.Key)
		}
	case !slices.Equal(got, want):
		t.Errorf("%s.%s is %q, want %q", a.Section, a.Key, got, want)
	}
}

// parseRequest reads JSON, or else an assignment on each line.
func parseRequest(request string) (assignments []refactor.Assignment, err error) {
	if strings.Contains(request, "{") {
		return refactor.ReadAssignments(ast.Decode("a.json", []byte(request), ""))
	}
	for line := range strings.SplitSeq(request, "\n") {
		a := assignment(line)
		a.Create = true
		assignments = append(assignments, a)
	}
	return assignments, nil
}

func FuzzSet(f *testing.F) {
	const units = "[A] / K = 1 ; why / L = a # / b / M = @.K / [B@A] / L += c / Q = \"x;y\" / "
	f.Add(units, "[C] / K = @A / N = % + &A.K 1", "A.K=2\nB.L+=d\nC.Z=a;b")
	f.Add(units, "[A] / K = 2\r\n[!B]\r\nK = 3", "A.K\nB.K=@A.L\nNew.K=1 ~ 2")
	f.Add(units, "\xef\xbb\xbf[C@B] / %Set C K 2 /  / ", `{"A": {"K": [2.5], "L": null}, "B": {"Q": ["@x"]}}`)
	f.Add(units, "[C@A] / L +=", "A.L+=é")
	f.Add(hero, "\xff\xfe[\x00C\x00]\x00", "Hero.Alpha=0.5\nC.K=é\nConfig.DefaultParent=C")
	f.Fuzz(func(t *testing.T, one, two, request string) {
		assignments, err := parseRequest(request)
		if err != nil {
			return
		}
		g := fuzzedGame(t, one, two, request)
		w, err := refactor.Open(t.Context(), "game.ini", g.options)
		var assigned *refactor.Assigned
		if err == nil {
			assigned, err = w.Set(t.Context(), refactor.Scope{File: "game.ini"}, assignments...)
		}
		g.want(nil)
		if errors.Is(err, refactor.ErrRefused) {
			return
		}
		must(t, err)
		before := g.snapshot()
		must(t, assigned.Write())
		after := g.snapshot()

		g.checkWritten(before, after)
		for _, a := range assignments {
			checkAssigned(t, before.cursor.Section(a.Section), after.cursor.Section(a.Section), a)
		}
		old, now := before.otherStatements(assignments), after.otherStatements(assignments)
		if !slices.Equal(old, now) {
			t.Errorf("the other statements were %q, and are %q", old, now)
		}
		if hasKey(assignments, "DefaultParent") {
			return
		}
		for change := range resolver.Diff(before.cursor, after.cursor) {
			old, now := before.cursor.Section(change.Section), after.cursor.Section(change.Section)
			if old.Declared() && !mayFollow(old, change.Key, assignments) && !mayFollow(now, change.Key, assignments) {
				t.Errorf("%s.%s has changed too", change.Section, change.Key)
			}
		}
	})
}

// workingReferences returns the text of each line that is a reference and has a value, by section and key.
func (s snapshot) workingReferences() map[[2]string]string {
	references := map[[2]string]string{}
	for section := range s.cursor.Sections() {
		for key := range section.OwnKeys() {
			if section.Refers(key) && section.Value(key).Exists() {
				references[[2]string{section.Name(), key}] = section.Explain(key).Steps[0].Place.Text()
			}
		}
	}
	return references
}

func FuzzFix(f *testing.F) {
	f.Add(hero+"alpha = 0,5 / Lifetime = 5 / ", "[Fx] / Lifetime = @Hero / [Scene] / ChildList = hero")
	f.Add("[A@b] / K = @b.k / [B@a] / K = 1", "@ONE.ini@ / [Config] / DefaultParent = a")
	f.Add("[resource] / Watchlist = Config # Texture\r\n", hero+"Position = (1; 2) / Color = Red # / Scale = 010")
	f.Add(hero+"OnCreate = Object.create hero / V = % * &hero.K 2 / K == 1", "[ Wolf @Hero] / Smoothing = yes")
	f.Fuzz(func(t *testing.T, one, two string) {
		g := fuzzedGame(t, one, two)
		fixed, err := refactor.Fix(t.Context(), lint.Options{Options: g.options})
		must(t, err)
		g.want(nil)
		if len(fixed.Files) == 0 {
			return
		}
		before := g.snapshot()
		must(t, fixed.Write())
		after := g.snapshot()

		g.checkWritten(before, after)
		for name, text := range before.workingReferences() {
			section, key := after.cursor.Section(name[0]), name[1]
			isSameLine := section.Refers(key) && section.Explain(key).Steps[0].Place.Text() == text
			if isSameLine && !section.Value(key).Exists() {
				t.Errorf("%s.%s has lost its value", section.Name(), key)
			}
		}
		again, err := refactor.Fix(t.Context(), lint.Options{Options: g.options})
		must(t, err)
		for _, file := range again.Files {
			t.Errorf("a second run changes %q to %q", file.Source.Text, file.Text)
		}
	})
}
