package field

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/resolver"
)

type (
	attack struct{ Damage, Reach int }
	orc    struct {
		Speed   float64
		Attacks []attack
		Tags    []string
	}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func valueOf[T any](pointer *T) reflect.Value { return reflect.ValueOf(pointer).Elem() }

func orcLayout() *Layout {
	types := Types{IsRange: func(reflect.Type) bool { return false }}
	return must(NewLayout(reflect.TypeFor[orc](), "Orc", false, types))
}

func bindOrc(config string) (*Reader, *Binding) {
	r := NewReader(&fault.Sections{Cursor: must(resolver.LoadBytes("test.ini", []byte(config))).Cursor()})
	return r, Bind(r, orcLayout(), "Orc", valueOf(new(orc)))
}

func TestTheQuickDrawIsThatOfAWholeRead(t *testing.T) {
	for _, speed := range []string{"1 ~ 9", "1 # 2 # 3 # 4 # 5 # 6 # 7 # 8 # 9"} {
		compareDraws(t, speed)
	}
}

func compareDraws(t *testing.T, speed string) {
	r, b := bindOrc("[Orc]\nSpeed = " + speed + "\nTags = a # b\n")
	var quick, whole orc
	if err := b.Compile(nil, valueOf(&quick), valueOf(new(orc))); err != nil || !b.OnlyDraws() {
		t.Fatal(err)
	}
	b.Draw(42, valueOf(&quick).Addr().UnsafePointer())
	drawn := must(b.Decode(&Session{Reader: r, Seed: 42}, valueOf(&whole), nil))
	if !reflect.DeepEqual(quick, whole) || fmt.Sprint(drawn) != "[Speed]" {
		t.Errorf("%v and %v, of which %v were drawn", quick, whole, drawn)
	}
}

func TestAReaderIsCurrentUntilSomethingThatItReadChanges(t *testing.T) {
	const config = "[Tuning]\nSpeed = 1\n[Bite]\nDamage = 1\n[Base]\n[Orc@Base]\nSpeed = @Tuning\nAttacks = Bite\n"
	for write, stays := range map[[2]string]bool{
		{"Score", "Speed"}: true, {"Tuning", "Other"}: true, {"Orc", "Other"}: true, {"Base", "Speed"}: true,
		{"Tuning", "Speed"}: false, {"Base", "Tags"}: false, {"Bite", "Reach"}: false, {"Orc", "Orc.Speed"}: false,
	} {
		r, _ := bindOrc(config)
		if err := r.Cursor.Section(write[0]).Set(write[1], "2"); err != nil || r.IsValid() != stays {
			t.Errorf("after a write to %v, Current is %v", write, r.IsValid())
		}
	}
}

func TestMergingLists(t *testing.T) {
	given := orc{1, []attack{{1, 1}, {2, 2}}, []string{"a", "b"}}
	fresh := orc{2, []attack{{5, 5}, {6, 6}}, []string{"c", "d"}}
	live := orc{1, []attack{{1, 0}, {2, 2}}, []string{"b", "b"}}
	changed, written := orcLayout().Merge(valueOf(&live), valueOf(&given), valueOf(&fresh), Paths{"Attacks.1.Damage"})
	if got := fmt.Sprint(live, changed, written); got != "{2 [{5 0} {2 6}] [b b]} true [Attacks.0.Reach Tags]" {
		t.Errorf("got %s", got)
	}
}
