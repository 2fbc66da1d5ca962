package decode_test

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/cfgtool/cfgtool/resolver/internal/decode"
)

func TestFields(t *testing.T) {
	type Inner struct{ Rest time.Duration }
	type outer struct {
		Inner
		Path    []*[2]float32 `cfg:"Points,required"`
		Skipped int           `cfg:"-"`
		Channel chan int
	}
	var got []string
	for _, f := range decode.Fields(reflect.TypeFor[outer]()) {
		got = append(got, fmt.Sprintln(f.Key, f.Required, f.List, f.Reading))
	}
	want := []string{
		fmt.Sprintln("Rest", false, false, decode.AsDuration),
		fmt.Sprintln("Points", true, true, decode.AsVector),
		fmt.Sprintln("Channel", false, false, decode.Unreadable),
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
