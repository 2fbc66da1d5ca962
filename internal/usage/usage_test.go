package usage_test

import (
	"slices"
	"testing"

	"github.com/cfgtool/cfgtool/internal/usage"
)

func TestParse(t *testing.T) {
	got, err := usage.Parse(" Target:text\t[Mode:enum(on off)] ")
	want := []usage.Param{{Name: "Target", Type: "text"}, {Name: "Mode", Type: "enum(on off)", Optional: true}}
	if err != nil || !slices.Equal(got, want) {
		t.Fatalf("got %v, %v; want %v", got, err, want)
	}
	if text := got[1].String(); text != "[Mode:enum(on off)]" {
		t.Errorf("the optional parameter prints as %q", text)
	}
}

func TestParseRefusesMalformedParameters(t *testing.T) {
	for _, text := range []string{"Target", "Target:", ":text", "[Target:text", "Target:text]"} {
		if params, err := usage.Parse(text); err == nil {
			t.Errorf("%q gives %v and no error", text, params)
		}
	}
}
