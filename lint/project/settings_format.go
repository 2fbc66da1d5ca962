package project

import (
	"fmt"
	"strconv"
	"strings"

	"gopkg.in/ini.v1"

	"github.com/cfgtool/cfgtool/ast"
)

// lastColumn is the furthest that the settings may put an =.
const lastColumn = 120

func (s *Settings) readFormat(_ string, key *ini.Key) (mistake string) {
	word := strings.ToLower(lastValue(key))
	switch key.Name() {
	case "align":
		align, isWord := map[string]ast.Align{"auto": ast.AlignAuto, "section": ast.AlignSection, "none": ast.AlignNone}[word]
		column, err := strconv.Atoi(word)
		if !isWord && (err != nil || column < 1 || column > lastColumn) {
			return fmt.Sprintf("align is auto, section, none, or a column from 1 to %d", lastColumn)
		}
		if !isWord {
			align = ast.AlignColumn
		}
		s.Format.Align, s.Format.Column = align, column
	case "indent":
		if word != "keep" && word != "none" {
			return "indent is keep or none"
		}
		s.Format.Unindent = word == "none"
	default:
		return unknown("setting", key.Name(), "align", "indent")
	}
	return ""
}
