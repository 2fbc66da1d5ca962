package preview_test

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"testing"
	"testing/fstest"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/review/preview"
)

// FuzzDraw checks that any config and any texture give an error, or a well-formed picture of the size that was
// asked for, and the same one each time. The fuzzer itself fails an input that takes more than ten seconds.
func FuzzDraw(f *testing.F) {
	pixels := image.NewPaletted(image.Rect(0, 0, 2, 2), color.Palette{color.Black, color.White})
	var asGIF, asJPEG bytes.Buffer
	must(f, gif.Encode(&asGIF, pixels, nil))
	must(f, jpeg.Encode(&asJPEG, pixels, nil))
	const (
		tga  = "\x00\x00\x0a\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\x02\x00\x18\x00\x83abc"
		qoi  = "qoif\x00\x00\x00\x02\x00\x00\x00\x02\x04\x00\xc3\x00\x00\x00\x00\x00\x00\x00\x01"
		body = "Body = @\nPartList = @\nType = mesh\nVertexList = (0, 0) # (1, 0) # (0, 2)\n"
		kids = "Rotation = 30\nChildList = B # A\n[B]\nGraphic = G\nPosition = (1, 2, -1)\nScale = 2\nFlip = x\n"
		fx   = "[A]\nSlotList = @\nType = hsl\nCurve = sine\nEndTime = 2\nPeriod = 0.5\nPow = 2\nEndValue = red\n"
	)
	f.Add(object+body+"Scale = 2"+four+"Pivot = center\nRepeat = (2, 1)\nOrientation = left\n", encode(f, pixels))
	f.Add(object+kids+four+"TextureOrigin = (1, 0)\nTextureSize = (1, 2)\nAlpha = 0.5\n", []byte(tga))
	f.Add("[A]\nAnimationSet = Set"+set+"Run = 3\nRun-> = Sit\n[Run2]\nKeyDuration = 0.5\n", asGIF.Bytes())
	f.Add("[A]\nAnimationSet = Set\nAnimationFrequency = 2"+set+"Direction = left # up\n", []byte(qoi))
	f.Add(fx+"Graphic = G"+four, asJPEG.Bytes())
	f.Fuzz(func(t *testing.T, config string, texture []byte) {
		files := fstest.MapFS{"top/game.ini": {Data: []byte(config)}, "top/four.png": {Data: texture}}
		projects, err := project.Open(t.Context(), project.Options{Dir: "/top", FS: files}, "game.ini")
		must(t, err)
		m, err := model.Analyze(t.Context(), projects[0], projects[0].Games, nil)
		if err != nil || len(m.Games) == 0 {
			return
		}
		cache := &preview.Cache{}
		for _, options := range []preview.Options{
			{}, {Format: preview.GIF}, {Format: preview.SVG}, {Subject: preview.Animation},
		} {
			options.Size = 64
			options.Cache = cache
			picture, err := preview.Draw(m.Games[0].Main().NewView(), "A", options)
			if err != nil {
				continue
			}
			checkWellFormed(t, picture)
			again, err := preview.Draw(m.Games[0].Main().NewView(), "A", options)
			if err != nil || !bytes.Equal(again.Data, picture.Data) {
				t.Errorf("%+v: a second drawing differs (%v)", options, err)
			}
		}
	})
}

func checkWellFormed(t *testing.T, picture *preview.Picture) {
	if picture.Format == preview.SVG {
		must(t, xml.Unmarshal(picture.Data, &struct{}{}))
		if bytes.Contains(picture.Data, []byte("MNaN")) || bytes.Contains(picture.Data, []byte("LNaN")) {
			t.Error("a line has a point that is no number")
		}
		return
	}
	decoded, format, err := image.Decode(bytes.NewReader(picture.Data))
	must(t, err)
	// A chart is at least 128 pixels wide, and has up to eight plots.
	if size := decoded.Bounds().Size(); format != string(picture.Format) || size.X > 128 || size.Y > 8*84 {
		t.Errorf("it is a %s of %v", format, size)
	}
}
