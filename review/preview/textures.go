package preview

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/media"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/review/preview/internal/texture"
)

// textureGroup is the resource group in which orx looks for images.
const textureGroup = "Texture"

// A source is what the name of a texture leads to.
type source struct {
	path     string
	size     point
	presence sheet.Presence
	image    image.RGBA64Image
	err      error
}

func onePixel(c color.RGBA) *source {
	pixel := image.NewRGBA(image.Rect(0, 0, 1, 1))
	pixel.SetRGBA(0, 0, c)
	return &source{size: point{X: 1, Y: 1}, presence: sheet.Sized, image: pixel}
}

// source finds a texture and reads its header.
func (j *job) source(name string) *source {
	if j.textures[name] == nil {
		j.textures[name] = j.findSource(name)
	}
	return j.textures[name]
}

func (j *job) findSource(name string) *source {
	switch strings.TrimPrefix(name, "orx:texture:") {
	case "pixel":
		return onePixel(color.RGBA{255, 255, 255, 255})
	case "transparent":
		return onePixel(color.RGBA{})
	}
	asset := j.view.FindAsset(textureGroup, name)
	switch {
	case name == "screen" || asset.Path == "" && asset.State == model.AssetFine:
		err := fmt.Errorf("the texture %s is no file of the project: the game or its build makes it", ast.Quote(name))
		return &source{presence: sheet.Unsized, err: err}
	case asset.Path == "":
		return &source{err: fmt.Errorf("there is no texture %s%s", ast.Quote(name), j.view.NearestFile(name).Advice())}
	case asset.State == model.AssetElsewhere:
		j.note("%s is in a folder that the game does not search", ast.Quote(name))
	}
	s := &source{path: asset.Path, presence: sheet.Unsized}
	// If the header cannot be read, load says why.
	if header, _ := media.ReadFile(j.view.Project, s.path); header.Width > 0 {
		s.size = point{X: float64(header.Width), Y: float64(header.Height)}
		s.presence = sheet.Sized
	}
	return s
}

func (j *job) sizeOf(name string) (sheet.Point, sheet.Presence) {
	s := j.source(name)
	return sheet.Point(s.size), s.presence
}

// load decodes a texture. A picture holds its textures until it is done, so there is a limit on their sum.
func (j *job) load(name string) (image.RGBA64Image, error) {
	s := j.source(name)
	if s.image != nil || s.err != nil {
		return s.image, s.err
	}
	pixels := s.size.X * s.size.Y
	if j.pixels > 0 && j.pixels+pixels > j.maxPixels() {
		return nil, errTooManyTextures
	}
	s.image, s.err = j.Cache.textures.Load(j.view.Project, s.path)
	if s.err != nil {
		s.err = fmt.Errorf("%s %w", ast.Printable(j.view.Project.Display(s.path)), s.err)
		return nil, s.err
	}
	j.pixels += pixels
	j.files = append(j.files, s.path)
	return s.image, nil
}

var errTooManyTextures = errors.New("its textures have too many pixels in all for one picture")

func (j *job) maxPixels() float64 {
	if j.MaxBytes > 0 {
		return texture.MaxPixels / 4
	}
	return texture.MaxPixels * 4
}
