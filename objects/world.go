package objects

import (
	"reflect"
	"sync"

	"github.com/cfgtool/cfgtool/objects/internal/build"
	"github.com/cfgtool/cfgtool/objects/internal/plan"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
	"github.com/cfgtool/cfgtool/resolver"
)

// DefaultPlanCacheSize is how many compiled sections a world keeps.
const DefaultPlanCacheSize = 4096

// DefaultMaxSaveSize is how many bytes a save may have, which is enough for about three million small items.
const DefaultMaxSaveSize = 256 << 20

// A World is a tree of items, and the components and behaviours that they can have.
type World struct {
	state   state.State
	builder build.Builder
	plans   *plan.Cache
	cursor  *resolver.Cursor
	options

	registering sync.Mutex // Check may read the registry on another goroutine
	behaviors   []Behavior // by their indexes in the registry
	hooks       hooks
	observers   []*func(Step)
	loops       loops
	idlePasses  []*pass // those that have ended, whose memory is reused
}

type options struct {
	undo          bool
	steps         int
	planCacheSize int
	maxSaveSize   int
	allowUnknown  bool
	onSkip        func(error)
}

// An Option changes how a world works.
type Option func(*options)

// WithUndo records changes, and keeps the last steps of them for [World.Undo].
// With 0 it keeps none, which is enough for [World.Rollback] and [World.Observe].
func WithUndo(steps int) Option {
	return func(o *options) {
		o.undo = true
		o.steps = max(steps, 0)
	}
}

// WithPlanCacheSize sets how many compiled sections the world keeps. The least is 1.
func WithPlanCacheSize(sections int) Option {
	return func(o *options) { o.planCacheSize = max(sections, 1) }
}

// WithMaxSaveSize sets how many bytes [World.Save] may write and [World.Restore] may read.
func WithMaxSaveSize(bytes int) Option {
	return func(o *options) { o.maxSaveSize = bytes }
}

// WithUnknownNames lets config name components and behaviours that are not
// registered, as a tool must that does not have the engine. Items keep only their names.
func WithUnknownNames() Option {
	return func(o *options) { o.allowUnknown = true }
}

// WithPartialSpawns lets a spawn go on without a child or a content whose section is missing, or which needs a
// % value that cannot be computed. Once the spawn has succeeded, skipped gets the error of each, up to 1,000.
func WithPartialSpawns(skipped func(error)) Option {
	return func(o *options) { o.onSkip = skipped }
}

// NewWorld returns a world with only its root. It reads config, and draws at random, through cursor.
func NewWorld(cursor *resolver.Cursor, with ...Option) *World {
	w := &World{cursor: cursor}
	w.options = options{planCacheSize: DefaultPlanCacheSize, maxSaveSize: DefaultMaxSaveSize}
	for _, option := range with {
		option(&w.options)
	}
	w.state.Init(cursor, w.undo, w.steps)
	w.plans = plan.NewCache(cursor, plan.NewRegistry(w.allowUnknown), &w.state.Columns, w.planCacheSize)
	w.builder.Init(&w.state, w.plans)
	w.builder.SkipsMissing = w.onSkip != nil
	w.builder.Handle = func(slot tree.Slot) reflect.Value { return reflect.ValueOf(w.item(slot)) }
	return w
}

// Root returns the context at the top of the tree. Its path is "/", and it cannot be deleted.
func (w *World) Root() Item { return w.item(tree.Root) }

// Len returns the number of items, without the root.
func (w *World) Len() int { return w.state.Tree.Len() }

// Refresh gives live items what their sections say now, after a reload or a write to the config. It ends the open step,
// and is a step of its own. If any item cannot take its new values, it fails and changes nothing.
//
// What was drawn stays, and so does what the game has written:
//   - a setting that it has set, and a component that it has added with a value;
//   - a field that [Property.Set] has ever changed, or that [Component.Keep] has named;
//   - a field that differs from what config gave it, which is how writes through [Property.Ptr] and
//     [Property.Write] show.
//
// A component that has joined a ComponentList is added. One that has left it is removed, unless the game has written
// to it. An item keeps its id, its kind of collection, its quantity, its children and its contents.
func (w *World) Refresh() error {
	if err := w.checkUnlocked(); err != nil {
		return err
	}
	w.endStep()
	_, err := w.run(func() (tree.Slot, error) { return tree.None, w.builder.Refresh() })
	w.endStep()
	w.finish()
	return err
}
