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

// An openFile is the first file of a synthetic game, whose sections have the most heirs, in an editor.
type openFile struct {
	*lsptest.Editor
	name, text string
}

// eachEditor runs a benchmark of whole round trips on two games, of which one is ten times the other.
func eachEditor(b *testing.B, run func(*testing.B, *openFile)) {
	each(b, games[:2], func(b *testing.B, p project) {
		const name = "part0.ini"
		dir := filepath.Dir(p.entry(b))
		text, err := os.ReadFile(filepath.Join(dir, name))
		must(b, err)
		f := &openFile{Editor: lsptest.Start(b, dir), name: name, text: string(text)}
		f.Open(name, f.text)
		f.Findings(name)
		run(b, f)
	})
}

func (f *openFile) at(line, character int) protocol.TextDocumentPositionParams {
	position := protocol.Position{Line: uint32(line), Character: uint32(character)}
	return protocol.TextDocumentPositionParams{TextDocument: f.File(f.name), Position: position}
}

// inLastKey returns the position after the first letter of the file's last key.
func (f *openFile) inLastKey() protocol.TextDocumentPositionParams {
	return f.at(strings.Count(f.text, "\n")-1, 1)
}

// inRootTemplate returns a position in the header of the template that every object inherits from.
func (f *openFile) inRootTemplate() protocol.TextDocumentPositionParams {
	before, _, _ := strings.Cut(f.text, "[Thing]")
	return f.at(strings.Count(before, "\n"), 2)
}

// retypeLastKey changes the first letter of the last key.
func (f *openFile) retypeLastKey(round int) {
	end := f.inLastKey().Position
	letter := protocol.Range{Start: protocol.Position{Line: end.Line}, End: end}
	f.Type(f.name, letter, string(rune('A'+round%26)))
}

func BenchmarkEditorKeystroke(b *testing.B) {
	eachEditor(b, func(b *testing.B, f *openFile) {
		for i := 0; b.Loop(); i++ {
			f.retypeLastKey(i)
			f.Findings(f.name)
		}
	})
}

func BenchmarkEditorHover(b *testing.B) {
	eachEditor(b, func(b *testing.B, f *openFile) {
		params := &protocol.HoverParams{TextDocumentPositionParams: f.inLastKey()}
		for b.Loop() {
			if hover, err := f.Hover(b.Context(), params); hover == nil {
				b.Fatal("no hover: ", err)
			}
		}
	})
}

// A hover is never stale, so this one waits for the edit to be loaded.
func BenchmarkEditorHoverAfterEdit(b *testing.B) {
	eachEditor(b, func(b *testing.B, f *openFile) {
		params := &protocol.HoverParams{TextDocumentPositionParams: f.inLastKey()}
		for i := 0; b.Loop(); i++ {
			f.retypeLastKey(i)
			must(b, errorOf(f.Hover(b.Context(), params)))
			b.StopTimer()
			f.Findings(f.name)
			b.StartTimer()
		}
	})
}

// It completes a parent with nothing typed, which gives the longest list.
func BenchmarkEditorCompletion(b *testing.B) {
	eachEditor(b, func(b *testing.B, f *openFile) {
		const typed = "[New@"
		newLine := strings.Count(f.text, "\n")
		end := f.at(newLine, 0).Position
		f.Type(f.name, protocol.Range{Start: end, End: end}, typed)
		f.Findings(f.name)
		params := &protocol.CompletionParams{TextDocumentPositionParams: f.at(newLine, len(typed))}
		for b.Loop() {
			list, err := f.Completion(b.Context(), params)
			must(b, err)
			if len(list.(*protocol.CompletionList).Items) == 0 {
				b.Fatal("no completions")
			}
		}
	})
}

// BenchmarkEditorRequests times the other requests, on the root template or on the whole of its file.
func BenchmarkEditorRequests(b *testing.B) {
	eachEditor(b, func(b *testing.B, f *openFile) {
		ctx := b.Context()
		file := f.File(f.name)
		at := f.inRootTemplate()
		header := protocol.Range{Start: at.Position, End: at.Position}
		all := protocol.Range{End: f.inLastKey().Position}
		request := func(name string, send func() error) {
			b.Run(name, func(b *testing.B) {
				b.ReportAllocs()
				must(b, send()) // The first request also builds the index of links.
				for b.Loop() {
					must(b, send())
				}
			})
		}
		request("definition", func() error {
			return errorOf(f.Definition(ctx, &protocol.DefinitionParams{TextDocumentPositionParams: at}))
		})
		request("references", func() error {
			return errorOf(f.References(ctx, &protocol.ReferenceParams{TextDocumentPositionParams: at}))
		})
		request("rename", func() error {
			return errorOf(f.Rename(ctx, &protocol.RenameParams{TextDocumentPositionParams: at, NewName: "Root"}))
		})
		request("outline", func() error {
			return errorOf(f.DocumentSymbol(ctx, &protocol.DocumentSymbolParams{TextDocument: file}))
		})
		request("symbols", func() error {
			return errorOf(f.Symbols(ctx, &protocol.WorkspaceSymbolParams{Query: "Thing"}))
		})
		request("hints", func() error {
			return errorOf(f.InlayHint(ctx, &protocol.InlayHintParams{TextDocument: file, Range: all}))
		})
		request("tokens", func() error {
			return errorOf(f.SemanticTokensFull(ctx, &protocol.SemanticTokensParams{TextDocument: file}))
		})
		request("actions", func() error {
			return errorOf(f.CodeAction(ctx, &protocol.CodeActionParams{TextDocument: file, Range: header}))
		})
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
	for y := range 1024 {
		for x := range 1024 {
			noise := random.IntN(8)
			stripe := x / 32 % 2
			sheet.SetNRGBA(x, y, color.NRGBA{R: uint8(x + noise), G: uint8(y), B: uint8(x ^ y), A: uint8(255 * stripe)})
		}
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
