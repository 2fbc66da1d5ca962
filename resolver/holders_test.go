package resolver_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/cfgtool/cfgtool/resolver"
)

func TestHoldersAreTheAssignmentsOfAnExplanation(t *testing.T) {
	const text = "[Base]\nA = @.B\nLoop = @.Loop\nLost = @Nowhere\n[Heir@Base]\nB = @Other.C\n[Other]\nC = 1\n"
	heir := load(t, text).Cursor().Section("Heir")
	for _, key := range []string{"A", "B", "Loop", "Lost", "Unknown"} {
		var got, want []string
		for h := range heir.Holders(key) {
			got = append(got, fmt.Sprint(h.Section, h.Key, h.Final, h.Place()))
		}
		for _, step := range heir.Explain(key).Steps {
			if len(step.Parts) > 0 {
				want = append(want, fmt.Sprint(step.Section, step.Key, step.Kind == resolver.Finds, step.Place))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", key, got, want)
		}
	}
	if !heir.Sets("B") || heir.Sets("A") || heir.Sets("Unknown") {
		t.Error("Heir sets B, and no other key")
	}
}

func TestTrialReads(t *testing.T) {
	c := load(t, `[A]
Inner  = % Get B Absent
Outer  = % Return &A.Inner, Get B Present
Parent = % Config.GetParent B
Write  = % Set B Present 2
[B]
Present = 1
`).Cursor()
	for key, want := range map[string][]string{
		"Outer":  {"A.Inner", "B.Absent", "B.Present"},
		"Parent": {"B."},
		"Write":  {"."},
	} {
		var got []string
		read := func(section, key string) { got = append(got, section+"."+key) }
		_, err := c.Section("A").Value(key).TrialReads(read)
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s reads %q, %v; want %q", key, got, err, want)
		}
	}
}
