package plan

import (
	"testing"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/resolver"
)

func newCache(t *testing.T, config string) *Cache {
	cfg, err := resolver.LoadBytes("test.ini", []byte(config))
	if err != nil {
		t.Fatal(err)
	}
	store := &column.Store{}
	store.Init(nil, nil)
	return NewCache(cfg.Cursor(), NewRegistry(false), store, 2)
}

func TestWhichSectionsGetAStamp(t *testing.T) {
	for keys, want := range map[string]bool{
		"Weight = 1": true, "Weight = bold": true, "Collection = container": true, "ChildList =": true,
		"Weight = 1 ~ 2": false, "ChildList = It": false, "ItemID = one": false, "Collection = stack": false,
		"IsActive = % Set It N 1": false, "IsActive = maybe": false,
	} {
		c := newCache(t, "[It]\n"+keys+"\n")
		version := c.Cursor.Version()
		random := *c.Cursor.Random()
		if got := c.Get("It").Leaf != nil; got != want {
			t.Errorf("%s: got %v", keys, got)
		}
		if c.Cursor.Version() != version || *c.Cursor.Random() != random {
			t.Errorf("%s: compiling wrote or drew", keys)
		}
	}
}

func TestATrialTakesTheWorstDraws(t *testing.T) {
	c := newCache(t, "[It]\nCollection = container\nWeight = 1 ~ 3 # 2\nMaxWeight = 9 # 4 ~ 6\n")
	c.IsTrial = true
	p := c.Get("It")
	f, err := p.ReadSpec(&field.Session{Reader: p.Reader})
	if err != nil || f.Unit[amount.Weight] != 3*amount.One || f.Limit[amount.Weight] != 4*amount.One {
		t.Errorf("got %+v with %v", f, err)
	}
	if f.Drawn != spec.Weight|spec.MaxWeight {
		t.Errorf("the drawn keys are %b", f.Drawn)
	}
}

func TestARingOfMergeAsIsOneKind(t *testing.T) {
	c := newCache(t, "[A]\nCollection = stack\nMergeAs = B\n[B@A]\nMergeAs = C\n[C@A]\nMergeAs = B\n")
	for _, section := range []string{"A", "B", "C"} {
		if kind := c.Get(section).StaticSpec().Kind; kind != "B" {
			t.Errorf("%s is of the kind %s", section, kind)
		}
	}
}
