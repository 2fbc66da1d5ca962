package rule

import (
	"slices"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/reads"
)

// The tasks of a run start with that of the Program hooks.
const (
	wholeTask = iota + 1
	firstFile
)

// listTasks gives the run a task for the program, for each of some files and their blocks, and for each of some sections.
func (r *run) listTasks(files []*model.File, sections []*model.Section) {
	count := firstFile + len(files) + len(sections)
	for _, f := range files {
		count += len(f.Blocks())
	}
	r.tasks = make([]task, firstFile, count)
	r.tasks[wholeTask].whole = true
	r.firstOf = make(map[*model.File]int, len(files))
	for _, f := range files {
		r.firstOf[f] = len(r.tasks)
		r.tasks = append(r.tasks, task{subject: subject{file: f}})
		blocks := f.Blocks()
		for i := range blocks {
			r.tasks = append(r.tasks, task{subject: subject{block: &blocks[i]}})
		}
	}
	r.firstSection = len(r.tasks)
	for _, s := range sections {
		r.tasks = append(r.tasks, task{subject: subject{section: s}})
	}
	r.byTopic = sync.OnceValue(r.indexTopics)
}

// markDue makes due each task that has no outcome yet.
func (r *run) markDue() {
	for i := range r.tasks {
		if r.tasks[i].outcome == nil {
			r.due = append(r.due, i)
		}
	}
}

// planWhole plans a run on a program that extends none. earlier is the run on the same variant before an edit,
// the run on the main program, or nil.
func (r *run) planWhole(earlier *run) {
	r.listTasks(r.program.Files, slices.AppendSeq(make([]*model.Section, 0, r.program.NewView().Len()), r.program.OwnSections()))
	if earlier != nil && earlier.tracks && earlier.base == nil && r.hooks.tracked {
		if changes := r.program.ChangesSince(earlier.program); changes != nil {
			r.carriedFacts = addStaleFacts(changes, earlier, false)
			r.edits = changes
			r.keepOutcomes(earlier, changes)
		}
	}
	r.markDue()
}

// stillHolds reports whether an outcome of an earlier run is what its task would give now.
func (r *run) stillHolds(old *outcome, earlier *run, changes *reads.Changes) bool {
	hasMoved := func(at ast.Place) bool {
		return r.program.Game.File(at.File()) != earlier.program.Game.File(at.File())
	}
	return !changes.Affect(&old.reads) && !slices.ContainsFunc(old.findings, func(d *ast.Diagnostic) bool {
		return hasMoved(d.Place) || slices.ContainsFunc(d.Notes, func(note ast.Note) bool { return hasMoved(note.Place) })
	})
}

// keepOutcomes takes from an earlier run each outcome that still holds.
func (r *run) keepOutcomes(earlier *run, changes *reads.Changes) {
	keep := func(to, from int) {
		if old := earlier.tasks[from].outcome; r.stillHolds(old, earlier, changes) {
			r.tasks[to].outcome = old
		}
	}
	keep(wholeTask, wholeTask)
	for f, first := range r.firstOf {
		if from, unchanged := earlier.firstOf[f]; unchanged {
			for i := range 1 + len(f.Blocks()) {
				keep(first+i, from+i)
			}
		}
	}
	old := earlier.program.NewView()
	for to := r.firstSection; to < len(r.tasks); to++ {
		name := r.tasks[to].section.Name
		from := to - r.firstSection + earlier.firstSection
		if from < len(earlier.tasks) && earlier.tasks[from].section.Name == name {
			keep(to, from)
		} else if s := old.Section(name); s != nil {
			keep(to, earlier.firstSection+s.Index())
		}
	}
}

// planLevel plans a run on a level: on all that it adds, and on what it changes of its base.
// earlier is the run on the same level before an edit, or nil.
func (r *run) planLevel(base, earlier *run) {
	r.base = base
	view := r.program.NewView()
	if !r.hooks.tracked {
		r.listTasks(slices.Concat(base.program.Files, r.program.Files), slices.Collect(view.Sections()))
		r.replaced = base.tasks
		r.markDue()
		return
	}
	r.changes = r.program.ChangesSince(base.program)
	addStaleFacts(r.changes, base, true)
	own := slices.Collect(r.program.OwnSections())
	r.listTasks(r.program.Files, own)
	planned := map[int32]bool{}
	for _, s := range own {
		if i := base.firstSection + s.Index(); i < len(base.tasks) {
			planned[int32(i)] = true
			r.replaced = append(r.replaced, base.tasks[i])
		}
	}
	for _, i := range base.affectedBy(r.changes) {
		if !planned[i] {
			r.tasks = append(r.tasks, task{subject: base.tasks[i].subject})
			r.replaced = append(r.replaced, base.tasks[i])
		}
	}
	if earlier != nil && earlier.tracks && earlier.base != nil && base.edits != nil {
		r.keepLevelOutcomes(earlier)
	}
	r.markDue()
}

// keepLevelOutcomes is keepOutcomes for a level, whose tasks have no fixed positions.
func (r *run) keepLevelOutcomes(earlier *run) {
	changes := r.program.LevelChangesSince(earlier.program)
	if changes == nil {
		return
	}
	changes.Below = r.base.edits
	r.carriedFacts = addStaleFacts(changes, earlier, false)
	old := make(map[lastingSubject]*outcome, len(earlier.tasks))
	for _, t := range earlier.tasks[wholeTask:] {
		old[t.lasting()] = t.outcome
	}
	for i := wholeTask; i < len(r.tasks); i++ {
		t := &r.tasks[i]
		if kept := old[t.lasting()]; kept != nil && r.stillHolds(kept, earlier, changes) {
			t.outcome = kept
		}
	}
}

// A lastingSubject is the same for a subject before and after an edit elsewhere.
type lastingSubject struct {
	file    *model.File
	block   *model.Block
	section string
	whole   bool
}

func (s subject) lasting() lastingSubject {
	lasting := lastingSubject{file: s.file, block: s.block, whole: s.whole}
	if s.section != nil {
		lasting.section = s.section.Name
	}
	return lasting
}

// affectedBy returns, in order, the tasks that may come out differently after some changes.
func (r *run) affectedBy(changes *reads.Changes) []int32 {
	var asked []int32
	for _, topic := range changes.Topics() {
		asked = append(asked, r.byTopic()[topic]...)
	}
	slices.Sort(asked)
	return slices.DeleteFunc(slices.Compact(asked), func(i int32) bool { return !changes.Affect(&r.tasks[i].reads) })
}

// indexTopics returns the tasks that have asked about each topic, without those that each level runs anyway.
func (r *run) indexTopics() map[reads.Topic][]int32 {
	byTopic := make(map[reads.Topic][]int32, 3*len(r.tasks))
	for i := firstFile; i < len(r.tasks); i++ {
		for _, topic := range r.tasks[i].reads.Topics() {
			byTopic[topic] = append(byTopic[topic], int32(i))
		}
	}
	return byTopic
}
