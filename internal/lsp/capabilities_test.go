package lsp_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/internal/lsp/lsptest"
)

// gameFor opens main.ini in an editor with the capabilities in a text of JSON.
func gameFor(t *testing.T, capabilities string) *game {
	var can protocol.ClientCapabilities
	check(t, protocol.Unmarshal([]byte(capabilities), &can))
	g := &game{t: t, text: gameFiles("\n")}
	g.Editor = lsptest.StartWith(t, writeProject(t, g.text), can)
	g.Open("main.ini", mainText)
	return g
}

// complete types a last line, and asks what could end it.
func (g *game) complete(typed string) *protocol.CompletionList {
	g.insert("Health 2|", " ;\n"+typed)
	g.Findings("main.ini")
	at := g.at(typed + "|")
	result, err := g.Completion(g.t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: at})
	check(g.t, err)
	return result.(*protocol.CompletionList)
}

func TestPrepareRenameIsOfferedOnlyIfKnown(t *testing.T) {
	for capabilities, want := range map[string]string{
		`{}`: `"renameProvider":true`, `{"textDocument":{"rename":{"prepareSupport":true}}}`: `"prepareProvider":true`,
	} {
		result, err := dial(t).call("initialize", `{"capabilities":`+capabilities+`}`)
		if !strings.Contains(result, want) {
			t.Errorf("there is no %s in %s, with the error %v", want, result, err)
		}
	}
}

func TestNamesStartAtTheRootURI(t *testing.T) {
	w := dial(t)
	dir := writeProject(t, gameFiles("\n"))
	main := uri.File(filepath.Join(dir, "main.ini"))
	check(t, errorOf(w.call("initialize", fmt.Sprintf(`{"rootUri":%q,"capabilities":{}}`, uri.File(dir)))))
	opened := fmt.Sprintf(`{"textDocument":{"uri":%q,"text":"[A]\nK = 1"}}`, main)
	check(t, w.Notify(t.Context(), "textDocument/didOpen", jsonrpc2.RawMessage(opened)))
	at := fmt.Sprintf(`{"textDocument":{"uri":%q},"position":{"line":1,"character":0}}`, main)
	hover, err := w.call("textDocument/hover", at)
	if !strings.Contains(hover, "  main.ini:2") {
		t.Errorf("the hover is %s, with the error %v", hover, err)
	}
}

func TestHoverHasThePreferredFormat(t *testing.T) {
	g := gameFor(t, `{"textDocument":{"hover":{"contentFormat":["plaintext","markdown"]}}}`)
	hover, err := g.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: g.at("Spe|ed")})
	check(t, err)
	equal(t, hover.Contents.(*protocol.MarkupContent).Kind, protocol.MarkupKindPlainText)
}

func TestNewerCompletionKindsGoOnlyWhereKnown(t *testing.T) {
	const listsKinds = `{"textDocument":{"completion":{"completionItemKind":{"valueSet":[1]}}}}`
	for capabilities, want := range map[string]protocol.CompletionItemKind{
		`{}`:       protocol.CompletionItemKindValue,
		listsKinds: protocol.CompletionItemKindEnumMember,
	} {
		equal(t, gameFor(t, capabilities).complete("BlendMode = ").Items[0].Kind, want)
	}
}

func TestSectionsAreCompletedAsAnEditorSortsAndFilters(t *testing.T) {
	// Resource is left out until something is typed, so the editor has to ask again.
	equal(t, gameFor(t, `{}`).complete("TrackList = ").IsIncomplete, true)

	g := gameFor(t, `{}`)
	g.insert("|[Scene]", "[Aw]\n")
	order := map[string]string{}
	for _, item := range g.complete("ChildList = Scene # w").Items {
		if sortText, given := item.SortText.Get(); given {
			order[sortText] = item.Label
		} else {
			order[item.Label] = item.Label
		}
	}
	equal(t, order[slices.Min(slices.Collect(maps.Keys(order)))], "Wolf😀")
}

func TestNotesAndPreferenceGoOnlyWhereKnown(t *testing.T) {
	const capabilities = `{"textDocument":{
		"publishDiagnostics":{"relatedInformation":%t},
		"codeAction":{
			"isPreferredSupport":%[1]t,
			"codeActionLiteralSupport":{"codeActionKind":{"valueSet":["quickfix"]}}}}}`
	hasNotes := func(d protocol.Diagnostic) bool { return len(d.RelatedInformation) > 0 }
	for _, known := range []bool{false, true} {
		g := gameFor(t, fmt.Sprintf(capabilities, known))
		g.insert("Health  = 12|", "\nHealth = 13")
		equal(t, slices.ContainsFunc(g.Findings("main.ini"), hasNotes), known)
		actions := g.actions(everything)
		equal(t, actions[0].IsPreferred != nil, known)
	}
}

func TestEditsNameTheVersionThatTheyAreFor(t *testing.T) {
	g := gameFor(t, `{"workspace":{"workspaceEdit":{"documentChanges":true}},
		"textDocument":{"codeAction":{"codeActionLiteralSupport":{"codeActionKind":{"valueSet":["quickfix"]}}}}}`)
	versions := func(edit *protocol.WorkspaceEdit) map[string]*int32 {
		all := map[string]*int32{}
		for _, change := range edit.DocumentChanges {
			file := change.(*protocol.TextDocumentEdit).TextDocument
			all[filepath.Base(file.URI.FsPath())] = file.Version
		}
		return all
	}
	g.insert("Wolf😀|", " # Guarrd")
	edit, err := g.rename("Guard@Un|it", "Being")
	check(t, err)
	equal(t, versions(edit), map[string]*int32{"main.ini": new(int32(2)), "units.ini": nil})
	actions := g.actions(everything)
	equal(t, versions(actions[0].Edit), map[string]*int32{"main.ini": new(int32(2))})
}

func TestAnOverrideGetsItsEditWhenItIsPicked(t *testing.T) {
	g := gameFor(t, `{"textDocument":{"codeAction":{
		"dataSupport":true,
		"resolveSupport":{"properties":["edit"]},
		"codeActionLiteralSupport":{"codeActionKind":{"valueSet":["refactor"]}}}}}`)
	actions := g.actions(point(g.position("[Gu|ard@")))
	offered := actions[len(actions)-1]
	equal(t, offered.Title, "Override Walk = (4, 0)")
	equal(t, offered.Edit, nil)
	picked, err := g.CodeActionResolve(t.Context(), offered)
	check(t, err)
	equal(t, g.after(picked.Edit, "main.ini"), mainText+"Walk    = (4, 0)\n")

	g.insert("|[Scene]", "\n")
	if _, err := g.CodeActionResolve(t.Context(), offered); err == nil {
		t.Error("an action for older text was resolved")
	}
}

func TestNoOverrideDamagesAValue(t *testing.T) {
	const text = "@base.ini@\n[Hero@Base]\n"
	g := &game{t: t, text: map[string]string{"main.ini": text, "base.ini": "[Base]\nName = Caf\xe9\nAge = 3\n"}}
	g.Editor = lsptest.Start(t, writeProject(t, g.text))
	g.Open("main.ini", text)
	var titles []string
	for _, action := range g.actions(point(g.position("[He|ro"))) {
		if *action.Kind == protocol.CodeActionKindRefactorRewrite {
			titles = append(titles, action.Title)
		}
	}
	equal(t, titles, []string{"Override Age = 3"})
}
