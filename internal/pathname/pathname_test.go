package pathname

import (
	"fmt"
	"testing"
)

func TestPaths(t *testing.T) {
	for i, c := range []struct{ got, want string }{
		{fmt.Sprint(Contains("/a", "/a"), Contains("/a", "/a/b"), Contains("/", "/a"), Contains("/a", "/ab")), "true true true false"},
		{fmt.Sprint(Upwards("/a/b")), "[/a/b /a /]"},
		{Relative("/a/b", "/a/c/d.ini"), "../c/d.ini"},
		{Relative("/", "/a"), "a"},
		{Abs("/a/b", "../c"), "/a/c"},
		{Tail(`..\..\data/./x.png`), "data/x.png"},
		{Tail(".."), ""},
		{fmt.Sprint(Nearest([]string{"/a/x", "/a/b/x", "/a/b/c/x", "/a/bb/x"}, "/a/b/game.ini")), "[/a/b/x /a/b/c/x]"},
		{fmt.Sprint(NearestSorted([]string{"/a/b.x", "/a/b/c/x", "/a/b/x", "/a/b0/x"}, "/a/b/d/game.ini")), "[/a/b/c/x /a/b/x]"},
		{fmt.Sprint(NearestSorted([]string{"/b/x", "/c/x"}, "/a/game.ini")), "[/b/x /c/x]"},
	} {
		if c.got != c.want {
			t.Errorf("case %d gives %q, want %q", i, c.got, c.want)
		}
	}
}
