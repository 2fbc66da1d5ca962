package lsp

import (
	"testing"

	"github.com/cfgtool/cfgtool/ast"
)

func TestAMapperAnswersAlikeInAnyOrder(t *testing.T) {
	source := &ast.Source{Text: "a😀b\r\n\né # c\rd"}
	offsets := []int{len(source.Text)}
	for offset := range source.Text {
		offsets = append(offsets, offset)
	}
	for _, first := range offsets {
		for _, second := range offsets {
			var m mapper
			m.positionOf(source, first)
			want := new(mapper).positionOf(source, second)
			if got := m.positionOf(source, second); got != want {
				t.Errorf("offset %d after %d is %v, want %v", second, first, got, want)
			}
		}
	}
}
