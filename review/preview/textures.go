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

// A textureFile is what the name of a texture leads to.
type textureFile struct {
	path     string
	size     point
	presence sheet.Presence
	image    image.RGBA64Image
	err      error
}

func onePixel(c color.RGBA) *textureFile {
	pixel := image.NewRGBA(image.Rect(0, 0, 1, 1))
	pixel.SetRGBA(0, 0, c)
	return &textureFile{size: unit, presence: sheet.Sized, image: pixel}
}

// findTexture finds a texture and reads its header, once for each name.
func (j *job) findTexture(name string) *textureFile {
	if j.textures[name] == nil {
		j.textures[name] = j.locateTexture(name)
	}
	return j.textures[name]
}

func (j *job) locateTexture(name string) *textureFile {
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
		return &textureFile{presence: sheet.Unsized, err: err}
	case asset.Path == "":
		advice := j.view.NearestFile(name).Advice()
		return &textureFile{err: fmt.Errorf("there is no texture %s%s", ast.Quote(name), advice)}
	case asset.State == model.AssetElsewhere:
		j.note("%s is in a folder that the game does not search", ast.Quote(name))
	}
	t := &textureFile{path: asset.Path, presence: sheet.Unsized}
	// If the header cannot be read, decodeTexture says why.
	if header, _ := media.ReadFile(j.view.Project, t.path); header.Width > 0 {
		t.size = point{X: float64(header.Width), Y: float64(header.Height)}
		t.presence = sheet.Sized
	}
	return t
}

func (j *job) sizeOf(name string) (sheet.Point, sheet.Presence) {
	t := j.findTexture(name)
	return sheet.Point(t.size), t.presence
}

// decodeTexture decodes a texture. A picture holds its textures until it is done, so there is a limit on their sum.
func (j *job) decodeTexture(name string) (image.RGBA64Image, error) {
	t := j.findTexture(name)
	if t.image != nil || t.err != nil {
		return t.image, t.err
	}
	pixels := t.size.X * t.size.Y
	if j.pixels > 0 && j.pixels+pixels > j.maxTexturePixels() {
		return nil, errTooManyTextures
	}
	t.image, t.err = j.Cache.textures.Load(j.view.Project, t.path)
	if t.err != nil {
		t.err = fmt.Errorf("%s %w", ast.Printable(j.view.Project.Display(t.path)), t.err)
		return nil, t.err
	}
	j.pixels += pixels
	j.files = append(j.files, t.path)
	return t.image, nil
}

var errTooManyTextures = errors.New("its textures have too many pixels in all for one picture")

func (j *job) maxTexturePixels() float64 {
	if j.isThumbnail() {
		return texture.MaxPixels / 4
	}
	return texture.MaxPixels * 4
}
