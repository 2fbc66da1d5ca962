package sheet_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/resolver"
)

const common = "[S]\nTexture = s.png\nFrameSize = (16, 16)\nKeyDuration = 0.5\nStartAnim = A\n"

func sizeOf(name string) (sheet.Point, sheet.Presence) {
	switch name {
	case "s.png":
		return sheet.Point{X: 48, Y: 32}, sheet.Sized
	case "A01.png", "A02.png":
		return sheet.Point{X: 8, Y: 4}, sheet.Sized
	case "unknown.png":
		return sheet.Point{}, sheet.Unsized
	}
	return sheet.Point{}, sheet.Missing
}

func build(t testing.TB, text string) (*sheet.Set, *resolver.Cursor) {
	t.Helper()
	config, err := resolver.LoadBytes("game.ini", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	cursor := config.Snapshot()
	return sheet.Build(cursor, "S", sizeOf), cursor
}

// The frames are those that orx's debug engine builds from the same text, except that it draws from a range.
func TestFrames(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"whole sheet": {common, "A1 0,0 16x16|A2 16,0 16x16|A3 32,0 16x16|A4 0,16 16x16|A5 16,16 16x16|A6 32,16 16x16"},
		"count":       {common + "A = 2", "A1 0,0 16x16|A2 16,0 16x16"},
		"backwards":   {common + "A = 3\nDirection = up # left", "A1 32,16 16x16|A2 32,0 16x16|A3 16,16 16x16"},
		"area": {
			common + "[A]\nTextureOrigin = (16, 16)\nTextureSize = (32, 16)", "A1 16,16 16x16|A2 32,16 16x16"},
		"index": {common + "A = 3\n[A2]\nFrameIndex = 5", "A1 0,0 16x16|A2 16,16 16x16|A3 32,16 16x16"},
		"own size": {
			common + "A = 3\n[A1]\nTextureSize = (32, 8)", "A1 0,0 32x8|A2 32,0 16x16|A3 0,16 16x16"},
		"prefix and sections": {
			common + "Prefix = P\nA = B # 0\n[B1]\n[PB2]\nTextureOrigin = (1, 2)", "PB1 0,0 16x16|PB2 1,2 16x16"},
		"grid": {"[S]\nTexture = s.png\nFrameGrid = (2, 1)\nKeyDuration = 1\nStartAnim = A",
			"A1 0,0 24x32|A2 24,0 24x32"},
		"one frame": {"[S]\nTexture = s.png\nKeyDuration = 1\nStartAnim = A", "A1 0,0 48x32"},
		"files": {"[S]\nKeyDuration = 1\nDigits = 2\nStartAnim = A\nA = A # png",
			"A01.png 0,0 8x4|A02.png 0,0 8x4"},
		"a texture each": {
			"[S]\nKeyDuration = 1\nStartAnim = A\nA = 0\n[A1]\nTexture = s.png\n[A2]\nTexture = A01.png",
			"A1 0,0 48x32|A2 0,0 8x4"},
		"middle of a range": {common + "A = 1\n[A1]\nTextureOrigin = (0, 0) ~ (8, 4)", "A1 4,2 16x16"},
		"classic": {
			"[S]\nAnimationList = A\n[A]\nKeyData1 = G\nDefaultKeyDuration = 1\n[G]\nTexture = s.png\n" +
				"TextureCorner = (8, 2)",
			"G 8,2 40x30"},
	} {
		set, _ := build(t, c.text)
		var got []string
		for _, f := range set.Animations[0].Frames {
			got = append(got, fmt.Sprintf("%s %g,%g %v", f.Section, f.Origin.X, f.Origin.Y, f.Size))
		}
		if strings.Join(got, "|") != c.want || len(set.Problems) > 0 {
			t.Errorf("%s: got %q and the problems %v, want %q", name, got, set.Problems, c.want)
		}
	}
}

