package codec

import (
	"fmt"
	"image/color"
	"math"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/cfgtool/cfgtool/objects/internal/deep"
)

type (
	noItem struct{}
	mood   int
	link   struct{ Next *link }
)

func (mood) Words() []string { return []string{"calm", "angry"} }

// A door has a text for only some of its values, as enums often do.
type door int

func (d door) MarshalText() ([]byte, error) { return []byte(map[door]string{1: "open"}[d]), nil }

func (d *door) UnmarshalText(text []byte) error {
	*d = map[string]door{"open": 1}[string(text)]
	return nil
}

func encode[T any](value T) (string, error) {
	e := Encoder{Codecs: NewCache(reflect.TypeFor[noItem]())}
	err := e.Encode(e.Codecs.For(reflect.TypeFor[T]()), reflect.ValueOf(&value).Elem(), reflect.Value{})
	return string(e.Text), err
}

func decode[T any](text string) (value T, d *Decoder) {
	d = &Decoder{Scanner: Scanner{Rest: text}, Codecs: NewCache(reflect.TypeFor[noItem]())}
	d.Decode(d.Codecs.For(reflect.TypeFor[T]()), reflect.ValueOf(&value).Elem())
	return value, d
}

func roundTrip[T any](t *testing.T, value T, want string) {
	t.Helper()
	text, err := encode(value)
	back, d := decode[T](text)
	same := deep.Equal(reflect.ValueOf(&value).Elem(), reflect.ValueOf(&back).Elem())
	if text != want || err != nil || !same || d.Rest != "" || d.Losses != nil {
		t.Errorf("%v is written as %s with %v, and read as %v", value, text, err, back)
	}
}

func TestValuesReadBack(t *testing.T) {
	ring := &link{}
	ring.Next = ring
	roundTrip(t, []float64{1, -0.1, 1e300, math.Inf(-1), math.Copysign(0, -1)}, "[1 -0.1 1e+300 -Inf -0]")
	roundTrip(t, float32(0.1), "0.1")
	roundTrip(t, [2]uint64{math.MaxUint64}, "[18446744073709551615 0]")
	roundTrip(t, []string{"", "a b:]", "\xff\n\"é"}, `["" "a b:]" "\xff\n\"é"]`)
	roundTrip(t, map[string][][]int{"b": {{1}, {}, nil}, "a": nil}, `["a":nil "b":[[1] [] nil]]`)
	roundTrip(t, map[[2]int]bool{{1, 2}: true}, "[[1 2]:true]")
	roundTrip(t, []mood{1, -1, 7}, `["angry" -1 7]`)
	roundTrip(t, []door{1, 5}, `["open" 5]`)
	roundTrip(t, 1500*time.Millisecond+1, `"1.500000001s"`)
	roundTrip(t, netip.MustParseAddr("192.0.2.1"), `"192.0.2.1"`)
	roundTrip(t, []color.Color{nil, color.NRGBA{A: 9}}, "[nil NRGBA={R:0 G:0 B:0 A:9}]")
	roundTrip(t, complex(1, -2), "(1-2i)")
	roundTrip(t, ring, "&1={Next:&1}")
}

func TestWhatDoesNotFitIsReported(t *testing.T) {
	type changed struct {
		Small int8
		Inner struct{ Kept int }
		List  []int
		Pair  [1]int
		Mood  mood
	}
	value, d := decode[changed](`{Inner:{Gone:{A:"}"} Kept:1} Small:300 List:[1 "two"] Pair:[1 2] Mood:"sad"}`)
	const want = `{0 {1} [] [0] 0} [{Inner.Gone {A:"}"} true} {Small 300 false} {List [1 "two"] false} ` +
		`{Pair [1 2] false} {Mood "sad" false}]`
	if got := fmt.Sprint(value, d.Losses); got != want {
		t.Errorf("got %s", got)
	}
}

func TestMalformedAndEndlessValues(t *testing.T) {
	for _, text := range []string{"", "{", "{Next", `{Next:"`, "{Next:]}", strings.Repeat("{Next:&1=", 20_000)} {
		if _, d := decode[link](text); !d.Malformed {
			t.Errorf("%.20s was read", text)
		}
	}
	var long *link
	for range maxDepth + 1 {
		long = &link{long}
	}
	if _, err := encode(long); err == nil {
		t.Error("a list was written that is too deep to read")
	}
}
