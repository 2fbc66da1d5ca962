package equivalent

import (
	"testing"

	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

func TestSame(t *testing.T) {
	for _, c := range []struct {
		kind, a, b string
		want       bool
	}{
		{"float", "1.0", "1", true},
		{"float", "1.5f # .5 ~ 2", "1.50 # 0.5~2.0", true},
		{"float", "1", "1 # 1", false},
		{"float", "1 ~ 2", `"1 ~ 2"`, false},
		{"float", "1,5", "1", false},
		{"float", "% + 1 1", "2", false},
		{"int", "0x10", "16", true},
		{"int", "010", "10", false},
		{"int | float", "1.5", "1", false},
		{"float | text", "1.0", "1", false},
		{"float | vector", "2", "(2, 2, 1)", false},
		{"vector", "(4, 0)", "{4.0,0,0}", true},
		{"vector", "(4, 0)", "(4, 1)", false},
		{"color", "red", "(255, 0, 0)", true},
		{"bool", "true", "TRUE", true},
		{"word(add alpha)", "add", "Add", true},
		{"exact(add Add)", "add", "Add", false},
		{"section", "hero", "Hero", false},
		{"", "(4, 0)", "(4,0)", true},
		{"", "1.10", "1.1", false},
	} {
		config, err := resolver.LoadBytes("a.ini", []byte("[S]\nA = "+c.a+"\nB = "+c.b+"\n"))
		if err != nil {
			t.Fatal(err)
		}
		var keyType *schema.Type
		if c.kind != "" {
			s, err := schema.Load(false, schema.File{Name: "s.ini", Data: []byte("[Kind:K]\nKey = " + c.kind + "\n")})
			if err != nil {
				t.Fatal(err)
			}
			keyType = &s.Kinds[len(s.Kinds)-1].Key("Key").Type
		}
		s := config.Cursor().Section("S")
		if got := Values(s.Value("A"), s.Value("B"), func() *schema.Type { return keyType }); got != c.want {
			t.Errorf("as %q, %s is the same as %s: %v", c.kind, c.a, c.b, got)
		}
	}
}
