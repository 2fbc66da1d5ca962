package lint_test

import (
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
)

func pngOf(t *testing.T, width, height int) string {
	var out strings.Builder
	must(t, png.Encode(&out, image.NewGray(image.Rect(0, 0, width, height))))
	return out.String()
}

// The starts of games. In them and in the tests, | ends a line.
const (
	sprite = "[O]|Graphic = @|Texture = pixel|"
	slot   = sprite + "FXList = F|[F]|SlotList = S|[S]|EndTime = 1|"
	solid  = sprite + "Body = B|[B]|Dynamic = true|PartList = P|[P]|"
	joined = sprite +
		"Body = B|ChildList = K|ChildJointList = J|[K]|Size = (1, 1)|Body = B|[B]|PartList = @|Type = box|[J]|"
	animated = "[O]|AnimationSet = S|[S]|Texture = sheet.png|FrameSize = (16, 16)|KeyDuration = 1|StartAnim = Idle|"
	view     = "[C]|FrustumWidth = 8|FrustumHeight = 8|FrustumFar = 2|[V]|Camera = C|"
	sound    = sprite + "SoundList = S|[S]|Music = sine|"
	shaded   = sprite + "Shader = S|[S]|"
	labelled = "[O]|Graphic = @|Text = @|Font = F|[F]|"
	tracked  = sprite + "TrackList = T|[T]|"
	listener = sprite + "TriggerList = T|[T]|"
	twoParts = "[T]|Size = (1, 1)|Body = @|PartList = @|Type = box|"
)

