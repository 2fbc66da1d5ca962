package review_test

import (
	"errors"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/review"
)

// FuzzQuery checks the laws that relate the operators, and that a query changes nothing.
// The fuzzer itself fails an input that takes more than ten seconds.
func FuzzQuery(f *testing.F) {
	for _, condition := range []string{"Health>=0x14", "!Loot", "Loot=coin#gem", "Idle->=Run", "Speed != (4, 0)"} {
		f.Add(creatures, condition, "[GU]*")
	}
	f.Add("[A]\nK = % Set A L 2\nL = 1\n[B]\nK = % Random 1 9\n", "K<5", `\A`)
	f.Fuzz(func(t *testing.T, text, conditionText, pattern string) {
		condition, err := review.ParseCondition(conditionText)
		if err != nil {
			return
		}
		files := fstest.MapFS{"game.ini": {Data: []byte(text)}}
		config, _ := resolver.Load("game.ini", resolver.WithFS(files), resolver.WithSeed(0))
		if config == nil {
			return
		}
		cursor := config.Cursor()
		untouched := config.Snapshot()
		names := func(query review.Query, operator review.Operator) (names []string) {
			query.Where = []review.Condition{{Key: condition.Key, Operator: operator, Items: condition.Items}}
			rows, err := query.Select(cursor) // A bad pattern selects nothing.
			if errors.Is(err, resolver.ErrLimit) {
				t.Skip(err)
			}
			for _, row := range rows {
				names = append(names, row.Section.Name())
			}
			return names
		}
		with := func(operator review.Operator) []string { return names(review.Query{}, operator) }

		var all []string
		for section := range cursor.Sections() {
			all = append(all, section.Name())
		}
		checkPartition(t, all, with(review.Present), with(review.Absent))
		checkPartition(t, with(review.Present), with(review.Equal), with(review.NotEqual))
		checkSubset(t, with(review.Less), with(review.AtMost))
		checkSubset(t, with(review.Greater), with(review.AtLeast))
		checkSubset(t, with(review.AtMost), slices.Concat(with(review.Less), with(review.AtLeast)))
		checkSubset(t, with(review.AtLeast), with(review.Present))
		narrowed := names(review.Query{Pattern: pattern, Keys: []string{pattern}}, condition.Operator)
		checkSubset(t, narrowed, with(condition.Operator))
		for change := range resolver.Diff(untouched, config.Snapshot()) {
			t.Errorf("the query has changed %s.%s", change.Section, change.Key)
		}
	})
}

func checkSubset(t *testing.T, part, whole []string) {
	t.Helper()
	for _, name := range part {
		if !slices.Contains(whole, name) {
			t.Errorf("%q is not among %q", name, whole)
		}
	}
}

func checkPartition(t *testing.T, whole, first, second []string) {
	t.Helper()
	both := slices.Concat(first, second)
	if len(both) != len(whole) {
		t.Errorf("%q and %q do not make up %q", first, second, whole)
	}
	checkSubset(t, whole, both)
}
