package lsp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/internal/lsp/lsptest"
)

var everything = protocol.Range{End: protocol.Position{Line: 1000}}

func TestFindingsFollowTypingAndAreFixed(t *testing.T) {
	eachGame(t, func(t *testing.T, g *game) {
		equal(t, serious(g.text["main.ini"], g.Findings("main.ini")), nil)
		clean := g.text["main.ini"]
		g.insert("Wolf😀|", " # Guarrd")
		equal(t, serious(g.text["main.ini"], g.Findings("main.ini")), []string{"missing-section Guarrd"})
		at := g.position("Guarrd|")
		actions := g.actions(point(at))
		fix := actions[0]
		equal(t, fix.Title, `Change to "Guard"`)
		equal(t, g.after(fix.Edit, "main.ini"), strings.Replace(clean, "Wolf😀", "Wolf😀 # Guard", 1))
	})
}

func TestAnUnsavedBufferReachesOtherFiles(t *testing.T) {
	eachGame(t, func(t *testing.T, g *game) {
		count := func(n int) func([]protocol.Diagnostic) bool {
			return func(found []protocol.Diagnostic) bool { return len(serious(g.text["main.ini"], found)) == n }
		}
		g.Open("units.ini", strings.Replace(g.text["units.ini"], "Walk", "Run", 1))
		equal(t, serious(g.text["main.ini"], g.Await("main.ini", count(1))), []string{"dangling-reference Walk"})
		check(t, g.DidClose(t.Context(), &protocol.DidCloseTextDocumentParams{TextDocument: g.File("units.ini")}))
		g.Await("main.ini", count(0))

		check(t, os.Remove(filepath.Join(g.dir, "art/guard.png")))
		deleted := protocol.FileEvent{URI: g.File("art/guard.png").URI, Type: protocol.FileChangeTypeDeleted}
		check(t, os.WriteFile(filepath.Join(g.dir, "art/guards.png"), nil, 0o644))
		params := &protocol.DidChangeWatchedFilesParams{Changes: []protocol.FileEvent{deleted}}
		check(t, g.DidChangeWatchedFiles(t.Context(), params))
		equal(t, serious(g.text["main.ini"], g.Await("main.ini", count(1))), []string{"missing-asset guard.png"})
	})
}

func TestHover(t *testing.T) {
	eachGame(t, func(t *testing.T, g *game) {
		for at, wanted := range map[string][]string{
			"Spe|ed":           {"Guard.Speed = (4, 0)", "units.ini:2", "`Speed` of Object"},
			"Twi|ce":           {"It computes to 24"},
			"Guard@Un|it":      {"[Unit]", "Health"},
			"Wolf😀|":           {"[Wolf😀", "Alpha"},
			"Object.Cre|ate G": {"`Object.Create Name"},
		} {
			hover, err := g.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: g.at(at)})
			check(t, err)
			for _, want := range wanted {
				if got := hover.Contents.(*protocol.MarkupContent).Value; !strings.Contains(got, want) {
					t.Errorf("at %s there is no %q in\n%s", at, want, got)
				}
			}
		}
	})
}

func TestHintsAndColors(t *testing.T) {
	eachGame(t, func(t *testing.T, g *game) {
		file := g.File("main.ini")
		hints, err := g.InlayHint(t.Context(), &protocol.InlayHintParams{TextDocument: file, Range: everything})
		check(t, err)
		got := map[string]protocol.Position{}
		for _, hint := range hints {
			got[fmt.Sprint(hint.Label)] = hint.Position
		}
		equal(t, got, map[string]protocol.Position{
			"= Guard":  g.position("Graphic = @|"),
			"= (4, 0)": g.position("Walk|"),
			"= 24":     g.position("Health 2|"),
		})

		colors, err := g.DocumentColor(t.Context(), &protocol.DocumentColorParams{TextDocument: g.File("main.ini")})
		check(t, err)
		at := protocol.Range{Start: g.position("|(255"), End: g.position("51)|")}
		equal(t, colors, []protocol.ColorInformation{{Range: at, Color: protocol.Color{Red: 1, Blue: 0.2, Alpha: 1}}})
		picked := &protocol.ColorPresentationParams{TextDocument: file, Color: colors[0].Color, Range: at}
		shown, err := g.ColorPresentation(t.Context(), picked)
		check(t, err)
		equal(t, shown[0].TextEdit.NewText, "(255, 0, 51)")
	})
}

