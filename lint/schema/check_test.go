package schema_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/schema"
)

func loadChecks(statement string) (*schema.Schema, error) {
	return loadOwn("[Kind:Gun]\nAmmo = int\n[Checks:Gun]\n" + statement)
}

func TestACheckIsParsed(t *testing.T) {
	const statement = "expect Ammo[2] as int(1..) when Owner/Armed is not true and no call Gun_Load"
	s, err := loadChecks(statement + " = is none # add some # hint")
	if err != nil {
		t.Fatal(err)
	}
	c := s.Kinds[len(s.Kinds)-1].Checks[0]
	armed, call := c.When[0], c.When[1]
	if c.Verb != schema.Expect || c.Keys[0].Item != 2 || c.Text != "is none; add some" {
		t.Errorf("got %+v", c)
	}
	if c.Severity != ast.Hint || c.Reader != schema.Game {
		t.Errorf("got %+v", c)
	}
	if armed.Through[0] != "Owner" || armed.Test != schema.IsTrue || !armed.Negated {
		t.Errorf("the first condition is %+v", armed)
	}
	if call.Call != "Gun_Load" || !call.Negated {
		t.Errorf("the second condition is %+v", call)
	}
}

func TestAWrongCheckIsRefusedWithItsPlace(t *testing.T) {
	for statement, want := range map[string]string{
		"need Ammo = x":                     "starts with one of",
		"require = x":                       "needs a key",
		"order Ammo = x":                    "two keys",
		"expect Ammo = x":                   "takes a type",
		"expect Ammo as nothing = x":        "no type",
		"require Ammo[0] = x":               "Key[ITEM]",
		"require Owner/Ammo = x":            "own keys",
		"require Ammo when Mode equals = x": "should be",
		"[Checks:Gnu]":                      "no [Kind:Gnu]",
	} {
		_, err := loadChecks(statement)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "ini:4") {
			t.Errorf("%s: got %v, want %q", statement, err, want)
		}
	}
}

func TestEngineSectionsAreThoseOfTheWholeSchema(t *testing.T) {
	s, err := schema.Load(true)
	if err != nil {
		t.Fatal(err)
	}
	if got := schema.EngineSections(); len(got) == 0 || !slices.Equal(got, s.Sections) {
		t.Errorf("got %q, want %q", got, s.Sections)
	}
}

func TestAFunctionHasTheNamesOfItsBindings(t *testing.T) {
	s, err := schema.Load(true)
	if err != nil {
		t.Fatal(err)
	}
	f := s.Function("object_add_fx")
	if f == nil || f != s.Function("orxObject_AddFX") || !f.Params[1].Has(schema.Section) {
		t.Errorf("got %+v", f)
	}
}
