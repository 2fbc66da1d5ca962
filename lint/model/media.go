package model

import (
	"strings"

	"github.com/cfgtool/cfgtool/internal/media"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
)

// HeaderOf reads the start of an asset's file. One that cannot be read has no format.
func (v *View) HeaderOf(asset Asset) media.Header {
	return v.Game.common.headers.Get(asset.Path, func() media.Header {
		header, _ := media.ReadFile(v.Project, asset.Path)
		return header
	})
}

// ImageSize returns the size of the image that a Texture key names, as [sheet.Build] asks for it.
func (v *View) ImageSize(name string) (sheet.Point, sheet.Presence) {
	if strings.HasPrefix(name, "orx:") {
		return sheet.Point{}, sheet.Unsized
	}
	found := v.FindAsset("Texture", name)
	if found.State == AssetMissing || found.State == AssetElsewhere {
		return sheet.Point{}, sheet.Missing
	}
	if found.Path == "" {
		return sheet.Point{}, sheet.Unsized
	}
	header := v.HeaderOf(found)
	if header.Width == 0 {
		return sheet.Point{}, sheet.Unsized
	}
	return sheet.Point{X: float64(header.Width), Y: float64(header.Height)}, sheet.Sized
}

// AnimationSet returns what the engine builds from a set's section.
func (v *View) AnimationSet(name string) *sheet.Set {
	set := sheet.Build(v.Cursor, name, v.ImageSize)
	if v.Reads == nil {
		return set
	}
	const manySections = 1000
	if set.Indirect || len(set.Sections) > manySections {
		v.Reads.AddAnything()
	}
	for _, section := range set.Sections[:min(len(set.Sections), manySections)] {
		v.Config(section)
		v.Section(section)
	}
	return set
}
