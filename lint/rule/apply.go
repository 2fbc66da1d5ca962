package rule

import (
	"cmp"
	"context"
	"slices"

	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
)

// Options say whether work is carried from one call of [Apply] to the next.
type Options struct {
	// Earlier is what the same rules gave before an edit, or nil.
	Earlier *Results
	// Keep makes the results fit to be the next call's Earlier, which takes a little more time and memory.
	Keep bool
}

// Results are what some rules have found in a model.
type Results struct {
	model *model.Model
	rules []*Rule
	// runs has, for each program, the run of the tracked rules, and then that of any others.
	runs map[*model.Program][]*run
}

// tasksPerJob is small enough to share the work, and large enough to reuse what a pass has looked up.
const tasksPerJob = 200

// Apply runs rules on each program of a model. If a rule panics, it returns a [*Fault] beside all the other findings.
func Apply(ctx context.Context, m *model.Model, rules []*Rule, o Options) (*Results, error) {
	results := &Results{model: m, rules: rules, runs: map[*model.Program][]*run{}}
	earlier := o.Earlier.trackedRuns(rules)
	var wholes, onMain []*run
	for _, h := range []*hooks{hooksOf(rules, true), hooksOf(rules, false)} {
		if h.isEmpty() && !h.tracked {
			continue
		}
		for _, g := range m.Games {
			for _, p := range g.Programs {
				if p.Refusal() != nil || p.Base() != nil && p.Base().Refusal() != nil {
					continue
				}
				r := &run{program: p, hooks: h}
				results.runs[p] = append(results.runs[p], r)
				r.tracks = h.tracked && (o.Keep || p == g.Main() && len(g.Programs) > 1)
				if p.Base() == nil && (p == g.Main() || g.Main().Refusal() != nil || earlier[idOf(p)] != nil) {
					wholes = append(wholes, r)
				} else {
					onMain = append(onMain, r)
				}
			}
		}
	}

	parallel.For(len(wholes), func(i int) { wholes[i].planWhole(earlier[idOf(wholes[i].program)]) })
	if err := executeAll(ctx, wholes); err != nil {
		return nil, err
	}
	parallel.For(len(onMain), func(i int) {
		r := onMain[i]
		position := slices.Index(results.runs[r.program], r)
		main := results.runs[r.program.Game.Main()][position]
		if r.program.Base() == nil {
			r.planWhole(main)
		} else {
			r.planLevel(main, earlier[idOf(r.program)])
		}
	})
	if err := executeAll(ctx, onMain); err != nil {
		return nil, err
	}
	var fault error
	for _, r := range slices.Concat(wholes, onMain) {
		r.found = findingsOf(r.tasks)
		fault = cmp.Or(fault, r.fault)
	}
	return results, fault
}

// A programID is the same for a program before and after an edit.
type programID struct {
	game    project.Entry
	variant model.VariantID
}

func idOf(p *model.Program) programID { return programID{p.Game.Main().Entry, p.ID()} }

// trackedRuns returns the runs that later ones can build on.
func (r *Results) trackedRuns(rules []*Rule) map[programID]*run {
	if r == nil || !slices.Equal(r.rules, rules) {
		return nil
	}
	byID := make(map[programID]*run, len(r.runs))
	for p, runs := range r.runs {
		byID[idOf(p)] = runs[0]
	}
	return byID
}

func executeAll(ctx context.Context, runs []*run) error {
	type job struct {
		run *run
		due []int
	}
	var jobs []job
	for _, r := range runs {
		// The first two tasks may each be as long as many others, so they go alone.
		for r.base == nil && len(r.due) > 0 && r.due[0] < firstFile {
			jobs = append(jobs, job{r, r.due[:1]})
			r.due = r.due[1:]
		}
		for due := range slices.Chunk(r.due, tasksPerJob) {
			jobs = append(jobs, job{r, due})
		}
		r.due = nil
	}
	parallel.For(len(jobs), func(i int) {
		if ctx.Err() == nil {
			jobs[i].run.execute(jobs[i].due)
		}
	})
	return ctx.Err()
}
