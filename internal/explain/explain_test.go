package explain_test

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cfgtool/cfgtool/internal/explain"
	"github.com/cfgtool/cfgtool/resolver"
)

func TestLayersAndShortenedReferencesAreTold(t *testing.T) {
	cfg, err := resolver.Load("game.ini", resolver.WithFS(fstest.MapFS{
		"game.ini":  {Data: []byte("[B]\nM = @.T\n[C@B]\nT = @E.M\n[E@B]\n")},
		"mod.ini":   {Data: []byte("@items.ini@\n")},
		"items.ini": {Data: []byte("[E]\nT = e\n")},
	}))
	if err != nil {
		t.Fatal(err)
	}
	c := cfg.Cursor()
	if err := c.Load("mod.ini"); err != nil {
		t.Fatal(err)
	}
	x := c.Section("C").Explain("T")
	data, err := json.Marshal(explain.Data(x))
	if err != nil {
		t.Fatal(err)
	}
	got := explain.Key(x, false) + string(data)
	for _, want := range []string{
		"items.ini is included at mod.ini:1, which is loaded on top, as layer 2 of 2", "@E.M, met again, so read as @E",
		`"layer":"mod.ini"`, `"layer":"game.ini"`, `"shortened":true`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}
