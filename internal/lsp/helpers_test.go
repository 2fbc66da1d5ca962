package lsp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/internal/lsp/lsptest"
)

const mainText = `@units.ini@
[Resource]
Texture = art

[Scene]
ChildList = Guard # Wolf😀
OnCreate  = Object.Create Guard, Set Guard Health 3

[Guard@Unit]
Graphic = @
Texture = guard.png
Color   = (255, 0, 51)
Health  = 12
Title   = 😀😀 # Sir ; a comment
Speed   = @Unit.Walk
Twice   = % * &Guard.Health 2
`

const unitsText = `[Unit]
Walk   = (4, 0)
Health = 10

[Wolf😀@Unit]
Alpha = 0.5
`

// A game is a project with main.ini open.
type game struct {
	*lsptest.Editor
	t    *testing.T
	dir  string
	text map[string]string
}

func writeProject(t *testing.T, files map[string]string) string {
	dir := filepath.Join(t.TempDir(), "my game")
	for name, text := range files {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	return dir
}

func gameFiles(lineEnd string) map[string]string {
	return map[string]string{
		"main.ini":      strings.ReplaceAll(mainText, "\n", lineEnd),
		"units.ini":     strings.ReplaceAll(unitsText, "\n", lineEnd),
		"art/guard.png": "",
	}
}

// eachGame runs a test once with each line end, and once with a byte order mark that the editor passes on.
func eachGame(t *testing.T, test func(*testing.T, *game)) {
	for name, lineEnd := range map[string]string{"LF": "\n", "CRLF": "\r\n", "CR": "\r", "BOM": "\n"} {
		t.Run(name, func(t *testing.T) {
			g := &game{t: t, text: gameFiles(lineEnd)}
			if name == "BOM" {
				g.text["main.ini"] = "\ufeff" + g.text["main.ini"]
			}
			g.dir = writeProject(t, g.text)
			g.Editor = lsptest.Start(t, g.dir)
			g.Open("main.ini", g.text["main.ini"])
			test(t, g)
		})
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !cmp.Equal(got, want) {
		t.Errorf("-want +got:\n%s", cmp.Diff(want, got))
	}
}

func lines(text string) []string {
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
}

// position finds a text in main.ini, and returns where its | is.
func (g *game) position(marked string) protocol.Position {
	before, after, _ := strings.Cut(marked, "|")
	for i, line := range lines(g.text["main.ini"]) {
		if at := strings.Index(line, before+after); at >= 0 {
			return protocol.Position{Line: uint32(i), Character: uint32(len(utf16.Encode([]rune(line[:at] + before))))}
		}
	}
	g.t.Fatalf("there is no %q", marked)
	return protocol.Position{}
}

func (g *game) at(marked string) protocol.TextDocumentPositionParams {
	return protocol.TextDocumentPositionParams{TextDocument: g.File("main.ini"), Position: g.position(marked)}
}

// insert types at the | of a text.
func (g *game) insert(marked, text string) {
	at := point(g.position(marked))
	g.Type("main.ini", at, text)
	g.text["main.ini"] = applied(g.text["main.ini"], []protocol.TextEdit{{Range: at, NewText: text}})
}

// point returns the empty range at a position.
func point(at protocol.Position) protocol.Range {
	return protocol.Range{Start: at, End: at}
}

// rename asks to rename what is at the | of a text.
func (g *game) rename(marked, newName string) (*protocol.WorkspaceEdit, error) {
	return g.Rename(g.t.Context(), &protocol.RenameParams{TextDocumentPositionParams: g.at(marked), NewName: newName})
}

// actions returns the code actions for a range of main.ini.
func (g *game) actions(at protocol.Range) (actions []*protocol.CodeAction) {
	offered, err := g.CodeAction(g.t.Context(), &protocol.CodeActionParams{TextDocument: g.File("main.ini"), Range: at})
	check(g.t, err)
	for _, action := range offered {
		actions = append(actions, action.(*protocol.CodeAction))
	}
	return actions
}

// after returns a file's text with an edit applied.
func (g *game) after(edit *protocol.WorkspaceEdit, name string) string {
	return applied(g.text[name], edit.Changes[g.File(name).URI])
}

// unitsBefore counts as an editor does, without the server's code.
func unitsBefore(text []uint16, at protocol.Position) (i int) {
	for line := uint32(0); line < at.Line && i < len(text); i++ {
		if text[i] == '\n' || text[i] == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			line++
		}
	}
	return i + int(at.Character)
}

func within(text string, r protocol.Range) string {
	units := utf16.Encode([]rune(text))
	return string(utf16.Decode(units[unitsBefore(units, r.Start):unitsBefore(units, r.End)]))
}

func applied(text string, edits []protocol.TextEdit) string {
	units := utf16.Encode([]rune(text))
	for _, edit := range slices.Backward(edits) {
		start := unitsBefore(units, edit.Range.Start)
		end := unitsBefore(units, edit.Range.End)
		units = slices.Replace(units, start, end, utf16.Encode([]rune(edit.NewText))...)
	}
	return string(utf16.Decode(units))
}

// places writes each as FILE:LINE TEXT.
func (g *game) places(locations []protocol.Location) (all []string) {
	for _, l := range locations {
		name := filepath.Base(l.URI.FsPath())
		all = append(all, fmt.Sprintf("%s:%d %s", name, l.Range.Start.Line+1, within(g.text[name], l.Range)))
	}
	slices.Sort(all)
	return all
}

// serious writes each finding but hints as RULE TEXT.
func serious(text string, findings []protocol.Diagnostic) (all []string) {
	for _, d := range findings {
		if d.Severity != protocol.DiagnosticSeverityHint {
			all = append(all, fmt.Sprint(d.Code, " ", within(text, d.Range)))
		}
	}
	return all
}
