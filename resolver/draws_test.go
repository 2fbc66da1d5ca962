package resolver_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/cfgtool/cfgtool/resolver"
)

func TestSavedDrawsGoOnAlike(t *testing.T) {
	cfg := load(t, "[A]\nR = 0 ~ 1000\n", resolver.WithSeed(1))
	c := cfg.Cursor()
	const pushes = `> Return "a b", > Vector.X (0.1234567, 2), > Not true, > Normalize (0, 2), > String.GetLength abc`
	_, err := c.Eval(pushes)
	must(t, err)
	text, err := c.Draws().MarshalText()
	must(t, err)
	// This is a stored format.
	const want = `7063673a00000000000000010000000000000001 text:"a b" float:"0.12345670163631439" bool:"false" ` +
		`vector:"(0, 1, 0)" int:"3"`
	if string(text) != want {
		t.Errorf("got %s", text)
	}
	var draws resolver.Draws
	must(t, draws.UnmarshalText(text))
	other := cfg.Cursor()
	other.Rewind(draws)
	const line = `Return "&A.R < < < < <"`
	if got, want := fmt.Sprint(other.Eval(line)), fmt.Sprint(c.Eval(line)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, bad := range []string{"", "zz", "7063673a", want + " x", want + ` float:"x"`, want + ` thing:"1"`} {
		if draws.UnmarshalText([]byte(bad)) == nil {
			t.Errorf("%q was read", bad)
		}
	}
}

func TestRevisionFollowsOneSection(t *testing.T) {
	c := load(t, "[A]\nK = 1\n[B]\n").Cursor()
	a := c.Section("A")
	first := a.Revision()
	must(t, c.Section("B").Set("K", "1"))
	if a.Revision() != first {
		t.Error("a write to B changed the revision of A")
	}
	var takenBack uint64
	_ = c.Batch(func() error {
		must(t, a.Set("K", "2"))
		takenBack = a.Revision()
		return errors.ErrUnsupported
	})
	must(t, a.Set("K", "3"))
	if last := a.Revision(); takenBack == first || last == first || last == takenBack {
		t.Errorf("three values have the revisions %d, %d and %d", first, takenBack, last)
	}
}

func TestValueDecode(t *testing.T) {
	list := load(t, "[A]\nK = 1 # 300\n").Cursor().Section("A").Value("K")
	var all []int
	var small int8
	must(t, list.Decode(&all))
	must(t, list.Item(0).Decode(&small))
	if err := list.Item(1).Decode(&small); !errors.Is(err, resolver.ErrType) || fmt.Sprint(all, small) != "[1 300] 1" {
		t.Errorf("got %v and %v with %v", all, small, err)
	}
}