// TestOneMistakeIsOneFinding gives the rule of the one finding of each game, with a ? if that is a hint,
// or "" for none.
func TestOneMistakeIsOneFinding(t *testing.T) {
	for _, c := range []struct{ rule, game, says string }{
		{"wrong-type", sprite + "Scale = (2 2)", "makes the scale 0"},
		{"unknown-word", sprite + "BlendMode = addd", "turns blending off"},
		{"unknown-word", sprite + "Pivot = middle", "centres"},
		{"unknown-word", sprite + "Pivot = top lft", "ignores it"},
		{"wrong-type", sprite + "Pivot = left right", "takes left"},
		{"unknown-word", solid + "Type = circle", "drops the whole part"},
		{"wrong-type", view + "BackgroundColor = blak", "to black"},
		{"list-too-long", sound + "[O]|SoundList += S # S # S # S", "replaces an earlier sound"},
		{"missing-section", "[O]|Graphic = @|Text = @|Font = Big", "default font"},
		{"child-cycle", sprite + "ChildList = O", "64"},

		{"wrong-type", sprite + "Origin = (-1, 0)", "stops a debug build"},
		{"wrong-type", sprite + "Repeat = (0, 1)", ""},
		{"ignored-key", sprite + "Position = (1, 1)|SphericalPosition = (1, 2, 3)", ""},
		{"", sprite + "Position = (1, 1)|SphericalPosition = (1, 2, 3)|[Heir@O]|Position =", ""},
		{"conflicting-keys", solid + "Type = box|[O]|DepthScale = true", ""},
		{"conflicting-keys", solid + "Type = box|[O]|ChildList = K|[K]|Size = (1, 1)|Body = B", "both have a Body"},
		{"conflicting-keys", slot + "Type = alpha|EndValue = 1|[O]|FXRecursiveList = true # true", ""},
		{"conflicting-keys", sprite + "Age = 1|ChildList = K|[K]|Age = 1", ""},
		{"ignored-key", "[Root]|ChildList = O|[O]|Texture = pixel", "Graphic = @"},
		{"ignored-key", sprite + "PartList = @|Type = box", "Body = @"},
		{"command-arguments", sprite + "OnCreate = Log a # Object.Delete ^", "at random"},
		{"", sprite + "OnCreate = Log a # Log b", ""},
		{"", "@gen/version.ini@|" + sprite, ""},
		{"child-cycle", sprite + "OnCreate = Object.Create O", ""},
		{"", sprite + `OnCreate = EvalIf false "Object.Create O"`, ""},
		{"child-cycle", tracked + "0 = Object.Create O", "same frame"},
		{"", tracked + "1 = Object.Create O, Object.Delete ^", ""},
		{"", sprite + "LifeTime = 1|Spawner = @|Object = O|WaveSize = 1|WaveDelay = 0.9", ""},
		{"child-cycle", view + "[C]|ParentCamera = C", "parent camera"},

		{"missing-key", slot + "EndValue = 1", "no Type"},
		{"misspelt-key", slot + "EndValue = 1|type = alpha", ""},
		{"wrong-type", slot + "Type = alpha|EndValue = (1, 1)", "reads 0"},
		{"wrong-type", slot + "Type = color|EndValue = 255", "no colour"},
		{"ignored-key", slot + "Type = alpha|EndValue = 1|UseRotation = true", ""},
		{"conflicting-keys", slot + "Type = alpha|EndValue = 1|StartTime = 0 ~ 2", "can be above"},
		{"", slot + "Type = alpha|EndValue = 1|StartTime = % Get Game Delay|[Game]|Delay = 0", ""},
		{"wrong-type", slot + "Type = alpha|EndValue = 1|[F]|Stagger = false # -1", ""},

		{"bad-shape", solid + "Type = mesh|VertexList = (0, 0) # (9, 0) # (2, 2) # (0, 9)", "concave"},
		{"bad-shape", solid + "Type = mesh|VertexList = (0, 0) # (1, 1) # (2, 2)", "one line"},
		{"ignored-key", solid + "Type = box|Radius = 4", "sphere"},
		{"ignored-key", solid + "Type = box|[B]|Mass = 4", "Inertia"},
		{"no-collision", solid + "Type = box|SelfFlags = a, b", "one flag"},
		{"no-collision", twoParts + "[A@T]|SelfFlags = a|CheckMask = b|[B@T]|SelfFlags = b|CheckMask = a", "Dynamic"},
		{"", twoParts + "Dynamic = true|[A@T]|SelfFlags = a|CheckMask = B|[B@T]|SelfFlags = b|CheckMask = 0xFFFF", ""},
		{"no-collision",
			twoParts + "Dynamic = true|[A@T]|SelfFlags = 1|CheckMask = 3|[B@T]|SelfFlags = 4|CheckMask = 1", ""},
		{"conflicting-keys", joined + "Type = revolute|MinRotation = 9|MaxRotation = 1", ""},
		{"missing-key", joined + "Type = prismatic", "TranslationAxis"},
		{"ignored-key", joined + "Type = weld|Length = 3", ""},

		{"", animated + "Idle = 4|Idle-> = Idle # .Run|Run = 2|Run-> = Run # .Idle", ""},
		{"unknown-animation", animated + "Idle-> = Rnu|Run = 2|Run-> = Idle", ""},
		{"broken-animation", animated + "Run = 2", "no link leads"},
		{"broken-animation", animated + "Idle = png", "whole sheet"},
		{"broken-animation", animated + "[Idle1@S]", "cycle"},
		{"broken-animation", animated + "Idle-> = .Idle", "first frame"},
		{"broken-animation", animated + "[O]|LifeTime = anim", "never deleted"},
		{"", animated + "Idle-> = End|End = empty|[O]|LifeTime = anim", ""},
		{"", animated + "Idle-> =|[O]|LifeTime = anim", ""},
		{"missing-asset", animated + "[Idle]|Texture = gone.png", ""},
		{"ignored-key", animated + "[Idle]|Idle-> = Idle", ""},
		{"unknown-name", animated + "[O]|OnCreate = Object.SetAnim ^ Idel", "Idle"},
		{"unknown-name", animated + "[Other]|Graphic = S|OnCreate = Object.SetAnim ^ Idle", "has no animation"},

		{"outside-texture", "[O]|Graphic = @|Texture = sheet.png|TextureSize = (99, 9)", ""},
		{"", "[O]|Graphic = @|Texture = pointer.png|TextureSize = (99, 9)", ""},
		{"asset-format", labelled + "Typeface = sheet.png", "png"},
		{"broken-font", labelled + "Typeface = empty.ttf|CharacterSize = 0", "stops"},
		{"broken-font", labelled + "Texture = sheet.png|CharacterList = ab|CharacterSize = (8, 8)|[O]|String = abc",
			`"c"`},
		{"missing-key", labelled + "Texture = sheet.png|CharacterSize = (8, 8)", "CharacterList"},

		{"broken-shader", shaded + "Code = void main() { gl_FragColor = vec4(1.0); }", "; ends the value"},
		{"broken-shader", shaded + `ParamList = a|a = 1|Code = "uniform float a; void main() {}"`, "so does the code"},
		{"broken-shader", shaded + `ParamList = a|a = 1|Code = "void main() { texture2D(a, vec2(0)); }"`,
			"as a texture"},
		{"broken-shader", shaded + `ParamList = a|a = 1 # (1, 1)|Code = "void main() { a[0]; }"`, "one type"},
		{"", shaded + `ParamList = t|Code = "void main() { vec4 c = texture2D(t, vec2(t_left, t_top)); }"`, ""},

		{"ignored-key", sound + "Sound = empty.ogg", ""},
		{"wrong-type", sound + "FilterList = F|[F]|Type = bandpass|Frequency = 9|Order = 3", ""},
		{"unknown-name", sound + "Bus = music|[O]|OnCreate = Sound.SetBusVolume msuic 1", "music"},
		{"", sprite + "OnCreate = Sound.SetBusVolume master 1", ""},
		{"missing-key", "[V]|BackgroundColor = red|[Main]|ViewportList = V", "Camera"},
		{"conflicting-keys", view + "Size = (0.5, 0.5)", "UseRelativeSize"},
		{"conflicting-keys", view + "[C]|FrustumNear = 3", "stops"},
		{"undrawn-group", view + "Position = (99, 0)|[Display]|ScreenWidth = 64|ScreenHeight = 64", "outside a window"},
		{"undrawn-group", view + sprite + "Position = (0, 0, 0)|DepthScale = true", "near plane"},
		{"?undrawn-group", sprite + "Position = top left", "no parent"},
		{"wrong-type", sprite + "IgnoreFromParent = scale # rotation", "draws one"},
		{"command-arguments", sprite + "Rotation = % Object.GetRotation ^", "no object"},
		{"wrong-type", "[Clock]|ModifierList = average 0.5", "crashes"},
		{"wrong-type", "[Input]|KEY_A = Go|GoThreshold = 2", ""},
		{"unknown-name", "[Input]|KEY_A = Go|CombineList = Run", ""},
		{"unknown-command", "[Console]|A = A", "itself"},
		{"missing-translation", "[Locale]|LanguageList = En # Fr|[En]|Hi = a|Bye = b|[Fr]|Hi = c", `"Fr" has no "Bye"`},

		{"command-stack", tracked + "0 = Object.SetAlpha ^ <", ""},
		{"", tracked + "1 = Object.SetAlpha ^ <|0 = > Object.GetAlpha ^", ""},
		{"?command-stack", tracked + "0 = > Object.GetAlpha ^", ""},
		{"command-arguments", tracked + "0 = Object.SetColor ^ gren", "Green"},
		{"command-arguments", tracked + "0 = Object.SetAnimFrequency ^ -1", "from 0 up"},
		{"ignored-key", tracked + "0 = Log a|-1 = Log b", ""},
		{"command-cycle", tracked + "0 = Object.AddTrack ^ T", ""},
		{"command-cycle", listener + "Hit = Object.FireTrigger ^ Hit", ""},
		{"dead-trigger", listener + "Anim = Log a", "no AnimationSet"},
		{"dead-trigger", sprite + "Create = Log a", "TriggerList = @"},
		{"dead-trigger", sprite + "0 = Object.Delete ^", "TrackList = @"},
		{"dead-trigger", solid + "Type = box|[O]|TriggerList = T|[T]|Collide:Foe = Log a|[Foe]|Body = B|Size = (1, " +
			"1)|[Bat@Foe]|[Cave]|ChildList = Bat", "only a parent"},
		{"", listener + "Hit:Hard = Log a|Create = Object.FireTrigger ^ Hit:Hard", ""},
	} {
		game := strings.ReplaceAll(c.game, "|", "\n") + "\n"
		project := files{
			"game.ini": game, "sheet.png": pngOf(t, 64, 16), "empty.ttf": "", "empty.ogg": "",
			"pointer.png": "version https://git-lfs.github.com/spec/v1\n",
		}
		var got, rules []string
		for _, d := range run(t, project.write(t)).Findings {
			if d.Severity > ast.Hint {
				rules = append(rules, d.Rule)
			} else if c.rule == "?"+d.Rule {
				rules = append(rules, c.rule)
			}
			got = append(got, d.String())
		}
		if strings.Join(rules, " ") != c.rule || !strings.Contains(fmt.Sprint(got), c.says) {
			t.Errorf("%s\nwant %q saying %q, got %q", c.game, c.rule, c.says, got)
		}
	}
}

