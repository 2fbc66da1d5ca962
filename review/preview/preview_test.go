package preview_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cfgtool/cfgtool/internal/seeded"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/review/preview"
	"github.com/cfgtool/cfgtool/review/preview/internal/canvas"
)

// letters names the colours of the test's textures, and those that tints make of them.
var letters = map[color.RGBA]string{
	{255, 0, 0, 255}: "R", {0, 255, 0, 255}: "G", {0, 0, 255, 255}: "B", {255, 255, 255, 255}: "W", {0, 0, 0, 255}: "k",
}

// game has a config, four.png with the rows RG and BW, and noise.png.
func game(t testing.TB, config string) *model.View {
	four := image.NewRGBA(image.Rect(0, 0, 2, 2))
	copy(four.Pix, []byte{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255})
	noise := image.NewGray(image.Rect(0, 0, 200, 200))
	random := rand.New(rand.NewPCG(1, 2))
	for i := range noise.Pix {
		noise.Pix[i] = uint8(random.Uint32())
	}
	dir := t.TempDir()
	for name, data := range map[string][]byte{
		"game.ini":  []byte(config),
		"four.png":  encode(t, four),
		"noise.png": encode(t, noise),
		"a.psd":     []byte("8BPS\x00\x01"),
	} {
		must(t, os.WriteFile(filepath.Join(dir, name), data, 0o666))
	}
	projects, err := project.Open(t.Context(), project.Options{}, dir)
	must(t, err)
	m, err := model.Analyze(t.Context(), projects[0], projects[0].Games, nil)
	must(t, err)
	return m.Games[0].Main().NewView()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encode(t testing.TB, m image.Image) []byte {
	var out bytes.Buffer
	must(t, png.Encode(&out, m))
	return out.Bytes()
}

func draw(t *testing.T, config string, options preview.Options) (*preview.Picture, image.Image) {
	t.Helper()
	picture, err := preview.Draw(game(t, config), "A", options)
	must(t, err)
	decoded, _, err := image.Decode(bytes.NewReader(picture.Data))
	must(t, err)
	return picture, decoded
}

func rgba(c color.Color) color.RGBA { return color.RGBAModel.Convert(c).(color.RGBA) }

// cells reads a picture inside its margin as a grid of letters.
func cells(m image.Image, columns, rows int) string {
	area := m.Bounds().Inset(8)
	var grid []string
	for y := range rows {
		row := ""
		for x := range columns {
			row += letters[rgba(m.At(8+area.Dx()*(2*x+1)/(2*columns), 8+area.Dy()*(2*y+1)/(2*rows)))]
		}
		grid = append(grid, row)
	}
	return strings.Join(grid, " ")
}

// boxOfColor returns the box around the pixels of one colour of the palette.
func boxOfColor(m image.Image, index int) (box image.Rectangle) {
	for y := range m.Bounds().Dy() {
		for x := range m.Bounds().Dx() {
			if rgba(m.At(x, y)) == canvas.Palette(index) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

const (
	object = "[A]\nGraphic = G\n"
	four   = "\n[G]\nTexture = four.png\n"
	set    = "\n[Set]\nTexture = four.png\nFrameSize = (1, 1)\nKeyDuration = 0.1\nStartAnim = Run\n"
)

func TestSprites(t *testing.T) {
	for _, c := range []struct{ name, object, graphic, want string }{
		{"whole", "", "", "RG BW"},
		{"part", "", "TextureOrigin = (1, 0)", "G W"},
		{"middle of a range", "", "TextureOrigin = (0, 0) ~ (2, 0)", "G W"},
		{"edge", "", "TextureSize = (3, 2)", "RGG BWW"},
		{"flip", "", "Flip = x", "GR WB"},
		{"the object's flip wins", "Flip = y", "Flip = x", "BW RG"},
		{"negative scale", "Scale = (-2, 1)", "", "GR WB"},
		{"left", "", "Orientation = left", "BR WG"},
		{"right", "", "Orientation = right", "GW RB"},
		{"turned and flipped", "Flip = x", "Orientation = left", "RB GW"},
		{"repeat", "Repeat = (2, 1)", "", "RGRG BWBW"},
		{"named colour", "", "Color = red", "Rk kR"},
		{"the object's colour wins", "HSV = (0.666667, 1, 1)", "Color = red", "kk BB"},
		{"size and origin", "Origin = (0, 1)\nSize = (2, 1)", "", "BW"},
		{"rotation", "Rotation = 90", "", "BR WG"},
		{"flipped before it is rotated", "Rotation = -90\nFlip = x", "", "RB GW"},
		{"first frame", "AnimationSet = Set\nColor = lime" + set + "[Run]\nTextureOrigin = (0, 1)", "", "k"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, m := draw(t, object+c.object+four+c.graphic+"\n", preview.Options{})
			rows := strings.Fields(c.want)
			if got := cells(m, len(rows[0]), len(rows)); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

// The boxes are in pixels of the texture from the pivot.
func TestATurnedSpriteIsStretchedByItsRepeat(t *testing.T) {
	for orientation, want := range map[string]image.Rectangle{
		"left":  image.Rect(-2, 0, 2, 2),
		"right": image.Rect(0, 0, 4, 2),
	} {
		config := object + "Repeat = (2, 1)" + four + "Orientation = " + orientation + "\n"
		_, m := draw(t, config, preview.Options{Size: 216})
		const zoom = 50
		cross := boxOfColor(m, 0)
		pivot := cross.Min.Add(cross.Max).Div(2)
		if got := m.Bounds().Inset(8).Sub(pivot); got.Min != want.Min.Mul(zoom) || got.Max != want.Max.Mul(zoom) {
			t.Errorf("%s: the sprite is at %v", orientation, got)
		}
	}
}

func TestChildren(t *testing.T) {
	const blue = "\n[Blue]\nGraphic = @\nTexture = pixel\nColor = blue\n"
	for _, c := range []struct{ name, object, child, want string }{
		{"in front", "", "Position = (1, 0, -1)", "RB BW"},
		{"behind", "", "Position = (1, 0, 1)", "RG BW"},
		{"invisible", "", "Position = (1, 0, -1)\nAlpha = 0", "RG BW"},
		{"beside", "", "Position = (2, 0)\nScale = (1, 2)", "RGB BWB"},
		{"with its parent's scale", "Scale = (-3, 3)", "Position = (1, 0, -1)", "BR WB"},
		{"with its parent's rotation", "Rotation = 90", "Position = (1, 0, -1)", "BR WB"},
		{"at its parent's depth", "", "Position = (1, 0)", "RG BW"},
		{"in its parent's space", "", "UseParentSpace = true\nPosition = (0.5, 0, -1)\nScale = (0.5, 1)", "RB BB"},
		{"aligned", "", "Position = bottom right -> bottom right -1", "RG BB"},
		{"aligned unscaled", "Scale = 4", "Position = center -1\nIgnoreFromParent = position.scale", "RG BB"},
		{"nested", "", "Position = (1, 0, -1)\nChildList = C\n[C@Blue]\nPosition = (0, 1)\nChildList =", "RB BB"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, m := draw(t, object+"ChildList = Blue\n"+c.object+four+blue+c.child+"\n", preview.Options{})
			rows := strings.Fields(c.want)
			if got := cells(m, len(rows[0]), len(rows)); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestWhatIsLeftOutIsNoted(t *testing.T) {
	for lines, want := range map[string]string{
		"Shader = S\n[S]": "the shader of [A] is not applied",
		"ChildList = B\n[B]\nGraphic = @\nTexture = pixel": "overlap at the same depth",
		"BlendMode = add": `the BlendMode "add" of [A] is not applied`,
		"ChildList = A":   "it is its own descendant",
		"ChildList = B":   "there is no such section",
		"ChildList = B\n[B]\nGraphic = @\nText = @":  "previews draw no texts",
		"ChildList = B\n[B]\nParentCamera = C":       "its place depends on a camera",
		"ChildList = B\n[B]\nIgnoreFromParent = all": `cannot ignore the parent's "all"`,
		"ChildList = B\n[B]\nGroup = Hud":            "may draw it in another order",
		"AnimationSet = S\n[S]\nKeyDuration = 1":     "its animation is left out",
	} {
		picture, _ := draw(t, object+lines+four, preview.Options{})
		if notes := strings.Join(picture.Notes, "\n"); !strings.Contains(notes, want) {
			t.Errorf("%q has the notes %q", lines, notes)
		}
	}
	thumbnail, _ := draw(t, object+"ChildList = G"+four, preview.Options{MaxBytes: 10_000})
	if !strings.Contains(strings.Join(thumbnail.Notes, "\n"), "its children are not drawn") {
		t.Errorf("a thumbnail has the notes %q", thumbnail.Notes)
	}
}

func TestPivot(t *testing.T) {
	for _, c := range []struct{ object, graphic, want string }{
		{"", "Pivot = bottom right", "(2, 2)"},
		{"", "TextureSize = (1, 2)\nPivot = center truncate", "(0, 1)"},
		{"Size = (1, 1)", "Pivot = center", "(1, 1)"},
		{"Size = (1, 1)\nPivot = center", "", "(0.5, 0.5)"},
	} {
		picture, _ := draw(t, object+c.object+four+c.graphic+"\n", preview.Options{})
		if !strings.HasSuffix(picture.Caption, "pivot "+c.want) {
			t.Errorf("%+v: %s", c, picture.Caption)
		}
	}
	_, m := draw(t, object+four+"Pivot = (0.5, 1)\n", preview.Options{Size: 216})
	if got, want := boxOfColor(m, 0), image.Rect(52, 102, 64, 114); got != want {
		t.Errorf("the mark is at %v, want %v", got, want)
	}
}

// The texture takes the pixels from 8 to 208, and a line reaches one pixel to each side.
func TestBodies(t *testing.T) {
	for part, want := range map[string]image.Rectangle{
		"Type = box": image.Rect(7, 7, 209, 209),
		"Type = box\nTopLeft = (0, 0)\nBottomRight = (1, 0.5)":            image.Rect(107, 107, 209, 159),
		"Type = sphere\nRadius = 0.5":                                     image.Rect(57, 57, 159, 159),
		"Type = edge\nVertexList = (-1, 0.5) # (1, 0.5)":                  image.Rect(7, 157, 209, 159),
		"Type = mesh\nVertexList = (-1, -1) # (0, -1) # (0, 1) # (-1, 1)": image.Rect(7, 7, 109, 209),
		"Type = cone": {},
	} {
		config := object + "Body = B" + four + "Pivot = center\n[B]\nPartList = @\nSolid = true\n" + part + "\n"
		_, m := draw(t, config, preview.Options{Size: 216})
		if got := boxOfColor(m, 1); !got.In(want) || !want.Inset(1).In(got) {
			t.Errorf("%s: got %v, want %v", part, got, want)
		}
	}
}

func TestGIF(t *testing.T) {
	config := "[A]\nAnimationSet = Set\nAnimationFrequency = 2" + set +
		"[Run2]\nKeyDuration = 0.5\n[Run3]\nKeyDuration = 0.01\n"
	picture, _ := draw(t, config, preview.Options{Format: preview.GIF})
	played, err := gif.DecodeAll(bytes.NewReader(picture.Data))
	must(t, err)
	shown := ""
	for _, frame := range played.Image {
		shown += cells(frame, 1, 1)
	}
	// The third frame is too short for a GIF, and its time goes to the fourth.
	if shown != "RGW" || !slices.Equal(played.Delay, []int{5, 25, 6}) {
		t.Errorf("got %s for %v", shown, played.Delay)
	}
}

func TestSheet(t *testing.T) {
	config := strings.Replace(set, "Set", "A", 1) + "Run = 2\nRun-> = Jump\nJump = 1\n[Jump]\nTextureOrigin = (1, 1)\n"
	picture, m := draw(t, config, preview.Options{Size: 216})
	if want := "2 animations, 3 frames, from four.png"; picture.Caption != want {
		t.Errorf("got %q, want %q", picture.Caption, want)
	}
	page := m.(*image.RGBA).SubImage(image.Rect(0, 0, 216, 210))
	run, jump := boxOfColor(page, 0), boxOfColor(page, 1)
	if run != image.Rect(8, 8, 208, 108) || jump != image.Rect(108, 108, 208, 208) {
		t.Errorf("the frames are at %v and %v", run, jump)
	}
}

func TestSubjects(t *testing.T) {
	view := game(t, "[A]\nAnimationSet = Set\nFXList = @\nSlotList = @\nType = alpha\nEndTime = 2"+set)
	for _, c := range []struct {
		section string
		options preview.Options
		format  preview.Format
		caption string
	}{
		{"A", preview.Options{}, preview.PNG, "1x1 at (0, 0) in four.png, pivot (0, 0)"},
		{"A", preview.Options{Subject: preview.FX}, preview.PNG, "1 slot in 2 s"},
		{"A", preview.Options{Subject: preview.Animation}, preview.PNG, "Run: 4 frames in 0.4 s, from four.png"},
		{"Run", preview.Options{}, preview.GIF, "Run: 4 frames in 0.4 s"},
		{"Run3", preview.Options{}, preview.PNG, "1x1 at (0, 1) in four.png, pivot (0, 0)"},
	} {
		picture, err := preview.Draw(view, c.section, c.options)
		if err != nil || picture.Format != c.format || picture.Caption != c.caption {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestLinks(t *testing.T) {
	view := game(t, object+"Shader = S"+four+"TextureSize = (1, 2)\n[S]\nParamList = mask\nmask = four.png\n")
	captions := map[string]string{}
	for link := range view.Game.Links() {
		if picture, err := preview.DrawLink(view, *link, preview.Options{}); err == nil {
			captions[link.Key+" "+link.Text()], _, _ = strings.Cut(picture.Caption, " ")
		}
	}
	want := map[string]string{
		" A": "1x2", " G": "1x2", "Graphic G": "1x2",
		"Texture Texture": "1x2", "Texture four.png": "1x2", "mask four.png": "2x2",
	}
	if !maps.Equal(captions, want) {
		t.Errorf("got %v", captions)
	}
}

func TestRefusals(t *testing.T) {
	for config, want := range map[string]string{
		"[A]\nX = 1":                            "[A] has nothing to draw: it is no object",
		"[A]\nGraphic = @\nText = @":            "previews draw no texts",
		object + "[G]\nTexture = fuor.png":      `there is no texture "fuor.png"`,
		object + "[G]\nTexture = a.psd":         "a.psd is in the format PSD",
		object + "[G]\nTexture = screen":        "the game or its build makes it",
		object + four + "TextureSize = (0, 2)":  `its part of "four.png" is 0x2`,
		"[A]\nSlotList = @\nType = alfa":        "no slot with a Type that orx knows",
		"[A]\nStartAnim = Run\nKeyDuration = 1": `the animation "Run" has no Texture`,
		"[A]\nGraphic = Gone":                   "there is no [Gone], which A.Graphic names",
		"[B]\nX = 1":                            `there is no section "A"`,
	} {
		_, err := preview.Draw(game(t, config+"\n"), "A", preview.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", config, err, want)
		}
	}
}

func TestMaxBytes(t *testing.T) {
	config := object + "[G]\nTexture = noise.png\n"
	whole, _ := draw(t, config, preview.Options{})
	small, _ := draw(t, config, preview.Options{MaxBytes: 10_000})
	if len(whole.Data) <= 10_000 || len(small.Data) > 10_000 {
		t.Errorf("got %d bytes, and with the limit %d", len(whole.Data), len(small.Data))
	}
}

func TestSVGKeepsText(t *testing.T) {
	const name = `</text><script>&"'`
	view := game(t, "[A]\nSlotList = "+name+"\n["+name+"]\nType = scale\nEndTime = 2\nEndValue = (2, 3)\n")
	picture, err := preview.Draw(view, "A", preview.Options{Format: preview.SVG})
	must(t, err)
	var texts []string
	for decoder := xml.NewDecoder(bytes.NewReader(picture.Data)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		must(t, err)
		if text, ok := token.(xml.CharData); ok {
			texts = append(texts, string(text))
		}
	}
	for _, want := range []string{name + ": scale, linear, multiplied", "x", "y", "2 s", "3"} {
		if !slices.Contains(texts, want) {
			t.Errorf("%q is not among %q", want, texts)
		}
	}
}

func TestAnyNumbersGiveASmallPicture(t *testing.T) {
	view := game(t, object+"Body = @\nPartList = @\nAnimationSet = Set\nSlotList = @"+four+set)
	number := rapid.SampledFrom([]string{"0", "1", "-1", "0.001", "3", "1e-30", "1e30", "-1e30", "nan", "inf", "70000"})
	keys := strings.Fields(`A.Scale A.Size A.Origin A.Pivot A.Repeat A.TopLeft A.Center A.Radius A.Alpha A.HSL
		A.StartValue A.EndValue A.StartTime A.EndTime A.Period A.Pow A.Acceleration A.AnimationFrequency A.Rotation
		G.TextureSize G.TextureOrigin Set.FrameSize Set.TextureOrigin Set.KeyDuration Set.Pivot`)
	seeded.Check(t, 150, func(t *rapid.T) {
		cursor := view.Program.NewCursor()
		for _, key := range rapid.SliceOfN(rapid.SampledFrom(keys), 1, 8).Draw(t, "keys") {
			text := number.Draw(t, "x")
			if rapid.Bool().Draw(t, "vector") {
				text = "(" + text + ", " + number.Draw(t, "y") + ")"
			}
			section, key, _ := strings.Cut(key, ".")
			_ = cursor.Section(section).Set(key, text)
		}
		types := rapid.SampledFrom([]string{"box", "sphere", "scale", "alpha"})
		_ = cursor.Section("A").Set("Type", types.Draw(t, "type"))
		_ = cursor.Section("Set").Set("Run", "4")
		changed := view.Game.ProgramOf(cursor).NewView()
		for _, options := range []preview.Options{
			{}, {Format: preview.GIF}, {Subject: preview.Animation}, {Subject: preview.FX},
		} {
			options.Size = 64
			picture, err := preview.Draw(changed, "A", options)
			if err != nil {
				continue
			}
			size, _, err := image.DecodeConfig(bytes.NewReader(picture.Data))
			if err != nil || size.Width > 128 || size.Height > 128 {
				t.Fatalf("%+v: %dx%d, %v", options, size.Width, size.Height, err)
			}
		}
	})
}
