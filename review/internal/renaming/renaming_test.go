package renaming

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/resolver"
)

func TestRenames(t *testing.T) {
	for _, c := range []struct{ before, after, renames, unexplained string }{
		{"[Run]\nK = @\n[Set]\nRun-> = Run\n", "[Runs]\nK = @\n[Set]\nRuns-> = Runs\n", "map[Run:Runs]", ""},
		{"[Big Bat]\nK = 1\n[S]\nL = Big Bat\n", "[Big]\nK = 1\n[S]\nL = Big\n", "map[Big Bat:Big]", ""},
		{"[A]\nNext = B\n[B]\nNext = A\nK = 1\n", "[Y]\nNext = X\nK = 1\n[X]\nNext = Y\n", "map[A:X B:Y]", ""},
		{"[A]\nK = 1\n[S]\nL = A # C\n", "[B]\nK = 1\n[S]\nL = B # D\n", "map[A:B]", "S.L"},
		{"[A]\nK = 1\n", "[B]\nK = 2\n", "map[]", "B.K A.K"},
		{"[A]\nK = 1\nL = 1\n", "[B]\nK = 1\nL = 2\n", "map[A:B]", "B.L A.L"},
		{"[A]\nK = 1\nL = 1\n", "[B]\nK = 1\n[C]\nK = 1\n", "map[]", "B.K C.K A.K A.L"},
		{"[A@P]\nK = 1\n", "[B@Q]\nK = 1\n", "map[]", "B.K A.K"},
	} {
		before, after := load(t, c.before), load(t, c.after)
		names := Find(before, after, onlyIn(before, after), onlyIn(after, before), Names{})
		var unexplained []string
		for change := range resolver.Diff(before, after) {
			if names.Explain(before, after, change) == "" {
				unexplained = append(unexplained, change.Section+"."+change.Key)
			}
		}
		if fmt.Sprint(names.New) != c.renames || strings.Join(unexplained, " ") != c.unexplained {
			t.Errorf("%q to %q renames %v, and leaves %q", c.before, c.after, names.New, unexplained)
		}
	}
}

func load(t *testing.T, text string) *resolver.Cursor {
	config, err := resolver.LoadBytes("a.ini", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return config.Cursor()
}

func onlyIn(c, other *resolver.Cursor) (names []string) {
	for s := range c.Sections() {
		if !other.Section(s.Name()).Declared() {
			names = append(names, s.Name())
		}
	}
	return names
}