func TestWhatTheCodeSettles(t *testing.T) {
	const spawner = sprite + "Spawner = S|[S]|Object = K|[K]"
	for _, c := range []struct{ rule, game, code string }{
		{"missing-key", spawner, `orxObject_CreateFromConfig("O");`},
		{"", spawner, `orxSpawner_Spawn(spawner, 1);`},
		{"missing-key", "[O]|Graphic = G|[G]|Pivot = center", `orxObject_CreateFromConfig("O");`},
		{"", "[O]|Graphic = G|[G]|Pivot = center", `orxConfig_SetString("Texture", name);`},
		{"missing-section", sprite, `orxObject_AddFX(o, "Fade");`},
		{"missing-section", sprite, `game.CreateObject("Foe");`},
		{"", sprite, `orxConfig_PushSection("Foe"); orxObject_CreateFromConfig("Foe");`},
		{"unknown-name", "[Input]|KEY_A = Jump", `orxInput_IsActive("Jupm");`},
		{"dead-trigger", listener + "Hit = Object.Delete ^", `orxObject_CreateFromConfig("O");`},
		{"", listener + "Hit = Object.Delete ^", `orxObject_FireTrigger(o, "Hit", 0, 0);`},
	} {
		project := files{"game.ini": strings.ReplaceAll(c.game, "|", "\n"), "main.c": c.code}
		var rules []string
		for _, d := range run(t, project.write(t)).Findings {
			if d.Severity > ast.Hint {
				rules = append(rules, d.Rule)
			}
		}
		if strings.Join(rules, " ") != c.rule {
			t.Errorf("%s with %s: got %q, want %q", c.game, c.code, rules, c.rule)
		}
	}
}