func TestDefinitionsAndReferences(t *testing.T) {
	eachGame(t, func(t *testing.T, g *game) {
		for at, want := range map[string]string{
			"Guard@Un|it":   "units.ini:1 Unit",
			"Wolf😀|":        "units.ini:5 Wolf😀",
			"Unit.Wa|lk":    "units.ini:2 Walk   = (4, 0)",
			"@Un|it.Walk":   "units.ini:1 Unit",
			"@uni|ts.ini":   "units.ini:1 ",
			"guard.p|ng":    "guard.png:1 ",
			"Create Gu|ard": "main.ini:9 Guard",
			"Hea|lth  = 12": "units.ini:3 Health = 10",
		} {
			found, err := g.Definition(t.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: g.at(at)})
			check(t, err)
			equal(t, g.places(found.(protocol.LocationSlice)), []string{want})
		}
		for at, want := range map[string][]string{
			"Guard@Un|it": {"main.ini:15 Unit", "main.ini:9 Unit", "units.ini:5 Unit"},
			"[Gu|ard@":    {"main.ini:16 Guard", "main.ini:6 Guard", "main.ini:7 Guard", "main.ini:7 Guard"},
			"Unit.Wa|lk":  {"main.ini:15 Walk"},
			"guard.p|ng":  {"main.ini:11 guard.png"},
		} {
			found, err := g.References(t.Context(), &protocol.ReferenceParams{TextDocumentPositionParams: g.at(at)})
			check(t, err)
			equal(t, g.places(found), want)
		}
	})
}

func TestCompletion(t *testing.T) {
	for typed, want := range map[string]struct{ with, without string }{
		"[New@Un":                  {"Unit", "Guard"},
		"Smoo":                     {"Smoothing", "Smooth"},
		"Wa":                       {"Walk", "FrustumWidth"},
		"BlendMode = ":             {"multiply", "Guard"},
		"ChildList = Wolf😀 # Sc":   {"Scene", "Guard"},
		"Rate = @Unit.":            {"Walk", "Twice"},
		"Rate = @.":                {"Twice", "Alpha"},
		"Color = dark":             {"DarkRed", "Red"},
		"OnDelete = Object.SetP":   {"Object.SetPosition", "Math.Add"},
		"Rate = % > Get Guard Hea": {"Health", "Guard"},
	} {
		eachGame(t, func(t *testing.T, g *game) {
			g.insert("Health 2|", " ;\n"+typed)
			g.Findings("main.ini")
			at := g.at("Health 2|")
			at.Position = protocol.Position{Line: at.Position.Line + 1, Character: 1000}
			result, err := g.Completion(t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: at})
			check(t, err)
			var labels []string
			for _, item := range result.(*protocol.CompletionList).Items {
				labels = append(labels, item.Label)
			}
			if !slices.Contains(labels, want.with) || slices.Contains(labels, want.without) {
				t.Errorf("after %q: %q, want %+v", typed, labels, want)
			}
		})
	}
}

func TestRename(t *testing.T) {
	eachGame(t, func(t *testing.T, g *game) {
		for at, names := range map[string][2]string{
			"Guard@Un|it": {"Unit", "Being"},
			"[Gu|ard":     {"Guard", "Sentry"},
			"Wolf😀|":      {"Wolf😀", "Fox"},
		} {
			edit, err := g.rename(at, names[1])
			check(t, err)
			for _, name := range []string{"main.ini", "units.ini"} {
				equal(t, g.after(edit, name), strings.ReplaceAll(g.text[name], names[0], names[1]))
			}
		}
		if _, err := g.rename("[Gu|ard", "Unit"); err == nil {
			t.Error("two sections were merged")
		}
		// The value of an @ changes with its section's name.
		contains(t, strings.Join(g.Messages(), "\n"), `from "Guard" to "Sentry"`)
	})
}

func TestSymbols(t *testing.T) {
	eachGame(t, func(t *testing.T, g *game) {
		outline, err := g.DocumentSymbol(t.Context(), &protocol.DocumentSymbolParams{TextDocument: g.File("main.ini")})
		check(t, err)
		keys := map[string]int{}
		for _, s := range outline.(protocol.DocumentSymbolSlice) {
			keys[within(g.text["main.ini"], s.SelectionRange)] = len(s.Children)
		}
		equal(t, keys, map[string]int{"Resource": 1, "Scene": 2, "Guard": 7})
		found, err := g.Symbols(t.Context(), &protocol.WorkspaceSymbolParams{Query: "wlf"})
		check(t, err)
		first := found.(protocol.SymbolInformationSlice)[0]
		equal(t, g.places([]protocol.Location{first.Location}), []string{"units.ini:5 Wolf😀"})
	})
}

