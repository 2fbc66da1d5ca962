package pathname

import (
	"fmt"
	"strings"
	"testing"
)

func TestContains(t *testing.T) {
	for _, c := range []struct {
		dir, name string
		want      bool
	}{{"/a", "/a", true}, {"/a", "/a/b", true}, {"/", "/a", true}, {"/a", "/ab", false}} {
		if Contains(c.dir, c.name) != c.want {
			t.Errorf("%s contains %s: %v", c.dir, c.name, !c.want)
		}
	}
}

func TestPaths(t *testing.T) {
	for i, c := range []struct{ got, want string }{
		{fmt.Sprint(Upwards("/a/b")), "[/a/b /a /]"},
		{Relative("/a/b", "/a/c/d.ini"), "../c/d.ini"},
		{Relative("/", "/a"), "a"},
		{Abs("/a/b", "../c"), "/a/c"},
		{Tail(`..\..\data/./x.png`), "data/x.png"},
		{Tail(".."), ""},
	} {
		if c.got != c.want {
			t.Errorf("case %d gives %q, want %q", i, c.got, c.want)
		}
	}
}

func TestNearestSorted(t *testing.T) {
	for _, c := range []struct{ names, file, want string }{
		{"/a/b.x /a/b/c/x /a/b/x /a/b0/x", "/a/b/d/game.ini", "/a/b/c/x /a/b/x"},
		{"/b/x /c/x", "/a/game.ini", "/b/x /c/x"},
	} {
		if got := strings.Join(NearestSorted(strings.Fields(c.names), c.file), " "); got != c.want {
			t.Errorf("the nearest to %s are %s, want %s", c.file, got, c.want)
		}
	}
}
