package ast_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/seeded"
)

func edited(t rapid.TB, text string, change func(*ast.Editor) error) string {
	t.Helper()
	editor := ast.NewEditor(ast.Decode("a.ini", []byte(text), ""))
	if err := change(editor); err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	edits, err := editor.Edits()
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return ast.ApplyEdits(text, edits)
}

func TestSet(t *testing.T) {
	const list = "K = a # ; first\n    b # ; second\n    c ; last\n"
	for _, test := range []struct{ entry, value, want string }{
		{"  K\t=  1  ; why\r\n", "2", "  K\t=  2  ; why\r\n"},
		{"K =\n", "2", "K = 2\n"},
		{"K = 1\n", "", "K =\n"},
		{"K  += 1", "2", "K   = 2"},
		{"K+=1", "2", "K=2"},
		{"K = 1\n", "a;b", "K = \"a;b\"\n"},
		{"K = \"a\"\n", "b", "K = \"b\"\n"},
		{"K = \"a\"\n", "1 ~ 2", "K = 1 ~ 2\n"},
		{"K = \"a\nb\" ; why\n", "@B.L", "K = @B.L ; why\n"},
		{"K=a#b\n", "a # b # c", "K=a#b#c\n"},
		{list, "a # x # c", "K = a # ; first\n    x # ; second\n    c ; last\n"},
		{list, "a # c", "; second\nK = a # ; first\n    c ; last\n"},
		{list, "a # b # x # c", "K = a # ; first\n    b #\n    x # ; second\n    c ; last\n"},
		{list, "x", "; first\n; second\nK = x ; last\n"},
	} {
		set := func(e *ast.Editor) error { return e.Set(4, ast.ParseLiteral(test.value)) }
		got := edited(t, "[A]\n"+test.entry, set)
		if got != "[A]\n"+test.want {
			t.Errorf("%q set to %q gives %q, want %q", test.entry, test.value, got, test.want)
		}
	}
}

