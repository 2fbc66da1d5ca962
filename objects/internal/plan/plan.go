package plan

import (
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/form"
)

// A Plan is a compiled section.
type Plan struct {
	Section string
	Exists  bool
	Reader  *field.Reader
	// Commands is whether reading the form may run a command.
	Commands bool
	// Stamp is nil unless an item is no more than a row.
	Stamp *Stamp
	// Mistakes are what can go wrong with the form and the listed components, whatever is drawn.
	Mistakes []*ast.DiagnosticError

	cache   *Cache
	lineage []string
	form    *form.Form // but for the varying keys
	varying form.Keys
	whole   field.Sources
	parts   map[*column.Property]*Part
	recent  *Part
	shared  *form.Given // nil if the items differ in more than their draws from ranges
	table   *column.Table
	lists   [2]*field.Lookup
}

func (c *Cache) compile(section string) *Plan {
	p := &Plan{Section: section, Reader: field.NewReader(&c.Sections), cache: c, parts: map[*column.Property]*Part{}}
	p.Reader.SkipsUnavailable = c.Trial
	p.Exists = p.Reader.Exists(section) && c.Cursor.Section(section).Name() == section
	if !p.Exists {
		return p
	}
	p.lineage = p.Reader.Lineage(section)
	p.lists = [...]*field.Lookup{p.Reader.Look(section, listKeys[Children]), p.Reader.Look(section, listKeys[Contents])}
	computed := p.probeForm()
	if computed&form.ComponentList == 0 {
		p.compileParts()
	}
	return p
}

// probeForm reads the keys that are the same for each item, and returns those that have commands.
func (p *Plan) probeForm() (computed form.Keys) {
	r := formReader{Session: field.NewProbe(p.Reader), plan: p, form: p.blankForm()}
	r.read(form.AllKeys)
	p.form, p.varying, p.whole, p.Mistakes = r.form, r.form.Drawn|r.computed, r.Probe.Whole, r.errs
	// Which other keys count depends on the collection, so one that varies leaves them all open.
	p.Commands = r.computed != 0 || p.varying&form.CollectionKey != 0
	if p.Commands || len(r.errs) > 0 {
		p.varying = form.AllKeys
	}
	return r.computed
}

func (p *Plan) blankForm() *form.Form {
	f := form.New("", form.Single)
	f.Section, f.Lineage = p.Section, p.lineage
	return f
}

// compileParts binds all listed components before it compiles any, since one's integers are whole for the others too.
func (p *Plan) compileParts() {
	var parts []*Part
	for _, c := range p.form.Components {
		part := p.bind(c)
		parts, p.whole = append(parts, part), append(p.whole, part.Whole...)
		p.Mistakes = append(p.Mistakes, part.Mistakes...)
	}
	var origins []*form.Origin
	for _, part := range parts {
		part.compile(p)
		origins = append(origins, part.Origin)
	}
	p.table = p.cache.store.TableFor(p.form.Components)
	if p.varying == 0 && !slices.Contains(origins, nil) {
		p.shared = &form.Given{Form: p.form, Origins: origins}
		p.Stamp = p.newStamp()
	}
}

// Form reads the form of one item.
func (p *Plan) Form(s *field.Session) (*form.Form, error) {
	switch p.varying {
	case 0:
		return p.form, nil
	case form.AllKeys:
		return p.read(s, p.blankForm(), form.AllKeys)
	}
	f := *p.form
	f.Drawn = 0
	return p.read(s, &f, p.varying)
}

// Refreshed returns what an item's form is by the present config. Keys that were drawn, or count for life, stay.
func (p *Plan) Refreshed(s *field.Session, old *form.Form) (*form.Form, error) {
	f := *old
	f.Lineage = p.lineage
	return p.read(s, &f, form.AllKeys&^form.ForLife&^old.Drawn)
}

func (p *Plan) read(s *field.Session, f *form.Form, keys form.Keys) (*form.Form, error) {
	s.Whole = p.whole
	r := formReader{Session: s, plan: p, form: f}
	r.read(keys)
	if len(r.errs) > 0 {
		return nil, r.errs[0]
	}
	return f, nil
}

// Listed returns the form as far as it is known without making an item, which lacks what commands give.
func (p *Plan) Listed() *form.Form { return p.form }

// Table returns the table for the components of one of the plan's forms.
func (p *Plan) Table(f *form.Form) *column.Table {
	if p.table != nil && slices.Equal(f.Components, p.form.Components) {
		return p.table
	}
	return p.cache.store.TableFor(f.Components)
}

// Shared returns what config gives each item with a form, or nil if the caller must put that together.
func (p *Plan) Shared(f *form.Form) *form.Given {
	if f != p.form {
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
	if p.Reader.Current() {
		return p.lists[list]
	}
	return p.Reader.Look(p.Section, listKeys[list])
}

func isUnset(l *field.Lookup) bool { return !l.IsSet() || l.IsBlank() }
