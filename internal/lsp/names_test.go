package lsp_test

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"regexp"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/internal/lsp/lsptest"
)

const namesText = `@windows?windows.ini@
@debug?debug.ini@
[Locale]
LanguageList = English # French # German
[English]
Hello = Good day
[French]
Hello = Bonjour
[German]
[Camera]
FrustumWidth = 1
GroupList    = Sky
[Base]
Lives = 3
Loot  = a # b
Loot += c
Pace  = @.Lives
[Hero@Base]
AnimationSet = Moves
Group        = Sky
Friend       = Label
TriggerList  = Events
OnCreate     = Object.SetAnim ^ Run, + &Hero.Lives 1, Get Base Lives
Graphic      = Cape
; The text.
[Label]
String = $Hello
[Moves]
Texture     = sheet.png
FrameSize   = (4, 4)
KeyDuration = 0.1
StartAnim   = Run
[Events]
Collide:Hero = Object.Delete ^
`

func namesGame(t *testing.T, options string) *game {
	var sheet bytes.Buffer
	check(t, png.Encode(&sheet, image.NewGray(image.Rect(0, 0, 8, 4))))
	g := &game{t: t, text: map[string]string{
		"main.ini": namesText, "windows.ini": "[Hero]\nLives = 5\n", "debug.ini": "[Hero]\nPace = % * &Hero.Lives 10\n",
		"sheet.png": sheet.String(), "main.c": "int main() {\n  orxObject_CreateFromConfig(\"Hero\");\n}\n",
	}}
	g.Editor = lsptest.StartPreferring(t, writeProject(t, g.text), options)
	g.Open("main.ini", namesText)
	return g
}

func (g *game) hover(marked string) string {
	hover, err := g.Hover(g.t.Context(), &protocol.HoverParams{TextDocumentPositionParams: g.at(marked)})
	check(g.t, err)
	return hover.Contents.(*protocol.MarkupContent).Value
}

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("there is no %q in\n%s", want, text)
		}
	}
}

func TestHoversOfNames(t *testing.T) {
	g := namesGame(t, "")
	contains(t, g.hover("$Hel|lo"), "English  Good day", "French   Bonjour", "German   (missing)")
	contains(t, g.hover("Group        = S|ky"), "A drawing group", "main.ini:12", "2 places")
	contains(t, g.hover("&Hero.Li|ves"), "Hero.Lives = 3")
	contains(t, g.hover("[He|ro@"), "0 heirs, 4 uses (1 in code)")
	contains(t, g.hover("[Ba|se]"), "1 heir, 1 use")
	contains(t, g.hover("= Lab|el"), "[Label]")
	contains(t, g.hover("Object.Set|Anim"), "`Object.SetAnim Object")
	if shown := g.hover("sheet.p|ng"); strings.Contains(shown, "data:") {
		t.Errorf("an editor that asked for no pictures got %s", shown)
	}
}

func TestNamesAreFollowedAndListed(t *testing.T) {
	g := namesGame(t, "")
	for at, want := range map[string][]string{
		"Group        = S|ky": {"main.ini:12 Sky"},
		"$Hel|lo":             {"main.ini:6 Hello", "main.ini:8 Hello"},
		"^ R|un":              {"main.ini:32 Run"},
		"&Hero.Li|ves":        {"main.ini:14 Lives = 3"},
		"Get Base Li|ves":     {"main.ini:14 Lives = 3"},
		"Collide:He|ro":       {"debug.ini:1 Hero", "main.ini:18 Hero", "windows.ini:1 Hero"},
		"= Lab|el":            {"main.ini:26 Label"},
	} {
		found, err := g.Definition(t.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: g.at(at)})
		check(t, err)
		equal(t, g.places(found.(protocol.LocationSlice)), want)
	}
	for at, want := range map[string][]string{
		"[He|ro@":    {"debug.ini:2 Hero", "main.c:2 Hero", "main.ini:23 Hero", "main.ini:34 Hero"},
		"Liv|es = 3": {"debug.ini:2 Lives", "main.ini:17 Lives", "main.ini:23 Lives", "main.ini:23 Lives"},
		"^ R|un":     {"main.ini:23 Run", "main.ini:32 Run"},
	} {
		found, err := g.References(t.Context(), &protocol.ReferenceParams{TextDocumentPositionParams: g.at(at)})
		check(t, err)
		equal(t, g.places(found), want)
	}
}