func TestAddFollowsItsNeighbours(t *testing.T) {
	for text, want := range map[string]string{
		"[A]\nScale  = 1\nK      = 2\n\n; on B\n[B]\n": "[A]\nScale  = 1\nK      = 2\nNew    = x # y\n\n; on B\n[B]\n",
		"[A]\nK = 1\nLonger = 2\n":                     "[A]\nK = 1\nLonger = 2\nNew = x # y\n",
		"[A]\r\n\tK=a#b":                               "[A]\r\n\tK=a#b\r\n\tNew=x#y",
		"[A]\nK\t\t= 1\nLonger\t= 2\n":                 "[A]\nK\t\t= 1\nLonger\t= 2\nNew\t\t= x # y\n",
		"  [A]\n\n" + template:                         "  [A]\n  New         = x # y\n\n" + template,
		"[A]\nK = 1\n%Log K\n\n":                       "[A]\nK = 1\nNew = x # y\n%Log K\n\n",
	} {
		add := func(e *ast.Editor) error { return e.Add(0, "New", ast.ParseLiteral("x#y")) }
		if got := edited(t, text, add); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestAddAtEnd(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "[N]\nK      = 1\nLonger = 1\n",
		template:                  "\n[N]\nK           = 1\nLonger      = 1\n",
		"[A]\nK=1\n[B]\nL=1":      "\n[N]\nK=1\nLonger=1",
		"[A]\nK=1\n[B]\n%Log K\n": "\n[N]\nK=1\nLonger=1\n",
	} {
		got := edited(t, text, func(e *ast.Editor) error {
			one := ast.ParseLiteral("1")
			return errors.Join(e.AddAtEnd("N", "K", one), e.AddAtEnd("N", "Longer", one))
		})
		if got != text+want {
			t.Errorf("%q gives %q, want %q", text, got, text+want)
		}
	}
}

func renamed(t rapid.TB, text, old, name string) string {
	return edited(t, text, func(e *ast.Editor) error {
		for _, n := range e.File().Nodes {
			if n.Kind == ast.Entry && n.Name.Of(text) == old {
				e.Rename(n.Name, name)
			}
		}
		return nil
	})
}

func TestARenamedKeyStaysInLine(t *testing.T) {
	for name, want := range map[string]string{
		"Beta": "Beta        = 1", "MuchLongerThanThat": "MuchLongerThanThat = 1",
	} {
		if got := renamed(t, template, "Alpha", name); got != strings.Replace(template, "Alpha       = 1", want, 1) {
			t.Errorf("got %q, want the line %q", got, want)
		}
	}
}

func TestWhatAFileCannotHoldIsRefused(t *testing.T) {
	for data, name := range map[string]string{
		"K = caf\xe9":                "é",
		"K = café":                   "\xe9",
		"\xff\xfeK\x00=\x00\x00\xd8": "L",
	} {
		editor := ast.NewEditor(ast.Decode("a.ini", []byte(data), ""))
		editor.Rename(ast.Span{End: 1}, name)
		if _, err := editor.Edits(); err == nil {
			t.Errorf("%q takes %q", data, name)
		}
	}
	editor := ast.NewEditor(ast.Decode("a.ini", []byte("K = 1\n"), ""))
	if err := editor.Set(0, ast.ParseLiteral("a;b # c")); !errors.Is(err, ast.ErrUnwritable) {
		t.Errorf("a list with a ; gives %v", err)
	}
	editor.Remove(0)
	editor.Rename(ast.Span{End: 1}, "L")
	if _, err := editor.Edits(); !errors.Is(err, ast.ErrOverlap) {
		t.Errorf("renaming a removed key gives %v", err)
	}
}

func TestEditsDoWhatTheySayAndCanBeUndone(t *testing.T) {
	seeded.Check(t, 1000, func(t *rapid.T) {
		text := messyFile(t) + rapid.SampledFrom([]string{"Z = 1", "Z = 1\n"}).Draw(t, "end")
		entries := slices.DeleteFunc(parse(text).Nodes, func(n ast.Node) bool { return n.Kind != ast.Entry })
		entry := rapid.SampledFrom(entries).Draw(t, "entry")
		item := rapid.SampledFrom([]string{"a", "b", "y", "1 ~ 2", "x y", `"q`})
		value := ast.Literal{Items: rapid.SliceOfN(item, 1, 5).Draw(t, "items")}

		set := edited(t, text, func(e *ast.Editor) error { return e.Set(entry.Span.Start, value) })
		after := slices.DeleteFunc(parse(set).Nodes, func(n ast.Node) bool { return n.Kind != ast.Entry })
		index := slices.Index(entries, entry)
		isSet := len(after) == len(entries) && slices.Equal(after[index].ItemTexts(set), value.Items)
		if !isSet || after[index].Is(ast.Appends) {
			t.Fatalf("set gives %q", set)
		}
		if !entry.Is(ast.Block) && strings.Count(set, ";") != strings.Count(text, ";") {
			t.Fatalf("set changes the comments: %q", set)
		}

		added := edited(t, text, func(e *ast.Editor) error { return e.Add(entry.Span.Start, "New", value) })
		removed := edited(t, added, func(e *ast.Editor) error { e.Remove(strings.Index(added, "New")); return nil })
		if removed != text {
			t.Fatalf("adding gives %q, and removing %q", added, removed)
		}

		key, name := entry.Name.Of(text), rapid.SampledFrom([]string{"Q", "Middle", "AVeryLongNewName"}).Draw(t, "name")
		if back := renamed(t, renamed(t, text, key, name), name, key); back != text {
			t.Fatalf("renaming back gives %q", back)
		}
	})
}

func TestEditorsShareAParsedFile(t *testing.T) {
	file := ast.Parse(&ast.Source{Text: "[A]\nK = 1\n"})
	for _, key := range []string{"X", "Y"} {
		e := ast.NewEditorFor(file)
		addErr := e.Add(0, key, ast.ParseLiteral("2"))
		edits, err := e.Edits()
		got := ast.ApplyEdits(file.Text, edits)
		if e.File() != file || got != file.Text+key+" = 2\n" || addErr != nil || err != nil {
			t.Errorf("got %q, with the errors %v and %v", got, addErr, err)
		}
	}
}