func TestUpgrades(t *testing.T) {
	for _, c := range []struct{ before, old, upgraded string }{
		{sprite, "TextureCorner = (0, 0)", "TextureOrigin = (0, 0)"},
		{shaded + "[O]|Shader =|[P]|Graphic = O|", "ShaderList = S", "Shader = S"},
		{view, "RelativePosition = top", "Position = top"},
		{view, "  RelativeSize = (0.5, 1)", "  UseRelativeSize = true|  AutoResize = true|  Size = (0.5, 1)"},
		{"[Base]|Graphic = @|Texture = pixel|", "TextureCorner = (0, 0)|[B@Base]|TextureCorner = (0, 0)",
			"TextureOrigin = (0, 0)|[B@Base]|TextureOrigin = (0, 0)"},
		{"[Clock]|", "MainClockFrequency = 60", "Frequency = 60"},

		// These would change what the engine does.
		{view + "AutoResize = false|", "RelativeSize = (0.5, 1)", ""},
		{sprite + "TextureOrigin = (0, 0)|", "TextureCorner = (0, 0)", ""},
		{animated + "[Idle]|", "TextureCorner = (16, 0)", ""},
		{"[P]|Graphic = @|Texture = pixel|TextureCorner = @O|" + sprite, "TextureCorner = (0, 0)", ""},
		{"[En]|[Fr]|[Locale]|", "LanguageList = En # Fr", ""},
		{"[A]|[O]|AnimationSet = S|[S]|", "AnimationList = A", ""},
	} {
		lines := strings.NewReplacer("|", "\n")
		want := c.before + c.upgraded
		if c.upgraded == "" {
			want = c.before + c.old
		}
		_, fixed := warnings(t, files{"game.ini": lines.Replace(c.before + c.old), "sheet.png": pngOf(t, 64, 16)})
		if fixed != lines.Replace(want) {
			t.Errorf("%s%s becomes %q", c.before, c.old, fixed)
		}
	}
}

func TestAnOldKeyIsOneHintForAFile(t *testing.T) {
	game := "[A]\nGraphic = @\nTexture = pixel\nTextureCorner = (0, 0)\n[B]\nGraphic = @\nTexture = pixel\n" +
		"TextureCorner = (0, 0)\n"
	o := files{"game.ini": game}.write(t)
	o.Select = []string{"stale-key"}
	found := run(t, o).Findings
	if len(found) != 1 || len(found[0].Fix) != 2 || !strings.Contains(found[0].Message, "2 times") {
		t.Errorf("got %v", found)
	}
}

func TestAGamesOwnChecks(t *testing.T) {
	project := files{
		".cfgtool.ini": "[project]\nschemas = game.schema.ini\n",
		"game.schema.ini": "[Kind:Gun]\n.Markers = Ammo\nAmmo = int\nClip = int\nMode = text\nBurst = int\n" +
			"[Checks:Gun]\norder Clip Ammo = so it never fills\n" +
			"ignore Burst when Mode is not word(auto) = it needs auto\n" +
			"[Checks:Graphic]\nrequire Texture or Text = off\n",
		"game.ini": "[Colt]\nAmmo = 2\nClip = 6\nBurst = 3\nGraphic = @\n",
	}
	lines, _ := warnings(t, project)
	want := `game.ini:2:8: warning: in "Colt", Clip (6) is above Ammo (2), so it never fills [conflicting-keys]
game.ini:4:1: warning: the game ignores Burst in "Colt": it needs auto [ignored-key]
`
	if lines != want {
		t.Errorf("got\n%s", lines)
	}
}
