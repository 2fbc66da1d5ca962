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
	text := rapid.StringOfN(rapid.RuneFrom([]rune("aaa -:[]#;\"'`\\\n\u00a0")), 0, 6, -1)
	s, refused := cursor("").Section("A [b] ;c"), 0
	seeded.Check(t, 2000, func(t *rapid.T) {
		key, value := rapid.OneOf(rapid.Just("Key"), text).Draw(t, "key"), text.Draw(t, "value")
		out, err := plain.AppendSection(s, nil, []plain.Key{{Name: key, Literal: ast.Literal{Items: []string{value}}}})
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

func TestWhatINIv1WouldExpandIsRefused(t *testing.T) {
	for text, want := range map[string]error{
		"[A]\nName = x\nText = Hello %(Name)s\n":            plain.ErrUnwritable,
		"[DEFAULT]\nName = x\n[A]\nText = Hello %(Name)s\n": plain.ErrUnwritable,
		"[B]\nName = x\n[A]\nText = Hello %(Name)s\n":       nil,
		"[A]\nText = Hello %(Text)s\n":                      nil,
	} {
		if file, err := plain.File(cursor(text)); !errors.Is(err, want) {
			t.Errorf("%q gives %v, want %v", text, err, want)
		} else if err == nil && file.Section("A").Key("Text").String() != file.Section("A").Key("Text").Value() {
			t.Errorf("%q is expanded", text)
		}
	}
}

func TestADottedSectionInheritsNothing(t *testing.T) {
	if file, err := plain.File(cursor("[A]\nK = 1\n[A.b]\nL = 2\n")); err != nil || file.Section("A.b").HasKey("K") {
		t.Errorf("A.b has a key of A, or there is the error %v", err)
	}
}
