package rule

import (
	"slices"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/reads"
)

// Planning lists the tasks of a run, and takes from another run each outcome that still holds.

// The positions of a run's first tasks.
const (
	programTask = iota
	wholeTask
	firstFileTask
)

// listTasks gives the run a task for the program, for each of some files and their blocks, and for each of some
// sections.
func (r *run) listTasks(files []*model.File, sections []*model.Section) {
	count := firstFileTask + len(files) + len(sections)
	for _, f := range files {
		count += len(f.Blocks())
	}
	r.tasks = make([]task, firstFileTask, count)
	r.tasks[wholeTask].whole = true
	r.taskOfFile = make(map[*model.File]int, len(files))
	for _, f := range files {
		r.taskOfFile[f] = len(r.tasks)
		r.addTask(subject{file: f})
		blocks := f.Blocks()
		for i := range blocks {
			r.addTask(subject{block: &blocks[i]})
		}
	}
	r.firstSectionTask = len(r.tasks)
	for _, s := range sections {
		r.addTask(subject{section: s})
	}
	r.tasksByTopic = sync.OnceValue(r.indexTopics)
}

func (r *run) addTask(on subject) { r.tasks = append(r.tasks, task{subject: on}) }

// listPending lists each task that has no outcome yet.
func (r *run) listPending() {
	if r.changes == nil && r.base == nil {
		r.pending = make([]int, 0, len(r.tasks))
	}
	for i := range r.tasks {
		if r.tasks[i].outcome == nil {
			r.pending = append(r.pending, i)
		}
	}
}

// planProgram plans a run on a program that is not a level. earlier is the run on the same variant before an edit,
// the run on the main program, or nil.
func (r *run) planProgram(earlier *run) {
	sections := make([]*model.Section, 0, r.program.NewView().Len())
	sections = slices.AppendSeq(sections, r.program.OwnSections())
	r.listTasks(r.program.Files, sections)
	if earlier != nil && earlier.tracksReads && earlier.base == nil && r.hooks.tracked {
		r.changes = r.program.ChangesSince(earlier.program)
	}
	if r.changes != nil {
		r.keepFacts(earlier, r.changes)
		r.keepOutcomes(earlier)
	}
	r.listPending()
}

// stillHolds reports whether an outcome of an earlier run is what its task would give now.
func (r *run) stillHolds(old *outcome, earlier *run, changes *reads.Changes) bool {
	if changes.Affect(&old.reads) {
		return false
	}
	for _, d := range old.findings {
		isNoteStale := func(note ast.Note) bool { return r.isStale(note.Place, earlier) }
		if r.isStale(d.Place, earlier) || slices.ContainsFunc(d.Notes, isNoteStale) {
			return false
		}
	}
	return true
}

// isStale reports whether a place that an earlier run reported is in a file that was edited, or is no longer loaded.
func (r *run) isStale(at ast.Place, earlier *run) bool {
	name := at.File()
	wasEdited := r.program.Game.File(name) != earlier.program.Game.File(name)
	return wasEdited || earlier.program.Loads(name) && !r.program.Loads(name)
}

// keepOutcomes takes from an earlier run each outcome that still holds.
func (r *run) keepOutcomes(earlier *run) {
	keep := func(to, from int) {
		if old := earlier.tasks[from].outcome; r.stillHolds(old, earlier, r.changes) {
			r.tasks[to].outcome = old
		}
	}
	keep(wholeTask, wholeTask)
	for f, to := range r.taskOfFile {
		if from, unchanged := earlier.taskOfFile[f]; unchanged {
			for i := range 1 + len(f.Blocks()) {
				keep(to+i, from+i)
			}
		}
	}
	// The view finds a section quickly if it follows the last one.
	earlierView := earlier.program.NewView()
	for to := r.firstSectionTask; to < len(r.tasks); to++ {
		if s := earlierView.Section(r.tasks[to].section.Name); s != nil {
			keep(to, earlier.firstSectionTask+s.Index())
		}
	}
}

// planLevel plans a run on a level: on all that it adds, and on what it changes of its base.
// earlier is the run on the same level before an edit, or nil.
func (r *run) planLevel(base, earlier *run) {
	r.base = base
	if r.hooks.tracked {
		r.listLevelTasks()
	} else {
		files := slices.Concat(base.program.Files, r.program.Files)
		r.listTasks(files, slices.Collect(r.program.NewView().Sections()))
		r.replaced = base.tasks
	}
	if r.hooks.tracked && earlier != nil && earlier.tracksReads && earlier.base != nil && base.changes != nil {
		r.keepLevelOutcomes(earlier)
	}
	r.listPending()
}

// listLevelTasks lists the tasks for a level's own files and sections, and those of its base that it affects.
func (r *run) listLevelTasks() {
	base := r.base
	r.levelChanges = r.program.ChangesSince(base.program)
	addStaleFacts(r.levelChanges, base.usedFacts(), func(f AnyFact) bool { return !f.describe().sameInLevels })
	own := slices.Collect(r.program.OwnSections())
	r.listTasks(r.program.Files, own)
	listed := map[int32]bool{}
	for _, s := range own {
		if i := base.firstSectionTask + s.Index(); i < len(base.tasks) {
			listed[int32(i)] = true
			r.replaced = append(r.replaced, base.tasks[i])
		}
	}
	for _, i := range base.tasksAffectedBy(r.levelChanges) {
		if !listed[i] {
			r.addTask(base.tasks[i].subject)
			r.replaced = append(r.replaced, base.tasks[i])
		}
	}
}

// keepLevelOutcomes is keepOutcomes for a level, whose tasks have no fixed positions.
func (r *run) keepLevelOutcomes(earlier *run) {
	changes := r.program.LevelChangesSince(earlier.program)
	if changes == nil {
		return
	}
	changes.Base = r.base.changes
	r.keepFacts(earlier, changes)
	outcomes := make(map[subjectID]*outcome, len(earlier.tasks))
	for _, t := range earlier.tasks[wholeTask:] {
		outcomes[t.id()] = t.outcome
	}
	for i := wholeTask; i < len(r.tasks); i++ {
		t := &r.tasks[i]
		if old := outcomes[t.id()]; old != nil && r.stillHolds(old, earlier, changes) {
			t.outcome = old
		}
	}
}

// A subjectID is the same for a subject before and after an edit to another file.
type subjectID struct {
	file    *model.File
	block   *model.Block
	section string
	whole   bool
}

func (s subject) id() subjectID {
	id := subjectID{file: s.file, block: s.block, whole: s.whole}
	if s.section != nil {
		id.section = s.section.Name
	}
	return id
}

// tasksAffectedBy returns, in order, the positions of the tasks that may have another outcome after some changes.
func (r *run) tasksAffectedBy(changes *reads.Changes) []int32 {
	var candidates []int32
	for _, topic := range changes.Topics() {
		candidates = append(candidates, r.tasksByTopic()[topic]...)
	}
	slices.Sort(candidates)
	candidates = slices.Compact(candidates)
	return slices.DeleteFunc(candidates, func(i int32) bool { return !changes.Affect(&r.tasks[i].reads) })
}

// indexTopics returns the tasks that have read each topic, without those that each level runs anyway.
func (r *run) indexTopics() map[reads.Topic][]int32 {
	byTopic := make(map[reads.Topic][]int32, 3*len(r.tasks))
	for i := firstFileTask; i < len(r.tasks); i++ {
		for _, topic := range r.tasks[i].reads.Topics() {
			byTopic[topic] = append(byTopic[topic], int32(i))
		}
	}
	return byTopic
}
