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
	"github.com/cfgtool/cfgtool/objects/internal/plan"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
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

	batched       bool
	version       uint64
	hasReadConfig bool
	chain         []spec.Reference // the sections being built, outermost first
	items         int
	blanks        int
	session       field.Session
	pending       []pendingReference
}

// Init prepares a builder.
func (b *Builder) Init(items *state.State, plans *plan.Cache) {
	b.State = items
	b.Plans = plans
	b.Rules.State = items
	b.Rules.BuildEmpty = func(section spec.Reference, parent tree.Slot, kind spec.Collection) (tree.Slot, error) {
		return b.Build(Request{Section: section, Parent: parent, emptyAs: kind})
	}
}

// Start begins an attempt.
func (b *Builder) Start(batched bool) {
	b.batched = batched
	b.version = b.Plans.Cursor.Version()
	b.hasReadConfig = false
	b.chain = b.chain[:0]
	b.items = 0
	b.blanks = 0
	b.pending = nil
	b.Skipped = nil
	b.ShrunkBundles = b.ShrunkBundles[:0]
}

// Finish ends an attempt whose operation returned err, and returns its final error.
func (b *Builder) Finish(err error) error {
	if err == nil && b.pending != nil {
		err = b.resolveReferences()
	}
	configChanged := b.hasReadConfig && b.Plans.Cursor.Version() != b.version
	if configChanged && !b.batched {
		return ErrNeedsBatch // Another goroutine wrote or reloaded, and no item may be half old and half new.
	}
	return err
}

func (b *Builder) planFor(section string) *plan.Plan {
	b.hasReadConfig = true
	return b.Plans.Get(section)
}

// requireBatch fails if commands are about to run outside a batch.
func (b *Builder) requireBatch(commands bool) error {
	if commands && !b.batched {
		return ErrNeedsBatch
	}
	return nil
}

// A Request is a section to make an item from, and where the item goes.
type Request struct {
	Section        spec.Reference
	Parent, Holder tree.Slot
	// ID stands in for the section's, unless it is empty.
	ID string
	// emptyAs is the collection that the item must be, if the caller gives it its quantity or contents.
	emptyAs spec.Collection
}

// Build makes an item with all its children and contents. It returns what the item has become, which may be None.
func (b *Builder) Build(request Request) (slot tree.Slot, err error) {
	b.chain = append(b.chain, request.Section)
	b.items++
	sectionPlan := b.planFor(request.Section.Name)
	switch {
	case b.items > MaxItems || len(b.chain) > MaxDepth || b.blanks > maxBlanks:
		err = b.limitError()
	case !sectionPlan.Exists:
		err = b.Plans.Sections.Missing(sectionPlan.Section)
	default:
		slot, err = b.assemble(sectionPlan, &request)
	}
	if err != nil {
		err = b.withChain(err, b.chain)
	}
	b.chain = b.chain[:len(b.chain)-1]
	return slot, err
}

