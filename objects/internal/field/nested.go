package field

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/resolver"
)

// section fills a struct or a map from the section that a value names.
func (d *decoder) section(shape *Shape, v resolver.Value, into reflect.Value, path string) error {
	var names []string // A probe gets each name that can be drawn.
	err := d.leaf(v, path, func(item resolver.Value) error {
		name, _ := item.String()
		if name == "" {
			return nil
		}
		names = append(names, name)
		return d.checkNested(nestedSection{name, shape})
	})
	if err != nil {
		return err
	}
	outerScope := d.scope
	outerItem := d.item
	d.scope = mix((d.scope ^ d.source.sourceID) + uint64(d.item))
	d.item = 0
	for _, name := range names {
		d.fillNested(nestedSection{name, shape}, into, path)
	}
	d.scope = outerScope
	d.item = outerItem
	return nil
}

// mix scrambles a number, as the last step of SplitMix64 does.
func mix(n uint64) uint64 {
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return n ^ n>>31
}

func (d *decoder) checkNested(n nestedSection) error {
	d.sections++
	mayEndByDraw := d.Probe != nil && len(d.drawn) > 0
	switch {
	case !d.Exists(n.section) || !d.Cursor.Section(n.section).Declared():
		return fault.From(wrongType{d.Sections.Missing(n.section).Error()})
	case d.sections > maxSections:
		return fmt.Errorf("%w: one struct may hold %d sections", fault.ErrLimit, maxSections)
	case slices.Contains(d.open, n) && !mayEndByDraw:
		return fmt.Errorf("%w: %s contains itself", fault.ErrCycle, ast.Quote(n.section))
	case len(d.open) > resolver.MaxChain:
		return fmt.Errorf("%w: structs may be %d deep", fault.ErrLimit, resolver.MaxChain)
	}
	return nil
}

func (d *decoder) fillNested(n nestedSection, into reflect.Value, path string) {
	if d.Probe != nil {
		if d.probed[n] {
			return
		}
		d.probed[n] = true
	}
	d.open = append(d.open, n)
	if n.shape.Kind == Map {
		d.entries(n, into, path)
	}
	for i := range n.shape.Fields {
		f := &n.shape.Fields[i]
		d.field(f, source{d.LookUp(n.section, f.Key), -1}, into, path)
	}
	d.open = d.open[:len(d.open)-1]
}

// entries makes a map of a section's keys. A blank one is left out, so that an heir can drop an entry.
func (d *decoder) entries(n nestedSection, into reflect.Value, path string) {
	shape := n.shape
	into.Set(reflect.MakeMap(shape.Type))
	for _, name := range d.keys(n.section) {
		lookup := d.LookUp(n.section, name)
		if lookup.IsBlank() || !lookup.IsSet() {
			continue
		}
		err := d.withSource(lookup, func() error { return d.entry(shape, lookup, into, path) })
		if err != nil {
			d.fail(path, lookup, err)
		}
	}
}

// entry reads a key's name as the key of a map, and its value as the element.
func (d *decoder) entry(shape *Shape, lookup *Lookup, into reflect.Value, path string) error {
	key := reflect.New(shape.Key.Type).Elem()
	err := d.withText(lookup.Key, false, func(text resolver.Value) error { return d.scalar(shape.Key, text, key) })
	inner := entryPath(path, key)
	if err != nil || d.skip.covers(inner) {
		return err
	}
	element := reflect.New(shape.Elem.Type).Elem()
	err = d.value(shape.Elem, lookup.Value, element, inner)
	into.SetMapIndex(key, element)
	return err
}

func entryPath(path string, key reflect.Value) string { return join(path, fmt.Sprint(key)) }
