package model

import (
	"strings"

	"github.com/cfgtool/cfgtool/internal/media"
	"github.com/cfgtool/cfgtool/lint/model/reads"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
)

// HeaderOf reads the start of an asset's file. One that cannot be read has no format.
func (v *View) HeaderOf(asset Asset) media.Header {
	return v.Game.cache.headers.Get(asset.Path, func() media.Header {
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

// AnimationSet returns what the engine builds from a set's section. The caller must not change it.
func (v *View) AnimationSet(name string) *sheet.Set {
	built := v.Program.animationSets.Get(name, func() builtSet { return v.Program.buildSet(name) })
	v.Reads.AddAll(built.reads)
	return built.set
}

// A builtSet is an animation set, with all that was read to build it.
type builtSet struct {
	set   *sheet.Set
	reads *reads.Set
}

func (p *Program) buildSet(name string) builtSet {
	v := p.NewView()
	v.Reads = &reads.Set{}
	v.Reads.AddAllKeys()
	observer := sheet.Observer{
		CountNumbered: v.countNumbered,
		ReadSection: func(section string) {
			v.recordValues(section)
			v.Reads.Add(sectionAspect, section)
		},
		ReadByCommand: v.recordCommandRead,
	}
	return builtSet{sheet.BuildObserved(v.Cursor, name, v.ImageSize, observer), v.Reads}
}
