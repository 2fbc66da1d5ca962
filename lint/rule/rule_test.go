package rule_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/modeltest"
	"github.com/cfgtool/cfgtool/lint/rule"
)

type files = modeltest.Files

// manySections returns a game with levels, in which each unit's Speed is that of one of two sections.
func manySections(units int) files {
	var game strings.Builder
	game.WriteString("[Display]\nTitle = A\n@tuning.ini@\n[Fast]\nSpeed = @Tuning\n")
	for i := range units {
		fmt.Fprintf(&game, "[Unit%d]\nSpeed = 1\n", i)
	}
	return files{
		"game.ini":   game.String(),
		"tuning.ini": "[Tuning]\nSpeed = 1\n",
		"level1.ini": "[Level]\n[Tuning]\nSpeed = 9\n",
		"level2.ini": "[Level]\n",
		"main.c":     `load("level%d.ini");`,
	}
}

// tooFast finds a Speed of 9, and notes each section that it looks at.
func tooFast(tracked bool, looked *sync.Map) *rule.Rule {
	return &rule.Rule{Name: "too-fast", Severity: ast.Warning, Tracked: tracked,
		Section: func(p *rule.Pass, s *model.Section) {
			looked.Store(s.Name+" "+p.Program.When(), true)
			if p.Value(s.Name, "Speed").Raw() == "9" {
				p.Reportf(p.Config(s.Name).Place(), "%s", s.Name)
			}
		}}
}

func count(looked *sync.Map) (n int) {
	for range looked.Range {
		n++
	}
	return n
}