func TestPictures(t *testing.T) {
	g := namesGame(t, `{"pictures":true}`)
	picture := regexp.MustCompile(`^!\[preview\]\(data:image/(\w+);base64,(.*)\)\n\n(.*)`)
	for at, want := range map[string]string{
		"[He|ro@":     "png 4x4 at (0, 0) in sheet.png, pivot (0, 0)",
		"Text|ure":    "png Run: 2 frames in 0.2 s, from sheet.png",
		"sheet.p|ng":  "png Run: 2 frames in 0.2 s, from sheet.png",
		"^ R|un":      "gif Run: 2 frames in 0.2 s",
		"[Lab|el]":    "",
		"Liv|es = 3":  "",
		"Anim   = R|": "gif Run: 2 frames in 0.2 s",
	} {
		got := ""
		if match := picture.FindStringSubmatch(g.hover(at)); match != nil {
			_, format, err := image.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(match[2])))
			check(t, err)
			equal(t, format, match[1])
			got, _, _ = strings.Cut(format+" "+match[3], ";")
		}
		equal(t, got, want)
	}
	g.insert("KeyDuration = |0.1", "1")
	contains(t, g.hover("[Mo|ves]"), "Run: 2 frames in 20.2 s")
	g.insert("sheet|.png", "z")
	contains(t, g.hover("[Mo|ves]"), "No picture: ")
}

func TestHoversFollowThePlatformAndTheBuild(t *testing.T) {
	g := namesGame(t, `{"system":{"Platform":"windows"}}`)
	contains(t, g.hover("&Hero.Li|ves"), "Hero.Lives = 5")
	choose := func(system string) {
		settings := []byte(`{"cfgtool":{"system":` + system + `}}`)
		check(t, g.DidChangeConfiguration(t.Context(), &protocol.DidChangeConfigurationParams{Settings: settings}))
	}
	g.Open("debug.ini", g.text["debug.ini"])
	pace := func() string {
		at := protocol.TextDocumentPositionParams{TextDocument: g.File("debug.ini")}
		at.Position.Line = 1
		hover, err := g.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: at})
		check(t, err)
		return hover.Contents.(*protocol.MarkupContent).Value
	}
	contains(t, pace(), "computes to 30", "as loaded in debug builds")
	choose(`{"Platform":"windows","Build":"debug"}`)
	contains(t, pace(), "computes to 50")
	choose(`{"Platform":"linux"}`)
	contains(t, g.hover("&Hero.Li|ves"), "Hero.Lives = 3")
}

func TestSignatureHelp(t *testing.T) {
	g := namesGame(t, "")
	help, err := g.SignatureHelp(t.Context(), &protocol.SignatureHelpParams{TextDocumentPositionParams: g.at("^ |Run")})
	check(t, err)
	active, _ := help.ActiveParameter.Get()
	label := string(help.Signatures[0].Parameters[active].Label.(protocol.String))
	contains(t, label, "Anim:")
	contains(t, help.Signatures[0].Label, "Object.SetAnim", label)
}

func TestLenses(t *testing.T) {
	g := namesGame(t, `{"usesCommand":"show"}`)
	lenses, err := g.CodeLens(t.Context(), &protocol.CodeLensParams{TextDocument: g.File("main.ini")})
	check(t, err)
	titles := map[string]string{}
	for _, lens := range lenses {
		filled, err := g.CodeLensResolve(t.Context(), &lens)
		check(t, err)
		titles[within(namesText, lens.Range)] = filled.Command.Command + ": " + filled.Command.Title
	}
	equal(t, titles["Base"], "show: 1 heir, 1 use")
	equal(t, titles["Locale"], "")
}

// act returns main.ini after the code action with a title.
func (g *game) act(marked, title string) string {
	var titles []string
	for _, action := range g.actions(point(g.position(marked))) {
		if action.Title == title {
			return g.after(action.Edit, "main.ini")
		}
		titles = append(titles, action.Title)
	}
	g.t.Fatalf("%q is not among %q", title, titles)
	return ""
}

func TestAdditions(t *testing.T) {
	g := namesGame(t, "")
	after := func(text string) string { return strings.Replace(namesText, "= Cape\n", "= Cape\n"+text, 1) }
	equal(t, g.act("Ca|pe", `Create the section "Cape"`), after("\n[Cape]\nTexture =\n"))
	equal(t, g.act("[He|ro@", "Override Loot = a # b # c"), after("Loot         = a # b # c\n"))
	equal(t, g.act("[He|ro@", "Override Pace = @.Lives"), after("Pace         = @.Lives\n"))
}

func TestAnEditorWithAGrammarGetsTokensOnlyForNames(t *testing.T) {
	g := namesGame(t, `{"grammar":true}`)
	tokens, err := g.SemanticTokensFull(t.Context(), &protocol.SemanticTokensParams{TextDocument: g.File("main.ini")})
	check(t, err)
	const class, property, enumMember, function = 1, 2, 5, 6
	used := map[uint32]bool{}
	for i := 3; i < len(tokens.Data); i += 5 {
		used[tokens.Data[i]] = true
	}
	equal(t, used, map[uint32]bool{class: true, property: true, enumMember: true, function: true})
}
