package limit_test

import (
	"testing"

	"github.com/cfgtool/cfgtool/internal/limit"
	"github.com/cfgtool/cfgtool/resolver"
)

func TestOnlyLimitsCount(t *testing.T) {
	const text = `[A]
Fine = % + 1 2
Unknown = % Game.X
Cycle = % Get A Cycle
Deep = % Command.AddAlias Go Eval Go, Go
`
	cfg, err := resolver.LoadBytes("game.ini", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	var runaways limit.Runaways
	for round := range limit.MaxRunaways {
		if runaways.TooMany() {
			t.Fatalf("too many after %d", round)
		}
		for _, v := range cfg.Cursor().Section("A").All() {
			_, err := v.Trial()
			runaways.Count(err)
		}
	}
	if !runaways.TooMany() {
		t.Errorf("it has counted only %d", runaways)
	}
}
