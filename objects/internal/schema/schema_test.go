package schema

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	linter "github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/plan"
)

func register[T any](t *testing.T, r *plan.Registry, name string) {
	layout, err := field.NewLayout(reflect.TypeFor[T](), name, false,
		field.Types{IsRange: func(reflect.Type) bool { return false }})
	if err != nil {
		t.Fatal(err)
	}
	r.Components[name] = &column.Property{Name: name}
	r.Layouts[r.Components[name]] = layout
}

func TestTheSchemaOfALargeOddGameLoads(t *testing.T) {
	type odd struct {
		A int    `cfg:"a = b ; c,required"`
		B string `cfg:"Two Words,required" words:"x|y (z)"`
		C bool   `cfg:".When"`
	}
	r := plan.NewRegistry(false)
	for i := range 200 {
		register[struct{ N int }](t, r, fmt.Sprint("C", i))
	}
	register[odd](t, r, "Odd:1.0")
	register[struct {
		N int `cfg:",required"`
	}](t, r, "Zed")
	text := Write(r)
	if _, err := linter.Load(true, linter.File{Name: "game.ini", Data: text}); err != nil {
		t.Error(err)
	}
	if !strings.Contains(string(text), "required(Zed.N)") {
		t.Error("a required key is lost")
	}
}
