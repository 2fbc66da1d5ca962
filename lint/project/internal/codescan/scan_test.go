package codescan

import (
	"fmt"
	"strings"
	"testing"
)

func TestScan(t *testing.T) {
	for _, c := range []struct{ file, code, want string }{
		{"a.c", `#include "a.h"` + "\n" + `f("A", g(1, 2), /* "no" */ "B"); // "no"`, "A:f0 B:f2"},
		{"a.c", `f(x ? "A" : "B", (T){1, "C"}, "D" "E", h("F"), "G")`, "A B C D E F:h0 G:f4"},
		{"a.c", `f(',', '"', '\"', ')', "A\"B")`, `A\"B:f4`},
		{"a.cpp", "class Ship; game.Create<Ship>(\n  \"A\"\n)", "Ship A:Create0"},
		{
			"a.c",
			`orxCOMMAND_REGISTER_CORE_COMMAND(Game, Start, "Done")`,
			"Game.Start Done:orxCOMMAND_REGISTER_CORE_COMMAND2",
		},
		{"a.c", "f(\"unclosed\rg(\"A\")", "unclosed A:g0"},
		{"a.c", "f(\"A\\\r\nB\")", "A\\\r\nB:f0"},
		{"a.py", `"""no""" # "no"` + "\n" + `orx.push('A')`, "A:push0"},
		{"a.lua", `--[[ "no" ]] load "A" -- 'no'`, "A"},
		{"a.ml", `(* "no" *) create "A"`, "A"},
		{"a.bas", `Load("A") ' "no"`, "A:Load0"},
		{"a.c", `)) f("unclosed`, "unclosed"},
	} {
		var got []string
		for _, name := range Scan(c.code, LanguageOf(c.file)).Names {
			if name.Kind != Command && name.Span.Of(c.code) != name.Text {
				t.Errorf("%s: %q is at %q", c.code, name.Text, name.Span.Of(c.code))
			}
			if name.Call != "" {
				name.Text += fmt.Sprint(":", name.Call, name.Argument)
			}
			got = append(got, name.Text)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s gives %q, want %s", c.code, got, c.want)
		}
	}
}

func TestParentsAndStorages(t *testing.T) {
	found := Scan("orxConfig_SetParent(a, b); AddStorage(g, \"art\");\nf(\"other\")", LanguageOf("a.c"))
	if !found.SetsParents || !found.Names[0].IsStorage || found.Names[1].IsStorage {
		t.Errorf("got %+v", found)
	}
	if Scan("orxObject_SetParent(a, b)", LanguageOf("a.c")).SetsParents {
		t.Error("an object's parent is taken for a section's")
	}
}

func TestFormats(t *testing.T) {
	known := func(word string) bool { return word == "Red" || word == "Wolf" }
	for _, c := range []struct {
		format, name string
		gives, joins bool
	}{
		{"Level%02ld", "Level12", true, false},
		{"Level%d", "LevelOne", false, false},
		{"Level%d", "Level", false, false},
		{"%s/map%d_%s.ini", "a/map/map3_x_y.ini", true, false},
		{"${kind}Icon", "SwordIcon", true, false},
		{"{}Icon", "Icon", false, false},
		{"Boss$1", "BossA", true, false},
		{"%s.png", "a.png", false, false},
		{"%s%s", "RedWolf", false, true},
		{"%s_%s", "Red_Fox", false, false},
	} {
		f := ParseFormat(c.format)
		if gives, joins := f.Matches(c.name), f.Joins(c.name, known); gives != c.gives || joins != c.joins {
			t.Errorf("%s gives %s: %v, and joins it: %v", c.format, c.name, gives, joins)
		}
	}
	for _, text := range []string{"100%", "Level %d", "{a", "$"} {
		if f := ParseFormat(text); f != nil {
			t.Errorf("%s is the format %v", text, f)
		}
	}
}

func TestIsVendored(t *testing.T) {
	for name, want := range map[string]bool{
		"Extern/a/b.c":            true,
		"include/core/orxClock.h": true,
		"orx.h":                   true,
		"src/orxGame.c":           false,
	} {
		if IsVendored(name) != want {
			t.Errorf("%s is vendored: %v", name, !want)
		}
	}
}
