package form

import (
	"math/bits"
	"testing"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/column"
)

func TestEachKeyHasItsName(t *testing.T) {
	if len(KeyNames) != bits.Len32(uint32(AllKeys)) || MergeAs.Name() != "MergeAs" || RecipeList.Name() != "RecipeList" {
		t.Errorf("the names are %v", KeyNames)
	}
}

func TestSettingsTakeOnlyTheirKeys(t *testing.T) {
	var s Settings
	s.Take(ItemPriority|MaxBulk,
		&Settings{Inactive: true, Priority: 3, Unit: amount.Load{1, 1}, Limit: amount.Load{4, 5}})
	if !s.SameAs(&Settings{Priority: 3, Limit: amount.Load{0, 5}}) {
		t.Errorf("got %+v", s)
	}
}

func TestVariantsLeadBack(t *testing.T) {
	var variants Variants
	c, plain := &column.Property{}, &Given{}
	origin := &Origin{Component: c}
	with := variants.With(plain, c, origin)
	if with.Origin(c) != origin || variants.With(plain, c, origin) != with || variants.With(with, c, nil) != plain {
		t.Error("equal givens are not shared")
	}
}
