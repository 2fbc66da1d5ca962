// Package build makes items from plans, and brings live items up to date with them.
//
// Like the rules of collections, it changes the state as it goes, within an attempt that the caller takes back if it
// fails. Most attempts write nothing to the config. One that is about to run a command returns [ErrNeedsBatch],
// and the caller starts it again in a batch of the cursor, so that those writes can be taken back too.
package build

import (
	"cmp"
	"errors"
	"reflect"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/objects/internal/collection"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/plan"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// The limits of one attempt.
const (
	MaxItems = 1_000_000
	MaxDepth = 1000
	// maxBlanks bounds the items of lists that give no item, which take time too.
	maxBlanks = 10 * MaxItems
)

// ErrNeedsBatch asks for the attempt to be made again in a batch. A batch for each would make other writers wait.
var ErrNeedsBatch = errors.New("the attempt needs a batch")

// A Builder makes the items of one world.
type Builder struct {
	*state.State
	Plans *plan.Cache
	Rules collection.Rules
	// Handle returns an item as a field holds it.
	Handle func(tree.Slot) reflect.Value
	// SkipsMissing is whether an item that is missing or cannot be computed is left out of its list.
	SkipsMissing bool
	// Skipped are the errors of the items that this attempt has left out.
	Skipped []error

	batched bool
	version uint64
	reads   bool             // the attempt has read config
	chain   []form.Reference // the sections being built, outermost first
	items   int
	blanks  int
	session field.Session
	pending []pendingReference
}

// Init prepares a builder.
func (b *Builder) Init(s *state.State, plans *plan.Cache) {
	b.State, b.Plans = s, plans
	b.Rules.State = s
	b.Rules.Make = func(section form.Reference, parent tree.Slot, kind form.Collection) (tree.Slot, error) {
		return b.Build(Order{Section: section, Parent: parent, shell: kind})
	}
}

// Start begins an attempt.
func (b *Builder) Start(batched bool) {
	b.batched, b.version, b.reads = batched, b.Plans.Cursor.Version(), false
	b.chain, b.items, b.blanks, b.pending, b.Skipped = b.chain[:0], 0, 0, nil, nil
	b.Unsettled = b.Unsettled[:0]
}

// Finish ends an attempt that has come to err, and returns its final error.
func (b *Builder) Finish(err error) error {
	if err == nil && b.pending != nil {
		err = b.resolveReferences()
	}
	if !b.batched && b.reads && b.Plans.Cursor.Version() != b.version {
		return ErrNeedsBatch // another goroutine wrote or reloaded, and no item may be half old and half new
	}
	return err
}

func (b *Builder) planFor(section string) *plan.Plan {
	b.reads = true
	return b.Plans.For(section)
}

// allow fails if commands are about to run outside a batch.
func (b *Builder) allow(commands bool) error {
	if commands && !b.batched {
		return ErrNeedsBatch
	}
	return nil
}

// An Order is a section to make an item from, and where the item goes.
type Order struct {
	Section        form.Reference
	Parent, Holder tree.Slot
	// ID stands in for the section's, unless it is empty.
	ID string
	// shell is the collection that the item must be, if the caller gives it its quantity or contents.
	shell form.Collection
}

// Build makes an item with all its children and contents. It returns what the item has become, which may be None.
func (b *Builder) Build(o Order) (slot tree.Slot, err error) {
	b.chain = append(b.chain, o.Section)
	b.items++
	p := b.planFor(o.Section.Name)
	switch {
	case b.items > MaxItems || len(b.chain) > MaxDepth || b.blanks > maxBlanks:
		err = b.excess()
	case !p.Exists:
		err = b.Plans.Sections.Missing(p.Section)
	default:
		slot, err = b.assemble(p, &o)
	}
	if err != nil {
		err = b.trace(err, b.chain)
	}
	b.chain = b.chain[:len(b.chain)-1]
	return slot, err
}

// trace adds to an error the chain of sections that led to it.
func (b *Builder) trace(err error, chain []form.Reference) error {
	if !fault.NeedsChain(err) {
		return err
	}
	links := make([]fault.Link, len(chain))
	for i, named := range chain {
		links[i] = fault.Link{Section: named.Name, Place: named.From.Place()}
	}
	links[0].Place = cmp.Or(links[0].Place, b.Plans.Cursor.Section(chain[0].Name).Place())
	return fault.WithChain(err, links)
}

// TooMany returns the error for more than MaxItems.
func TooMany() error { return fault.New(fault.ErrLimit, "one spawn may make %d items", MaxItems) }

// excess says why a spawn does not end. A section may come up twice in a chain, if a % value ends it in time.
func (b *Builder) excess() error {
	seen := map[string]bool{}
	for i, link := range b.chain {
		if seen[link.Name] {
			return b.trace(fault.New(fault.ErrCycle, "%s contains itself", ast.Quote(link.Name)), b.chain[:i+1])
		}
		seen[link.Name] = true
	}
	switch {
	case len(b.chain) > MaxDepth:
		return fault.New(fault.ErrLimit, "one spawn may be %d levels deep", MaxDepth)
	case b.blanks > maxBlanks:
		return fault.New(fault.ErrLimit, "one spawn may pass over %d blank items of lists", maxBlanks)
	}
	return TooMany()
}

// Stamp makes an item that is only a row. It needs no attempt, as it cannot fail.
func (b *Builder) Stamp(parent tree.Slot, stamp *plan.Stamp) tree.Slot {
	slot, row := b.Create(parent, stamp.Given.ID.Name, stamp.Given, stamp.Table)
	var seed uint64
	if stamp.Draws {
		seed = b.NewSeed()
		b.SetSeed(slot, seed)
	}
	stamp.Fill(row, seed)
	return slot
}

// NewSeed draws the seed of an item.
func (b *Builder) NewSeed() uint64 {
	b.Journal.Start()
	return field.NewSeed(b.Plans.Cursor.Random())
}

// StampMany is Stamp for the last count rows of the stamp's table.
func (b *Builder) StampMany(parent tree.Slot, stamp *plan.Stamp, count int) {
	if stamp.Draws {
		b.Reserve(parent, stamp.Given.Form, stamp.Table, count)
		for range count {
			b.Stamp(parent, stamp)
		}
		return
	}
	b.CreateMany(parent, stamp.Given, stamp.Table, count)
	end := len(stamp.Table.Slots)
	stamp.FillMany(end-count, end)
}

func (b *Builder) assemble(p *plan.Plan, o *Order) (slot tree.Slot, err error) {
	isStamped := p.Stamp != nil && o.ID == "" && o.shell == form.Single
	if isStamped {
		slot = b.Stamp(o.Parent, p.Stamp)
	} else {
		slot, err = b.create(p, o)
	}
	if err != nil {
		return tree.None, err
	}
	kind := b.Form(slot).Collection
	// It is put in place before it has children, as the parent of their contents depends on whether it is held.
	if o.Holder != tree.None && !kind.IsAnonymous() {
		_, err = b.Rules.Put(slot, o.Holder)
	}
	if err != nil || isStamped {
		return slot, err
	}
	if err := b.buildList(p, plan.Children, Order{Parent: slot}); err != nil {
		return tree.None, err
	}
	if kind.IsAnonymous() || kind == form.Bundle {
		b.Rules.MarkFixtures(slot)
	}
	if o.shell != form.Single {
		return slot, nil
	}
	return b.fillCollection(p, slot, o.Holder)
}

// create makes an item with its form and its components.
func (b *Builder) create(p *plan.Plan, o *Order) (tree.Slot, error) {
	b.session = field.Session{Reader: p.Reader}
	f, err := b.formFor(p, o)
	if err != nil {
		return tree.None, err
	}
	given := p.Shared(f)
	isShared := given != nil
	if !isShared {
		given = &form.Given{Form: f}
	}
	slot, _ := b.Create(o.Parent, cmp.Or(o.ID, f.ID.Name), given, p.Table(f))
	for _, c := range f.Components {
		origin, err := b.fill(slot, p, c)
		if err != nil {
			return tree.None, err
		}
		if !isShared && origin != nil {
			given.Origins = append(given.Origins, origin)
		}
	}
	b.SetSeed(slot, b.session.Seed)
	return slot, nil
}

// formFor returns the form of the item that is ordered, if it can be made there.
func (b *Builder) formFor(p *plan.Plan, o *Order) (*form.Form, error) {
	if err := b.allow(p.Commands); err != nil {
		return nil, err
	}
	f, err := p.Form(&b.session)
	if err != nil {
		return nil, err
	}
	if o.shell != form.Single && f.Collection != o.shell {
		const why = "%s must be a %v here; give it Collection = %[2]v"
		return nil, fault.New(fault.ErrValue, why, ast.Quote(p.Section), o.shell)
	}
	return f, b.checkPath(f, o)
}

// checkPath fails if the id was chosen and is taken. Other ids are numbered, as are those that the rules make.
func (b *Builder) checkPath(f *form.Form, o *Order) error {
	id := form.Reference{Name: o.ID}
	if o.ID == "" && f.ChosenID && o.shell == form.Single {
		id = f.ID
	}
	if id.Name == "" {
		return nil
	}
	if taken := b.Tree.Locate(o.Parent, id.Name); taken != tree.None {
		err := fault.New(fault.ErrID, "there is already an item at %s", ast.Quote(b.Path(taken)))
		return fault.At(err, id.From.Place())
	}
	return nil
}

// fillCollection gives a new item its quantity or its contents, and returns what it has become.
func (b *Builder) fillCollection(p *plan.Plan, slot, holder tree.Slot) (tree.Slot, error) {
	f := b.Form(slot)
	switch {
	case f.Collection.Holds():
		err := b.buildList(p, plan.Contents, Order{Parent: b.Home(slot), Holder: slot})
		if err != nil || f.Collection == form.Container {
			return slot, err
		}
		return b.Rules.FinishBundle(slot)
	case f.Collection == form.Single:
		return slot, nil
	case f.Quantity == 0:
		b.Destroy(slot)
		return tree.None, nil
	}
	b.SetParts(slot, collection.PartsOf(f, f.Quantity))
	if holder == tree.None && f.Collection == form.Stack {
		return slot, b.Rules.CheckLoad(slot)
	}
	return b.Rules.Put(slot, holder)
}
