package where

import (
	"strings"
	"testing"
)

func TestPhrases(t *testing.T) {
	variants := [][]string{
		{"on linux"}, {"in debug builds", "on linux"}, {"on mac"}, {"in debug builds", "on mac"}, {"on web"},
	}
	for marks, want := range map[string]string{
		"xxxxx": "",
		".....": "",
		"xx...": "on linux",
		".x.x.": "in debug builds",
		"..xxx": "on mac; on web",
		"...x.": "in debug builds on mac",
		"x.x.x": "except in debug builds",
		"x.xx.": "except on web or in debug builds on linux",
	} {
		holds := make([]bool, len(marks))
		for i := range marks {
			holds[i] = marks[i] == 'x'
		}
		if got := strings.Join(Phrases(variants, holds), "; "); got != want {
			t.Errorf("%s gives %q, want %q", marks, got, want)
		}
	}
}