func messages(t *testing.T, results *rule.Results, err error) string {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, d := range results.Findings() {
		all = append(all, d.Message)
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func TestOnlyATrackedRuleSkipsWhatALevelLeavesAlone(t *testing.T) {
	const units = 300
	m := manySections(units).Model(t)
	for tracked, want := range map[bool]int{true: units, false: 3 * units} {
		var looked sync.Map
		results, err := rule.Apply(t.Context(), m, []*rule.Rule{tooFast(tracked, &looked)}, rule.Options{})
		if got := messages(t, results, err); got != "Fast Tuning" || count(&looked) < want || count(&looked) > want+20 {
			t.Errorf("with Tracked %v, it found %q in %d calls", tracked, got, count(&looked))
		}
	}
}

func TestAnEditRunsOnlyWhatDependsOnIt(t *testing.T) {
	game := manySections(300)
	delete(game, "level1.ini")
	before := game.Model(t)
	var looked sync.Map
	rules := []*rule.Rule{tooFast(true, &looked)}
	earlier, err := rule.Apply(t.Context(), before, rules, rule.Options{Keep: true})
	if got := messages(t, earlier, err); got != "" {
		t.Fatal(got)
	}
	p, err := before.Project.Edit(t.Context(), map[string][]byte{"tuning.ini": []byte("[Tuning]\nSpeed = 9\n")})
	if err != nil {
		t.Fatal(err)
	}
	after, err := model.Analyze(t.Context(), p, p.Games, before)
	if err != nil {
		t.Fatal(err)
	}
	looked.Clear()
	results, err := rule.Apply(t.Context(), after, rules, rule.Options{Earlier: earlier, Keep: true})
	if got := messages(t, results, err); got != "Fast Tuning" || count(&looked) > 20 {
		t.Errorf("it found %q in %d calls", got, count(&looked))
	}
}

func TestAUnanimousFindingMustHoldInEachLevel(t *testing.T) {
	slow := &rule.Rule{Name: "slow", Severity: ast.Hint, Unanimous: true, Tracked: true,
		Section: func(p *rule.Pass, s *model.Section) {
			if p.Value(s.Name, "Speed").Raw() == "1" {
				p.Reportf(p.Config(s.Name).Place(), "%s", s.Name)
			}
		}}
	results, err := rule.Apply(t.Context(), manySections(1).Model(t), []*rule.Rule{slow}, rule.Options{})
	if got := messages(t, results, err); got != "Unit0" {
		t.Errorf("got %q", got)
	}
}

func TestALevelKeepsAFindingThatAnotherSectionStillHas(t *testing.T) {
	slow := &rule.Rule{Name: "slow", Severity: ast.Hint, Unanimous: true, Tracked: true}
	slow.Section = func(p *rule.Pass, s *model.Section) {
		if speed := p.Value(s.Name, "Speed"); speed.Raw() == "1" && !s.HasHeirs {
			p.Reportf(speed.Place(), "slow")
		}
	}
	game := files{
		"game.ini":   "[Display]\nTitle = A\n[Unit]\nSpeed = 1\n[Scout@Unit]\n[Tank@Unit]\n",
		"level1.ini": "[Level]\n[Scout]\nSpeed = 9\n",
		"level2.ini": "[Level]\n",
		"main.c":     `load("level%d.ini");`,
	}
	results, err := rule.Apply(t.Context(), game.Model(t), []*rule.Rule{slow}, rule.Options{})
	if got := messages(t, results, err); got != "slow" {
		t.Errorf("got %q", got)
	}
}

func TestACopyOfAGameForAnotherPlatformIsNotCheckedAgain(t *testing.T) {
	entry := manySections(100)["game.ini"]
	game := files{
		"bin/linux/game.ini":     entry,
		"bin/linux/tuning.ini":   "[Tuning]\nSpeed = 1\n",
		"bin/windows/game.ini":   entry,
		"bin/windows/tuning.ini": "[Tuning]\nSpeed = 9\n",
	}
	var looked sync.Map
	results, err := rule.Apply(t.Context(), game.Model(t), []*rule.Rule{tooFast(true, &looked)}, rule.Options{})
	if got := messages(t, results, err); got != "Fast Tuning" || count(&looked) > 110 {
		t.Errorf("it found %q in %d calls", got, count(&looked))
	}
}

func TestAFactIsComputedOnceForEachProgramThatChangesIt(t *testing.T) {
	var computed atomic.Int32
	topSpeed := &rule.Fact[string]{Name: "top speed", Compute: func(p *rule.Pass) string {
		computed.Add(1)
		return p.Value("Tuning", "Speed").Raw()
	}}
	slower := &rule.Rule{Name: "slower", Severity: ast.Hint, Tracked: true, Needs: []rule.AnyFact{topSpeed}}
	slower.Section = func(p *rule.Pass, s *model.Section) {
		if speed := p.Value(s.Name, "Speed"); speed.Exists() && speed.Raw() != topSpeed.Of(p) {
			p.Reportf(speed.Place(), "%s", s.Name)
		}
	}
	results, err := rule.Apply(t.Context(), manySections(2).Model(t), []*rule.Rule{slower}, rule.Options{})
	if got := messages(t, results, err); got != "Unit0 Unit1" || computed.Load() != 2 {
		t.Errorf("got %q, with the fact computed %d times", got, computed.Load())
	}
}

func TestAPanicInARuleLosesOnlyItsTask(t *testing.T) {
	undeclared := &rule.Fact[int]{Name: "undeclared", Compute: func(*rule.Pass) int { return 1 }}
	broken := &rule.Rule{Name: "broken", Severity: ast.Hint, Section: func(p *rule.Pass, s *model.Section) {
		if s.Name == "Unit1500" {
			undeclared.Of(p)
		}
	}}
	rules := []*rule.Rule{broken, tooFast(true, &sync.Map{})}
	results, err := rule.Apply(t.Context(), manySections(2000).Model(t), rules, rule.Options{})
	fault, _ := errors.AsType[*rule.Fault](err)
	if fault == nil || fault.Rule != "broken" || !strings.Contains(fault.Value, "does not list it in Needs") {
		t.Fatalf("got %v", err)
	}
	if got := messages(t, results, nil); got != "Fast Tuning" {
		t.Errorf("the other rule found %q", got)
	}
}

func TestApplyStopsWhenItsContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var calls atomic.Int32
	stopper := &rule.Rule{Name: "stopper", Severity: ast.Hint, Section: func(*rule.Pass, *model.Section) {
		calls.Add(1)
		cancel()
	}}
	const units = 20_000
	_, err := rule.Apply(ctx, manySections(units).Model(t), []*rule.Rule{stopper}, rule.Options{})
	if !errors.Is(err, context.Canceled) || calls.Load() >= 3*units {
		t.Errorf("got %v after %d calls", err, calls.Load())
	}
}
