package plan

import (
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
)

// A Plan is a compiled section.
type Plan struct {
	Section string
	Exists  bool
	Reader  *field.Reader
	// HasCommands is whether reading the spec may run a command.
	HasCommands bool
	// Leaf is nil unless each item is no more than a row.
	Leaf *Leaf
	// Errors are what can go wrong with the spec and the listed components, whatever is drawn.
	Errors []*ast.DiagnosticError

	cache          *Cache
	lineage        []string
	spec           *spec.Spec // complete except for the varying keys
	varying        spec.Keys
	integerSources field.Sources
	components     map[*column.Property]*ComponentPlan
	recent         *ComponentPlan
	shared         *spec.Prototype // nil if the items differ in more than their draws from ranges
	table          *column.Table
	lists          [2]*field.Lookup
}

func (c *Cache) compile(section string) *Plan {
	sectionPlan := &Plan{
		Section:    section,
		Reader:     field.NewReader(&c.Sections),
		cache:      c,
		components: map[*column.Property]*ComponentPlan{},
	}
	sectionPlan.Reader.SkipsUnavailable = c.IsTrial
	sectionPlan.Exists = sectionPlan.Reader.Exists(section) && c.Cursor.Section(section).Name() == section
	if !sectionPlan.Exists {
		return sectionPlan
	}
	sectionPlan.lineage = sectionPlan.Reader.Lineage(section)
	for list, key := range listKeys {
		sectionPlan.lists[list] = sectionPlan.Reader.LookUp(section, key)
	}
	computed := sectionPlan.probeSpec()
	if computed&spec.ComponentList == 0 {
		sectionPlan.compileComponents()
	}
	return sectionPlan
}

// probeSpec reads the keys that are the same for each item, and returns those that have commands.
func (p *Plan) probeSpec() (computed spec.Keys) {
	r := specReader{Session: field.NewProbe(p.Reader), plan: p, spec: p.blankSpec()}
	r.read(spec.AllKeys)
	p.spec = r.spec
	p.varying = r.spec.Drawn | r.computed
	p.integerSources = r.Probe.IntegerSources
	p.Errors = r.errs
	// Which other keys count depends on the collection, so one that varies leaves them all open.
	p.HasCommands = r.computed != 0 || p.varying&spec.CollectionKey != 0
	if p.HasCommands || len(r.errs) > 0 {
		p.varying = spec.AllKeys
	}
	return r.computed
}

func (p *Plan) blankSpec() *spec.Spec {
	itemSpec := spec.New("", spec.Single)
	itemSpec.Section = p.Section
	itemSpec.Lineage = p.lineage
	return itemSpec
}

// compileComponents binds all listed components before it compiles any. A range that one of them reads as an integer
// must give the others that integer too.
func (p *Plan) compileComponents() {
	var bound []*ComponentPlan
	for _, component := range p.spec.Components {
		componentPlan := p.bind(component)
		bound = append(bound, componentPlan)
		p.integerSources = append(p.integerSources, componentPlan.IntegerSources...)
		p.Errors = append(p.Errors, componentPlan.Errors...)
	}
	var baselines []*spec.Baseline
	for _, componentPlan := range bound {
		componentPlan.compile(p)
		baselines = append(baselines, componentPlan.Baseline)
	}
	p.table = p.cache.store.TableFor(p.spec.Components)
	if p.varying == 0 && !slices.Contains(baselines, nil) {
		p.shared = &spec.Prototype{Spec: p.spec, Baselines: baselines}
		p.Leaf = p.newLeaf()
	}
}

// ReadSpec reads the spec of one item.
func (p *Plan) ReadSpec(session *field.Session) (*spec.Spec, error) {
	switch p.varying {
	case 0:
		return p.spec, nil
	case spec.AllKeys:
		return p.read(session, p.blankSpec(), spec.AllKeys)
	}
	itemSpec := *p.spec
	itemSpec.Drawn = 0
	return p.read(session, &itemSpec, p.varying)
}

// RefreshSpec returns an item's spec by the present config. Keys that were drawn, or count only in a spawn, stay.
func (p *Plan) RefreshSpec(session *field.Session, old *spec.Spec) (*spec.Spec, error) {
	itemSpec := *old
	itemSpec.Lineage = p.lineage
	return p.read(session, &itemSpec, spec.AllKeys&^spec.SpawnOnlyKeys&^old.Drawn)
}

func (p *Plan) read(session *field.Session, itemSpec *spec.Spec, keys spec.Keys) (*spec.Spec, error) {
	session.IntegerSources = p.integerSources
	r := specReader{Session: session, plan: p, spec: itemSpec}
	r.read(keys)
	if len(r.errs) > 0 {
		return nil, r.errs[0]
	}
	return itemSpec, nil
}

// StaticSpec returns the spec as far as it is known without making an item, which lacks what commands give.
func (p *Plan) StaticSpec() *spec.Spec { return p.spec }

// Table returns the table for the components of one of the plan's specs.
func (p *Plan) Table(itemSpec *spec.Spec) *column.Table {
	if p.table != nil && slices.Equal(itemSpec.Components, p.spec.Components) {
		return p.table
	}
	return p.cache.store.TableFor(itemSpec.Components)
}

// SharedPrototype returns what config gives each item with a spec, or nil if the caller must put that together.
func (p *Plan) SharedPrototype(itemSpec *spec.Spec) *spec.Prototype {
	if itemSpec != p.spec {
		return nil
	}
	return p.shared
}

// A List is a key that names the sections of further items.
type List int

// The lists.
const (
	Children List = iota
	Contents
)

var listKeys = [...]string{Children: "ChildList", Contents: "ContentList"}

// List looks up a list as it is now, since the commands of its earlier items may have changed it.
func (p *Plan) List(list List) *field.Lookup {
	if p.Reader.IsValid() {
		return p.lists[list]
	}
	return p.Reader.LookUp(p.Section, listKeys[list])
}

func isUnset(lookup *field.Lookup) bool {
	return !lookup.IsSet() || lookup.IsBlank()
}
