package schema

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/resolver"
)

const otherKeys = ".OtherKeys"

// A valueType is a type of the schema language.
type valueType struct {
	list         string // its prefix, or ""
	alternatives []string
}

func (w *writer) typeOf(shape *field.Shape) valueType {
	switch shape.Kind {
	case field.Pointer, field.Range:
		return w.typeOf(shape.Elem)
	case field.List:
		return valueType{"list", w.typeOf(shape.Elem).alternatives}
	case field.Array:
		prefix := fmt.Sprintf("list(%d..%[1]d)", max(shape.Type.Len(), 1))
		return valueType{prefix, w.typeOf(shape.Elem).alternatives}
	}
	t := valueType{alternatives: []string{w.word(shape)}}
	if shape.Fallback != nil {
		t.alternatives = append(t.alternatives, w.typeOf(shape.Fallback).alternatives...)
	}
	return t
}

var plainWords = map[field.Kind]string{
	field.Text: "text", field.Item: "text", field.Bool: "bool", field.Float: "float", field.Duration: "duration",
	field.SectionName: "section", field.Vector: "vector", field.Color: "color", field.Enum: "text",
}

func (w *writer) word(shape *field.Shape) string {
	switch kind := shape.Kind; {
	case kind == field.Int || kind == field.Uint:
		return integer(shape)
	case kind == field.Vector && shape.IsInteger():
		return "vector(int)"
	case kind == field.Color && shape.Type != reflect.TypeFor[resolver.Color]():
		return "color(alpha)"
	case kind == field.Enum && areWords(shape.Words):
		return "word(" + strings.Join(shape.Words, " ") + ")"
	case kind == field.Struct || kind == field.Map:
		return w.section(shape)
	}
	return plainWords[shape.Kind]
}

func integer(shape *field.Shape) string {
	switch bits := shape.Type.Bits(); {
	case shape.Kind == field.Uint && bits < 64:
		return fmt.Sprintf("int(0..%d)", uint64(1)<<bits-1)
	case shape.Kind == field.Uint:
		return "int(0..)"
	case bits < 64:
		return fmt.Sprintf("int(%d..%d)", int64(-1)<<(bits-1), int64(1)<<(bits-1)-1)
	}
	return "int"
}

// section returns the type of a key that names the section which a struct or a map is filled from.
func (w *writer) section(shape *field.Shape) string {
	k := w.nested[shape.Type]
	if k == nil && len(w.kinds) >= maxKinds {
		return "section"
	}
	if k == nil {
		typeName, _, _ := strings.Cut(shape.Type.Name(), "[")
		k = w.newKind("Item" + cmp.Or(typeName, "Nested") + "Fields") // No kind of orx has such a name.
		w.nested[shape.Type] = k
		w.addNested(k, shape, cmp.Or(typeName, "a "+shape.Type.Kind().String()))
	}
	return "section(" + k.name + ")"
}

func (w *writer) addNested(k *kind, shape *field.Shape, owner string) {
	if shape.Kind == field.Map {
		k.add(otherKeys, w.typeOf(shape.Elem), "Entry of "+owner)
	}
	for _, f := range shape.Fields {
		added := k.add(f.Key, w.typeOf(f.Shape), "Field "+f.Name+" of "+owner)
		if f.Required {
			added.require(nil)
		}
	}
}
