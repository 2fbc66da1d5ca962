package style_test

import (
	"testing"

	"github.com/cfgtool/cfgtool/internal/style"
)

func TestTableAlignsByCells(t *testing.T) {
	rows := [][]style.Cell{
		{{Text: "日本"}, {Text: "wide"}},
		{{Text: "か\u3099"}, {Text: "combining"}},
		{{Text: "a"}, {Text: ""}},
	}
	const want = "日本 wide\nか\u3099   combining\na\n"
	if got := style.NoColor.Table(rows, 0, 1); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestColorTakesNoRoom(t *testing.T) {
	rows := [][]style.Cell{{{Style: style.Red, Text: "a"}, {Text: "b"}}, {{Text: "cc"}, {Text: "d"}}}
	const want = "\x1b[31ma\x1b[0m  b\ncc d\n"
	if got := style.Painter(true).Table(rows, 0, 1); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