func TestAnEditorGetsOnlyWhatItCanShow(t *testing.T) {
	g := gameFor(t, `{}`)
	g.insert("Wolf😀|", " # Guarrd")
	hover, err := g.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: g.at("Spe|ed")})
	check(t, err)
	shown := hover.Contents.(*protocol.MarkupContent)
	if shown.Kind != protocol.MarkupKindPlainText || strings.Contains(shown.Value, "`") {
		t.Errorf("the hover is %+v", shown)
	}
	outline, err := g.DocumentSymbol(t.Context(), &protocol.DocumentSymbolParams{TextDocument: g.File("main.ini")})
	check(t, err)
	equal(t, len(outline.(protocol.SymbolInformationSlice)), 13)
	actions := g.actions(everything)
	equal(t, len(actions), 0)
}

func TestHighlighting(t *testing.T) {
	eachGame(t, func(t *testing.T, g *game) {
		params := &protocol.SemanticTokensParams{TextDocument: g.File("main.ini")}
		tokens, err := g.SemanticTokensFull(t.Context(), params)
		check(t, err)
		const comment, class, property, number, function = 0, 1, 2, 4, 6
		kinds := map[string]uint32{}
		var at protocol.Position
		for token := range slices.Chunk(tokens.Data, 5) {
			at.Line += token[0]
			if token[0] > 0 {
				at.Character = 0
			}
			at.Character += token[1]
			end := protocol.Position{Line: at.Line, Character: at.Character + token[2]}
			kinds[within(g.text["main.ini"], protocol.Range{Start: at, End: end})] = token[3]
		}
		for text, want := range map[string]uint32{
			"; a comment":   comment,
			"Wolf😀":         class,
			"Walk":          property,
			"(255, 0, 51)":  number,
			"Object.Create": function,
		} {
			if got, found := kinds[text]; !found || got != want {
				t.Errorf("%q is not of type %d in %v", text, want, kinds)
			}
		}
	})
}

func TestFormatting(t *testing.T) {
	eachGame(t, func(t *testing.T, g *game) {
		want := g.text["main.ini"]
		g.insert("Color |", "     ")
		edits, err := g.Formatting(t.Context(), &protocol.DocumentFormattingParams{TextDocument: g.File("main.ini")})
		check(t, err)
		equal(t, applied(g.text["main.ini"], edits), want)
	})
}

func TestAnotherSchemeIsAnotherDocument(t *testing.T) {
	eachGame(t, func(t *testing.T, g *game) {
		old := protocol.TextDocumentIdentifier{URI: "git" + g.File("main.ini").URI[len("file"):] + "?HEAD"}
		item := protocol.TextDocumentItem{URI: old.URI, Text: "[Old]\n"}
		check(t, g.DidOpen(t.Context(), &protocol.DidOpenTextDocumentParams{TextDocument: item}))
		outline, err := g.DocumentSymbol(t.Context(), &protocol.DocumentSymbolParams{TextDocument: g.File("main.ini")})
		check(t, err)
		equal(t, outline.(protocol.DocumentSymbolSlice)[0].Name, "Resource")
		check(t, g.DidClose(t.Context(), &protocol.DidCloseTextDocumentParams{TextDocument: old}))
		hover, err := g.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: g.at("Spe|ed")})
		check(t, err)
		equal(t, hover != nil, true)
	})
}

func TestAFileThatIsNotOpenIsAnswered(t *testing.T) {
	eachGame(t, func(t *testing.T, g *game) {
		unit := protocol.TextDocumentPositionParams{TextDocument: g.File("units.ini")}
		unit.Position.Character = 2
		found, err := g.References(t.Context(), &protocol.ReferenceParams{TextDocumentPositionParams: unit})
		check(t, err)
		equal(t, g.places(found), []string{"main.ini:15 Unit", "main.ini:9 Unit", "units.ini:5 Unit"})
		outline, err := g.DocumentSymbol(t.Context(), &protocol.DocumentSymbolParams{TextDocument: unit.TextDocument})
		check(t, err)
		equal(t, len(outline.(protocol.DocumentSymbolSlice)), 2)
	})
}

func TestHoverNeedsNoRules(t *testing.T) {
	g := &game{t: t, text: gameFiles("\n")}
	g.dir = writeProject(t, g.text)
	check(t, os.WriteFile(filepath.Join(g.dir, ".cfgtool.ini"), []byte("[rules]\nno-such-rule = off\n"), 0o644))
	g.Editor = lsptest.Start(t, g.dir)
	g.Open("main.ini", mainText)
	hover, err := g.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: g.at("Spe|ed")})
	check(t, err)
	equal(t, hover != nil, true)
	g.insert("Wolf😀|", " ") // its findings follow the complaint of the first check
	g.Findings("main.ini")
	g.insert("Wolf😀|", " ")
	g.Findings("main.ini")
	equal(t, len(g.Messages()), 1)
}
