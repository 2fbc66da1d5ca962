package plain_test

import (
	"errors"
	"fmt"
	"log"
	"testing"

	"gopkg.in/ini.v1"
	"pgregory.net/rapid"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/seeded"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/plain"
)

func cursor(text string) *resolver.Cursor {
	cfg, err := resolver.LoadBytes("game.ini", []byte(text))
	if err != nil {
		log.Fatal(err)
	}
	return cfg.Cursor()
}

func ExampleFile() {
	file, err := plain.File(cursor("[Unit]\nName = @\nTags = a # b\n[Guard@Unit]\n"))
	fmt.Println(file.Section("Guard").KeysHash(), err)
	// Output: map[Name:Guard Tags:a # b] <nil>
}

func TestINIv1ReadsTheSameValues(t *testing.T) {
	text := func(least int) *rapid.Generator[string] {
		return rapid.StringOfN(rapid.RuneFrom([]rune("aaa -:[]#;\"'`\\\n\u00a0")), least, 6, -1)
	}
	s, refused := cursor("").Section("A [b] ;c"), 0
	seeded.Check(t, 2000, func(t *rapid.T) {
		key, value := rapid.OneOf(rapid.Just("Key"), text(1)).Draw(t, "key"), text(0).Draw(t, "value")
		out, err := plain.AppendSection(s, nil, []resolver.Resolved{{Key: key, Literal: ast.Literal{Items: []string{value}}}})
		if errors.Is(err, plain.ErrUnwritable) {
			if key == "Key" {
				refused++
			}
			return
		}
		file, err := ini.Load(append(out, "Last = 1\n"...))
		if err != nil {
			t.Fatalf("%q: %v", out, err)
		}
		if got := file.Section(s.Name()).KeysHash(); len(got) != 2 || got[key] != value {
			t.Fatalf("%q reads as %q", out, got)
		}
	})
	if refused > 5 {
		t.Errorf("%d values were refused", refused)
	}
}
