package spec

import (
	"math/bits"
	"testing"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/column"
)

func TestEachKeyHasItsName(t *testing.T) {
	hasAllNames := len(KeyNames) == bits.Len32(uint32(AllKeys))
	if !hasAllNames || MergeAs.Name() != "MergeAs" || RecipeList.Name() != "RecipeList" {
		t.Errorf("the names are %v", KeyNames)
	}
}

func TestSettingsTakeOnlyTheirKeys(t *testing.T) {
	var s Settings
	s.CopyKeys(ItemPriority|MaxBulk,
		&Settings{Inactive: true, Priority: 3, Unit: amount.Load{1, 1}, Limit: amount.Load{4, 5}})
	if !s.Equal(&Settings{Priority: 3, Limit: amount.Load{0, 5}}) {
		t.Errorf("got %+v", s)
	}
}

func TestVariantsLeadBack(t *testing.T) {
	var variants Variants
	c := &column.Property{}
	plain := &Prototype{}
	origin := &Baseline{Component: c}
	with := variants.With(plain, c, origin)
	if with.Baseline(c) != origin || variants.With(plain, c, origin) != with || variants.With(with, c, nil) != plain {
		t.Error("equal givens are not shared")
	}
}