// withChain adds to an error the chain of sections that led to it.
func (b *Builder) withChain(err error, chain []spec.Reference) error {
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

// TooManyItems returns the error for more than MaxItems.
func TooManyItems() error {
	return fault.New(fault.ErrLimit, "one spawn may make %d items", MaxItems)
}

// limitError returns the error for a spawn that is past a limit. Only now is a cycle an error:
// a section may come up twice in a chain, if a % value ends it in time.
func (b *Builder) limitError() error {
	seen := map[string]bool{}
	for i, link := range b.chain {
		if seen[link.Name] {
			return b.withChain(fault.New(fault.ErrCycle, "%s contains itself", ast.Quote(link.Name)), b.chain[:i+1])
		}
		seen[link.Name] = true
	}
	switch {
	case len(b.chain) > MaxDepth:
		return fault.New(fault.ErrLimit, "one spawn may be %d levels deep", MaxDepth)
	case b.blanks > maxBlanks:
		return fault.New(fault.ErrLimit, "one spawn may pass over %d blank items of lists", maxBlanks)
	}
	return TooManyItems()
}

// SpawnLeaf makes an item that is only a row. It needs no attempt, as it cannot fail.
func (b *Builder) SpawnLeaf(parent tree.Slot, leaf *plan.Leaf) tree.Slot {
	slot, row := b.Create(parent, leaf.Prototype.ID.Name, leaf.Prototype, leaf.Table)
	var seed uint64
	if leaf.Draws {
		seed = b.NewSeed()
		b.SetSeed(slot, seed)
	}
	leaf.Fill(row, seed)
	return slot
}

// NewSeed draws the seed of an item.
func (b *Builder) NewSeed() uint64 {
	b.Journal.Start()
	return field.NewSeed(b.Plans.Cursor.Random())
}

// SpawnLeaves is SpawnLeaf for count items, which get the last rows of the leaf's table.
func (b *Builder) SpawnLeaves(parent tree.Slot, leaf *plan.Leaf, count int) {
	if leaf.Draws {
		b.Reserve(parent, leaf.Prototype.Spec, leaf.Table, count)
		for range count {
			b.SpawnLeaf(parent, leaf)
		}
		return
	}
	b.CreateMany(parent, leaf.Prototype, leaf.Table, count)
	end := len(leaf.Table.Slots)
	leaf.FillMany(end-count, end)
}

func (b *Builder) assemble(sectionPlan *plan.Plan, request *Request) (slot tree.Slot, err error) {
	firstPending := len(b.pending)
	isLeaf := sectionPlan.Leaf != nil && request.ID == "" && request.emptyAs == spec.Single
	if isLeaf {
		slot = b.SpawnLeaf(request.Parent, sectionPlan.Leaf)
	} else {
		slot, err = b.create(sectionPlan, request)
	}
	if err != nil {
		return tree.None, err
	}
	kind := b.Spec(slot).Collection
	// It is put in place before it has children, as the parent of their contents depends on whether it is held.
	if request.Holder != tree.None && !kind.HasQuantity() {
		_, err = b.Rules.Put(slot, request.Holder)
	}
	if err != nil || isLeaf {
		return slot, err
	}
	if err := b.buildList(sectionPlan, plan.Children, Request{Parent: slot}); err != nil {
		return tree.None, err
	}
	if kind.HasQuantity() || kind == spec.Bundle {
		b.Rules.MarkBuiltIn(slot)
	}
	if request.emptyAs != spec.Single {
		return slot, nil
	}
	if kind.HasQuantity() {
		b.resolveBeforeMerge(b.pending[firstPending:])
	}
	return b.fillCollection(sectionPlan, slot, request.Holder)
}

// create makes an item with its spec and its components.
func (b *Builder) create(sectionPlan *plan.Plan, request *Request) (tree.Slot, error) {
	b.session = field.Session{Reader: sectionPlan.Reader}
	itemSpec, err := b.specFor(sectionPlan, request)
	if err != nil {
		return tree.None, err
	}
	prototype := sectionPlan.SharedPrototype(itemSpec)
	isShared := prototype != nil
	if !isShared {
		prototype = &spec.Prototype{Spec: itemSpec}
	}
	slot, _ := b.Create(request.Parent, cmp.Or(request.ID, itemSpec.ID.Name), prototype, sectionPlan.Table(itemSpec))
	for _, component := range itemSpec.Components {
		baseline, err := b.fill(slot, sectionPlan, component)
		if err != nil {
			return tree.None, err
		}
		if !isShared && baseline != nil {
			prototype.Baselines = append(prototype.Baselines, baseline)
		}
	}
	b.SetSeed(slot, b.session.Seed)
	return slot, nil
}

// specFor returns the spec of the item that is requested, if it can be made there.
func (b *Builder) specFor(sectionPlan *plan.Plan, request *Request) (*spec.Spec, error) {
	if err := b.requireBatch(sectionPlan.HasCommands); err != nil {
		return nil, err
	}
	itemSpec, err := sectionPlan.ReadSpec(&b.session)
	if err != nil {
		return nil, err
	}
	if request.emptyAs != spec.Single && itemSpec.Collection != request.emptyAs {
		const why = "%s must be a %v here; give it Collection = %[2]v"
		return nil, fault.New(fault.ErrValue, why, ast.Quote(sectionPlan.Section), request.emptyAs)
	}
	return itemSpec, b.checkPath(itemSpec, request)
}

// checkPath fails if the id was chosen and is taken. Other ids are numbered, as are those of the items
// that the rules of collections make.
func (b *Builder) checkPath(itemSpec *spec.Spec, request *Request) error {
	id := spec.Reference{Name: request.ID}
	if request.ID == "" && itemSpec.HasExplicitID && request.emptyAs == spec.Single {
		id = itemSpec.ID
	}
	if id.Name == "" {
		return nil
	}
	if taken := b.Tree.Locate(request.Parent, id.Name); taken != tree.None {
		err := fault.New(fault.ErrID, "there is already an item at %s", ast.Quote(b.Path(taken)))
		return fault.At(err, id.From.Place())
	}
	return nil
}

// fillCollection gives a new item its quantity or its contents, and returns what it has become.
func (b *Builder) fillCollection(sectionPlan *plan.Plan, slot, holder tree.Slot) (tree.Slot, error) {
	itemSpec := b.Spec(slot)
	switch {
	case itemSpec.Collection.HasContents():
		err := b.buildList(sectionPlan, plan.Contents, Request{Parent: b.EnclosingContext(slot), Holder: slot})
		if err != nil || itemSpec.Collection == spec.Container {
			return slot, err
		}
		return b.Rules.FinishBundle(slot)
	case itemSpec.Collection == spec.Single:
		return slot, nil
	case itemSpec.Quantity == 0:
		b.Destroy(slot)
		return tree.None, nil
	}
	b.SetParts(slot, collection.PartsOf(itemSpec, itemSpec.Quantity))
	if holder == tree.None && itemSpec.Collection == spec.Stack {
		return slot, b.Rules.CheckLoad(slot)
	}
	return b.Rules.Put(slot, holder)
}
