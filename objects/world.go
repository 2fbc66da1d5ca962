package objects

import (
	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/cfgtool/cfgtool/resolver"
)

// DefaultPlanCacheSize is how many compiled sections a world keeps.
const DefaultPlanCacheSize = 4096

// A World is a tree of items, and the components and behaviours that they can have.
type World struct {
	cursor *resolver.Cursor
	options

	nodes  []node // by slot
	free   []slot // a stack, so that undoing in reverse order finds each slot on top
	serial uint64 // of the newest item

	properties  []*property
	components  map[string]*property
	tables      []*table
	tableByKey  map[string]*table
	behaviors   map[string]*Behavior
	plans       *simplelru.LRU[string, *plan]
	recent      *plan // the one last used, which a loop of spawns finds without hashing
	childList   resolver.Key
	contentList resolver.Key

	locked    int // open queries and attempts, during which rows must stay where they are
	attempt   attempt
	history   history
	observers []*func(Step)
	notes     []Change

	unsettled     []Item // bundles that have lost an item
	doomed        []slot // scratch for destroy
	unvisited     []Item // scratch for passes
	deactivations int
}

type options struct {
	undo         bool
	steps        int
	planCount    int
	allowUnknown bool
}

// An Option changes how a world works.
type Option func(*options)

// WithUndo records changes, and keeps the last steps of them for [World.Undo].
// With 0 it keeps none, which is enough for [World.Rollback] and [World.Observe].
func WithUndo(steps int) Option {
	return func(o *options) { o.undo, o.steps = true, max(steps, 0) }
}

// WithPlanCacheSize sets how many compiled sections the world keeps. The least is 1.
func WithPlanCacheSize(sections int) Option {
	return func(o *options) { o.planCount = max(sections, 1) }
}

// WithUnknownNames lets config name components and behaviours that are not
// registered, as a tool must that does not have the engine. Items keep only their names.
func WithUnknownNames() Option {
	return func(o *options) { o.allowUnknown = true }
}

// NewWorld returns a world with only its root. It reads config, and draws at random, through cursor.
func NewWorld(cursor *resolver.Cursor, with ...Option) *World {
	w := &World{
		cursor:      cursor,
		options:     options{planCount: DefaultPlanCacheSize},
		serial:      1,
		components:  map[string]*property{},
		tableByKey:  map[string]*table{},
		behaviors:   map[string]*Behavior{},
		childList:   cursor.Config().Key("ChildList"),
		contentList: cursor.Config().Key("ContentList"),
	}
	for _, option := range with {
		option(&w.options)
	}
	w.plans, _ = simplelru.NewLRU[string, *plan](w.planCount, nil) // fails only for a size below 1
	w.forgetPlans()
	w.history.recording = w.undo
	w.nodes = []node{nobody, root: {serial: w.serial, traits: &traits{form: &form{context: true}, table: w.tableOf(nil)}}}
	w.nodes[root].table.add(root)
	return w
}

// Root returns the context at the top of the tree. Its path is "/", and it cannot be deleted.
func (w *World) Root() Item { return w.item(root) }

// Len returns the number of items, without the root.
func (w *World) Len() int { return len(w.nodes) - len(w.free) - int(root) - 1 }
