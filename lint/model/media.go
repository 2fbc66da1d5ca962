package model

import (
	"github.com/cfgtool/cfgtool/internal/media"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
)

// HeaderOf reads the start of an asset's file. One that cannot be read has no format.
func (v *View) HeaderOf(asset Asset) media.Header {
	header, _ := media.ReadFile(v.Project, asset.Path)
	return header
}

// AnimationSet returns what the engine builds from a set's section.
func (v *View) AnimationSet(name string) *sheet.Set {
	v.Reads.AddAnything()
	return sheet.Build(v.Cursor, name, func(texture string) (sheet.Point, sheet.Presence) {
		asset := v.FindAsset("Texture", texture)
		if asset.State == AssetMissing || asset.State == AssetElsewhere {
			return sheet.Point{}, sheet.Missing
		}
		if header := v.HeaderOf(asset); header.Width > 0 {
			return sheet.Point{X: float64(header.Width), Y: float64(header.Height)}, sheet.Sized
		}
		return sheet.Point{}, sheet.Unsized
	})
}