func TestProblems(t *testing.T) {
	for _, c := range []struct {
		text string
		kind sheet.ProblemKind
		line int
	}{
		{"[S]\nTexture = s.png", sheet.NoStart, 1},
		{common + "A = a # b # c", sheet.BadEntry, 6},
		{common + "[S@Base]\n[A@Base]", sheet.ParentCycle, 7},
		{common + "[A1@S]", sheet.ParentCycle, 6},
		{common + "Direction = left # right", sheet.BadDirection, 6},
		{common + "FrameSize = (0, 0)\nFrameGrid = (4, 0)", sheet.BadGrid, 7},
		{"[S]\nStartAnim = A", sheet.NoTexture, 2},
		{common + "Texture = gone.png", sheet.MissingTexture, 6},
		{common + "FrameSize = (0, 0)\nA = 2", sheet.NoFrameSize, 7},
		{common + "FrameSize = (16, 64)", sheet.NoFrames, 6},
		{common + "A = 0", sheet.NoFrames, 6},
		{common + "A = 7", sheet.FewerFrames, 6},
		{common + "[A1]\nFrameIndex = 7", sheet.BadIndex, 7},
		{common + "A = 1\n[A1]\nTextureOrigin = (48, 0)", sheet.OutsideTexture, 8},
		{common + "KeyDuration = 0", sheet.NoDuration, 6},
		{common + "A = A # png", sheet.Endless, 6},
		{common + "FrameSize = (0, 16)", sheet.Endless, 6},
		{common + "FrameSize = (16, 0)", sheet.Endless, 6},
		{common + "A = 2\n[A3]\nKeyDuration = 1", sheet.UnusedFrame, 7},
		{common + "A-> = A # .A", sheet.BadLink, 6},
		{common + "B-> = A", sheet.Unreached, 6},
		{common + "A-> = .B\nB-> = .A", sheet.InstantCycle, 7},
		{common + "A = empty\nB = empty\nA-> = B\nB-> = A", sheet.InstantCycle, 9},
	} {
		set, _ := build(t, c.text)
		if len(set.Problems) != 1 || set.Problems[0].Kind != c.kind || set.Problems[0].Place.Position().Line != c.line {
			t.Errorf("%q: got %v, want kind %d on line %d", c.text, set.Problems, c.kind, c.line)
		}
	}
}

func TestLinks(t *testing.T) {
	set, _ := build(t, common+"A-> = A # .!+B\nB-> = B # -.A # C")
	link := set.Animation("A").Links[1]
	if link.To != "B" || !link.Immediate || !link.ClearTarget || link.Priority != sheet.HighPriority {
		t.Errorf("got %+v", link)
	}
	if own := set.Animation("C").Links; len(own) != 1 || own[0].To != "C" || len(set.Problems) > 0 {
		t.Errorf("C has the links %v, and the set the problems %v", own, set.Problems)
	}
}

func TestUnknownSizeGivesNoProblem(t *testing.T) {
	set, _ := build(t, common+"Texture = unknown.png\nA = 100")
	if a := set.Animations[0]; !a.Estimated || len(a.Frames) != 100 || len(set.Problems) > 0 {
		t.Errorf("got %d frames and %v", len(a.Frames), set.Problems)
	}
}

func TestFramesInheritOnlyOnSnapshots(t *testing.T) {
	set, cursor := build(t,
		common+"Prefix = P\nPivot = center\n[A]\nFlip = x\n[A2]\nKeyDuration = 2\nKeyEvent = Step # 3")
	a := set.Animations[0]
	second := a.Frames[1]
	if a.Duration() != 4.5 || second.Event != "Step" || second.EventValue != 3 || a.Frames[2].Event != "" {
		t.Errorf("got %+v", a.Frames)
	}
	graphic := a.Graphic(second)
	if graphic.Value("Pivot").Raw() != "center" || graphic.Value("Flip").Raw() != "x" {
		t.Error("the frame does not inherit from its animation and its set")
	}
	if cursor.Section("A").Parent() != "" || cursor.Section("PA1").Exists() {
		t.Error("Build wrote to the caller's cursor")
	}
}

func BenchmarkBuild(b *testing.B) {
	_, cursor := build(b, common+"A-> = B # C\n[B2]\nKeyDuration = 1")
	for b.Loop() {
		sheet.Build(cursor, "S", sizeOf)
	}
}
