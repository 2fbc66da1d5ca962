package ast_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/seeded"
)

func parse(text string) *ast.File { return ast.Parse(ast.Decode("a.ini", []byte(text), "")) }

// parts lists the text at each span that a file's nodes have.
func parts(f *ast.File) (all []string) {
	for _, n := range f.Nodes {
		switch ref, isReference := n.Reference(f.Text); {
		case n.Kind == ast.Header:
			for name := range ast.HeaderNames(f.Text, n.Name) {
				all = append(all, "["+name.Of(f.Text)+"]")
			}
		case isReference:
			all = append(all, n.Name.Of(f.Text)+"=", "@"+ref.Section.Of(f.Text), "."+ref.Key.Of(f.Text))
		case n.Kind == ast.Entry:
			all = append(all, n.Name.Of(f.Text)+"=")
			for item := range n.Items(f.Text) {
				all = append(all, item.Of(f.Text))
			}
		case n.Kind == ast.Include:
			all = append(all, n.Value.Of(f.Text)+"?"+n.Name.Of(f.Text))
		case n.Kind == ast.Command:
			all = append(all, "%"+n.Name.Of(f.Text))
		}
	}
	return all
}

func TestSpans(t *testing.T) {
	for text, want := range map[string][]string{
		"![A @ B@C] ; note":               {"[A]", "[B]", "[C]"},
		"[A@@]\r[B@]":                     {"[A]", "[B]"},
		" K k += a # b ; c":               {"K k=", "a", "b"},
		"K = a # ; c\r\n\r\n; d\r\n b ##": {"K=", "a", "b", ""},
		"K = \"a ; \"\"b\n\" x":           {"K=", "a ; \"\"b\n"},
		"K = \"\"a":                       {"K=", "\"a"},
		"K = @S.a.b\nL = @.x\nM = @S":     {"K=", "@S", ".a.b", "L=", "@", ".x", "M=", "@S", "."},
		"@ a ? b ?c.ini@":                 {"a ? b?c.ini"},
		"% Set A B 1 ; c":                 {"% Set A B 1"},
		"[A\nstray\nK = \"open\nL = 1":    {"K=", "open", "L=", "1"},
	} {
		if diff := cmp.Diff(want, parts(parse(text))); diff != "" {
			t.Errorf("%q: -want +got:\n%s", text, diff)
		}
	}
}

func TestDiagnostics(t *testing.T) {
	for text, want := range map[string]string{
		"[A]\n  stray\nK = 1":         "2:3 error skipped-line",
		"[A]\r\nstray\r\nK = 1":       "2:1 warning syntax",
		"[A]\rstray\rK = 1":           "2:1 error skipped-line",
		"% a\n% b\nK = 1":             "1:1 error skipped-line", // the second line is dropped, so it drops none
		"% a\n; note\nK = 1":          "",
		"% a ; note\nK = 1":           "",
		"[A\n":                        "1:1 error unclosed",
		"@a.ini\n":                    "1:1 error unclosed",
		"É = \"a\nL = 1":              "1:5 error unclosed",
		"K = a #\n; b\n":              "1:7 error unclosed",
		"[A] K = 1":                   "1:5 warning ignored-text",
		"K\u00a0= 1":                  "1:1 warning lookalike-character",
		"K = \u201ca ; b\u201d":       "1:5 warning lookalike-character",
		"K = \u201cHi,\u201d he said": "",
		"[\x00A\x00]\x00":             "1:2 error encoding; 1:6 hint ignored-text",
		"K = " + strings.Repeat("x", ast.MaxEntry-5): "",
		"K = " + strings.Repeat("x", ast.MaxEntry-4): "1:1 error entry-too-long",
	} {
		var got []string
		for _, d := range parse(text).Diagnostics {
			got = append(got, fmt.Sprintf("%d:%d %s %s", d.Position().Line, d.Position().Column, d.Severity, d.Rule))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%.40q: got %q, want %q", text, got, want)
		}
	}
}

func TestEncodings(t *testing.T) {
	const text = "[É]\r\nK = \U0001F600\r\n"
	for encoding := ast.UTF8; encoding <= ast.UTF16BE; encoding++ {
		for _, key := range []string{"", "secret"} {
			data := (&ast.Source{Encoding: encoding, Key: key}).Encode(text)
			if src := ast.Decode("", data, key); src.Text != text || src.Encoding != encoding || src.Key != key {
				t.Errorf("encoding %d with the key %q gave %q as %d", encoding, key, src.Text, src.Encoding)
			}
		}
	}
}

func addCases(f *testing.F) {
	files, _ := filepath.Glob("../testdata/cases/*/*/*.*")
	for _, name := range files {
		if data, err := os.ReadFile(name); err == nil && len(data) < 500 && filepath.Ext(name) != ".json" {
			f.Add(data)
		}
	}
}

func FuzzParse(f *testing.F) {
	addCases(f)
	f.Add([]byte("\xff\xfe\x00\xd8a")) // half a surrogate pair, and half a unit
	f.Fuzz(func(t *testing.T, data []byte) {
		file := ast.Parse(ast.Decode("a.ini", slices.Clone(data), ""))
		if printed := file.Bytes(); !bytes.Equal(printed, data) {
			t.Fatalf("printed %q", printed)
		}
		parts(file) // slices at each span
		for _, n := range file.Nodes {
			if alone := ast.NodeAt(file.Source, n.Span.Start); alone != n {
				t.Fatalf("parsed alone, %+v is %+v", n, alone)
			}
		}
		for _, d := range file.Diagnostics {
			if line := d.String(); strings.ContainsAny(line, "\x1b\r\n") || d.End > len(file.Text) {
				t.Fatalf("unsafe diagnostic %q", line)
			}
		}
	})
}

func TestWrittenEntriesLoadBack(t *testing.T) {
	text := rapid.StringOfN(rapid.RuneFrom([]rune("aab @#;\"%~=+[!\n")), 0, 5, -1)
	seeded.Check(t, 3000, func(t *rapid.T) {
		key, items := rapid.OneOf(rapid.Just("K"), text).Draw(t, "key"), rapid.SliceOfN(text, 1, 3).Draw(t, "items")
		out, err := ast.AppendEntry(nil, key, 0, ast.Literal{Items: items, NoRanges: rapid.Bool().Draw(t, "no ranges")})
		if errors.Is(err, ast.ErrUnwritable) && len(out) == 0 {
			return
		}
		file := parse(string(out))
		var got []string
		for i, n := range file.Nodes {
			if _, isReference := n.Reference(file.Text); n.Name.Of(file.Text) != key || isReference && i == 0 {
				t.Fatalf("%q has another key, or is a reference", out)
			}
			got = append(got, n.ItemTexts(file.Text)...)
		}
		if !slices.Equal(got, items) || len(file.Diagnostics) > 0 {
			t.Fatalf("%q loads as %q with %v", out, got, file.Diagnostics)
		}
	})
}

func TestColumnsOfALongLine(t *testing.T) {
	const first = "é\n"
	src := &ast.Source{Text: first + strings.Repeat("aé世\xff", 600)}
	for offset := len(first); offset <= len(src.Text); offset++ {
		want := ast.Position{Line: 2, Column: 1 + utf8.RuneCountInString(src.Text[len(first):offset])}
		if got := src.Position(offset); got != want {
			t.Fatalf("offset %d is at %v, want %v", offset, got, want)
		}
	}
}
