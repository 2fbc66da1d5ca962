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

// Apply runs rules on each program of a model. If a rule panics, it returns a [*Fault] beside all the other findings.
func Apply(ctx context.Context, m *model.Model, rules []*Rule, o Options) (*Results, error) {
	results := &Results{model: m, rules: rules, runs: map[*model.Program][]*run{}}
	runs := results.addRuns(hooksOf(rules, true), o.Keep)
	if untracked := hooksOf(rules, false); !untracked.isEmpty() {
		runs = append(runs, results.addRuns(untracked, false)...)
	}
	earlier := o.Earlier.trackedRuns(rules)

	// A run that reuses that of the main program has to wait for it.
	var first, second []*run
	for _, r := range runs {
		main := r.program.Game.Main()
		isIndependent := r.program == main || main.Refusal() != nil || earlier[idOf(r.program)] != nil
		if isIndependent && r.program.Base() == nil {
			first = append(first, r)
		} else {
			second = append(second, r)
		}
	}
	parallel.For(len(first), func(i int) { first[i].planProgram(earlier[idOf(first[i].program)]) })
	if err := executeAll(ctx, first); err != nil {
		return nil, err
	}
	parallel.For(len(second), func(i int) {
		r := second[i]
		if r.program.Base() == nil {
			r.planProgram(results.mainRunFor(r))
		} else {
			r.planLevel(results.mainRunFor(r), earlier[idOf(r.program)])
		}
	})
	if err := executeAll(ctx, second); err != nil {
		return nil, err
	}

	var fault error
	for _, r := range runs {
		r.findings = findingsOf(r.tasks)
		fault = cmp.Or(fault, r.fault)
	}
	return results, fault
}

// addRuns adds a run of some hooks for each program that is within the limits, and returns those runs.
func (r *Results) addRuns(h *hooks, keep bool) (runs []*run) {
	for _, g := range r.model.Games {
		for _, p := range g.Programs {
			if p.Refusal() != nil || p.Base() != nil && p.Base().Refusal() != nil {
				continue
			}
			isReused := keep || p == g.Main() && len(g.Programs) > 1
			added := &run{program: p, hooks: h, tracksReads: h.tracked && isReused}
			r.runs[p] = append(r.runs[p], added)
			runs = append(runs, added)
		}
	}
	return runs
}

// mainRunFor returns the run of the same hooks on the game's main program.
func (r *Results) mainRunFor(other *run) *run {
	position := slices.Index(r.runs[other.program], other)
	return r.runs[other.program.Game.Main()][position]
}

// A programID is the same for a program before and after an edit.
type programID struct {
	game    project.Entry
	variant model.VariantID
}

func idOf(p *model.Program) programID { return programID{p.Game.Main().Entry, p.ID()} }

// trackedRuns returns the runs that later ones of the same rules can reuse. r may be nil.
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

// A run is split into enough jobs to share the work evenly. Each must be large enough to pay for making a pass.
const (
	jobsPerRun     = 256
	minTasksPerJob = 32
)

// executeAll executes the pending tasks of some runs, in parallel.
func executeAll(ctx context.Context, runs []*run) error {
	type job struct {
		run   *run
		tasks []int
	}
	var jobs []job
	for _, r := range runs {
		pending := r.pending
		r.pending = nil
		// The Program and Whole hooks may each take as long as many other tasks, so each is a job.
		for r.base == nil && len(pending) > 0 && pending[0] < firstFileTask {
			jobs = append(jobs, job{r, pending[:1]})
			pending = pending[1:]
		}
		size := max(minTasksPerJob, len(pending)/jobsPerRun)
		for tasks := range slices.Chunk(pending, size) {
			jobs = append(jobs, job{r, tasks})
		}
	}
	parallel.For(len(jobs), func(i int) {
		if ctx.Err() == nil {
			jobs[i].run.execute(jobs[i].tasks)
		}
	})
	return ctx.Err()
}
