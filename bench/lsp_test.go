package bench

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/internal/lsp/lsptest"
)

// eachEditor times whole round trips. The open file is the first, whose sections have most heirs; at is in its last key.
func eachEditor(b *testing.B, run func(b *testing.B, e *lsptest.Editor, name string, at protocol.TextDocumentPositionParams)) {
	each(b, games[:2], func(b *testing.B, p project) {
		dir := filepath.Dir(p.entry(b))
		parts, err := filepath.Glob(filepath.Join(dir, "part*.ini"))
		must(b, err)
		text, err := os.ReadFile(parts[0])
		must(b, err)
		e, name := lsptest.Start(b, dir), filepath.Base(parts[0])
		e.Open(name, string(text))
		e.Findings(name)
		last := protocol.Position{Line: uint32(strings.Count(string(text), "\n") - 1), Character: 1}
		run(b, e, name, protocol.TextDocumentPositionParams{TextDocument: e.File(name), Position: last})
	})
}

func BenchmarkEditorKeystroke(b *testing.B) {
	eachEditor(b, func(b *testing.B, e *lsptest.Editor, name string, at protocol.TextDocumentPositionParams) {
		letter := protocol.Range{Start: protocol.Position{Line: at.Position.Line}, End: at.Position}
		for i := 0; b.Loop(); i++ {
			e.Type(name, letter, string(rune('A'+i%26)))
			e.Findings(name)
		}
	})
}

func BenchmarkEditorHover(b *testing.B) {
	eachEditor(b, func(b *testing.B, e *lsptest.Editor, _ string, at protocol.TextDocumentPositionParams) {
		for b.Loop() {
			if hover, err := e.Hover(b.Context(), &protocol.HoverParams{TextDocumentPositionParams: at}); hover == nil {
				b.Fatal("no hover: ", err)
			}
		}
	})
}

// A hover is never stale, so this one waits for the edit to be loaded.
func BenchmarkEditorHoverAfterEdit(b *testing.B) {
	eachEditor(b, func(b *testing.B, e *lsptest.Editor, name string, at protocol.TextDocumentPositionParams) {
		letter := protocol.Range{Start: protocol.Position{Line: at.Position.Line}, End: at.Position}
		for i := 0; b.Loop(); i++ {
			e.Type(name, letter, string(rune('A'+i%26)))
			must(b, errorOf(e.Hover(b.Context(), &protocol.HoverParams{TextDocumentPositionParams: at})))
			b.StopTimer()
			e.Findings(name)
			b.StartTimer()
		}
	})
}

// It completes a parent with nothing typed, which gives the longest list.
func BenchmarkEditorCompletion(b *testing.B) {
	eachEditor(b, func(b *testing.B, e *lsptest.Editor, name string, at protocol.TextDocumentPositionParams) {
		end := protocol.Position{Line: at.Position.Line + 1}
		e.Type(name, protocol.Range{Start: end, End: end}, "[New@")
		e.Findings(name)
		at.Position = protocol.Position{Line: end.Line, Character: 5}
		for b.Loop() {
			list, err := e.Completion(b.Context(), &protocol.CompletionParams{TextDocumentPositionParams: at})
			if must(b, err); len(list.(*protocol.CompletionList).Items) == 0 {
				b.Fatal("no completions")
			}
		}
	})
}

// The sheet is 1,024 pixels square and is not flat, so that it compresses no better than real art.
func BenchmarkEditorPicture(b *testing.B) {
	const config = `[Hero]
AnimationSet = Moves
Body = @
PartList = @
Type = sphere
[Moves]
Texture = sheet.png
FrameSize = (128, 128)
KeyDuration = 0.1
StartAnim = Run
Run = 12
[Shake]
SlotList = @
Type = position
Curve = sine
EndTime = 1
Period = 0.1
EndValue = (4, 2)
`
	sheet := image.NewNRGBA(image.Rect(0, 0, 1024, 1024))
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 1024 * 1024 {
		x, y := i%1024, i/1024
		sheet.SetNRGBA(x, y, color.NRGBA{uint8(x + random.IntN(8)), uint8(y), uint8(x ^ y), uint8(255 * (x / 32 % 2))})
	}
	var encoded bytes.Buffer
	must(b, png.Encode(&encoded, sheet))
	dir := b.TempDir()
	must(b, os.WriteFile(filepath.Join(dir, "sheet.png"), encoded.Bytes(), 0o666))
	must(b, os.WriteFile(filepath.Join(dir, "game.ini"), []byte(config), 0o666))
	for _, c := range []struct {
		name         string
		line, column uint32
	}{{"sprite", 0, 2}, {"sheet", 5, 2}, {"animation", 9, 13}, {"fx", 11, 2}} {
		b.Run(c.name, func(b *testing.B) {
			e := lsptest.StartPreferring(b, dir, `{"pictures":true}`)
			e.Open("game.ini", config)
			params := &protocol.HoverParams{}
			params.TextDocument = e.File("game.ini")
			params.Position = protocol.Position{Line: c.line, Character: c.column}
			for b.Loop() {
				hover, err := e.Hover(b.Context(), params)
				must(b, err)
				if text := hover.Contents.(*protocol.MarkupContent).Value; !strings.HasPrefix(text, "![") {
					b.Fatal("no picture: ", text)
				}
			}
		})
	}
}
