package lint_test

import (
	"maps"
	"strings"
	"testing"
)

// says checks that each game.ini has one error or warning, with the text that it maps to.
func says(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		lines, _ := warnings(t, files{"game.ini": text})
		if strings.Count(lines, "\n") != 1 || !strings.Contains(lines, want) {
			t.Errorf("%q gives\n%swant only %s", text, lines, want)
		}
	}
}

func TestMessagesNameTheReader(t *testing.T) {
	const bag = "[Bag]\nCollection = container\n"
	says(t, map[string]string{
		bag + "Weight = -1":                       "the least that the objects package takes",
		bag + "Weight = heavy":                    "is no number, so the item cannot be spawned",
		bag + "Weight = 2kg":                      "is no number, so the item cannot be spawned",
		bag + "Weight = 0,5":                      "is no number, so the item cannot be spawned; write 0.5",
		bag + "HoldsLiquid = yes":                 "is no bool, so the item cannot be spawned; write true",
		bag + "ContentList = Coin":                `no section "Coin", so the item cannot be spawned`,
		bag + "MaxWieght = 2":                     `the objects package reads no key "MaxWieght"`,
		"[Bag]\nCollection = contaner":            "so the item cannot be spawned",
		hero + "IsContext = true\nAlpha = opaque": "so orx reads 0",
	})
}

func TestAdvice(t *testing.T) {
	const cast = "[Hero]\n[Enemy]\n[Scene]\n"
	says(t, map[string]string{
		"[Tune]\nScale = 2\n" + hero + "Scale = @Tune.Scal": `did you mean "Scale"`,
		hero + "Scale = @Hero.Scal":                         "has no value [",
		cast +
			"ChildList = Hero, Enemy": "only # separates the items of a list, so write Hero # Enemy",
		cast + "ChildList = Hero Enemy": "write Hero # Enemy",
		cast + "ChildList = Hero, Enmy": "write Hero # Enmy",
		hero + "BlendMode = add, alpha": "write add # alpha",
	})
	lines, _ := warnings(t, files{"game.ini": "[Display]\nIconList = a.png, b.png", "a.png": "", "b.png": ""})
	if !strings.Contains(lines, "write a.png # b.png") {
		t.Errorf("got %s", lines)
	}
}

// passes checks that no game.ini has an error or a warning, beside the other files.
func passes(t *testing.T, others files, texts ...string) {
	t.Helper()
	for _, text := range texts {
		project := files{"game.ini": text}
		maps.Copy(project, others)
		if lines, _ := warnings(t, project); lines != "" {
			t.Errorf("%q gives\n%s", text, lines)
		}
	}
}

func TestMisspeltSettings(t *testing.T) {
	says(t, map[string]string{
		"[Confg]\nDefaultParent = Base\n[Base]":         `did you mean "Config"`,
		"[Dispaly]\nScreenWidth = 640\nMine = 1":        `did you mean "Display"`,
		"[Display]\nTitle = A\n[display]\nVSync = true": `did you mean "Display"`,
		"[input]\nKEY_A = Jump":                         `did you mean "Input"`,
		"[Imput]\nKEY_A = Jump":                         `did you mean "Input"`,
		"[Inputs]\nSetList = Keys\n[Keys]":              `did you mean "Input"`,
		"[Resources]\nTexture = ../data/art":            `did you mean "Resource"`,
		"[Renderer]\nShowFPS = true":                    `did you mean "Render"`,
		"[Physic]\nGravity = (0, 9, 0)":                 `did you mean "Physics"`,
	})
	passes(t, nil,
		"[Resources]\nWood = 3",
		"[Resources]\nWood = 3\nStone = 4\nPlugin = a",
		"[Block]\nFrequency = 2",
		"[Inputs]\nKEY_A = Jump",
		"[Input2]\nKEY_A = Jump",
		"[_Display]\nVSync = true",
		"[display]\nVSync = true\n[Display@display]",
		"[Input]\nSetList = input\n[input]\nKEY_A = Jump",
	)
	passes(t, files{"a.c": `push("display");`}, "[display]\nVSync = true")
}

func TestCommandsThatRead(t *testing.T) {
	const tune = "[Tune]\nSpeed = 2\nPosX = 1\nHP = 1\n[A]\nReach = 1\n"
	says(t, map[string]string{
		tune + "K = % * &Tune.Sped 2": `7:15: warning: "Tune" has no key "Sped", ` +
			`so * gets nothing from it; did you mean "Speed"`,
		tune + "K = % Get Tune Sped":                      `did you mean "Speed"`,
		tune + "K = % Get Tune.Sped":                      `did you mean "Speed"`,
		tune + "K = % Get @ Raech":                        `did you mean "Reach"`,
		tune + "K = % * &.Raech 2":                        `did you mean "Reach"`,
		tune + "OnCreate = Object.SetAlpha ^ &Tune.speed": `did you mean "Speed"`,
		tune + "K = % * &Tnue.Speed 2":                    `did you mean "Tune"`,
		tune + "K = % Get Tnue.Speed":                     `did you mean "Tune"`,
		tune + "K = % Get Tnue Speed":                     `did you mean "Tune"`,
		tune + "K = % &Tune.Speed * 2":                    "write * &Tune.Speed 2",
		tune + "K = % &Tune.Speed":                        "write Return &Tune.Speed",
		tune + "K = % > Get Tune Speed, < * 2":            "write * < 2",
	})
	passes(t, nil,
		tune+"K = % Get Tune Score",
		tune+"K = % Get Tune PosY",
		tune+"K = % Get Tune MP",
		tune+"K = % Get Tune Speed2",
		tune+"K = % Get Tune2 Speed",
		tune+"K = % Config.HasValue Tune Sped",
		tune+"K = % Get Tune Sped\nOnCreate = Set Tune Sped 1",
		tune+"K = % Get Tune Seed\n[B]\nSeed = 1",
		tune+"K = % > Return d, Get Tune Spe<",
		tune+"K = % > Return +, Eval \"< 1 2\"",
		tune+"TrackList = T\n[T]\n1 = &more",
	)
	passes(t, files{"a.c": `set("Sped");`}, tune+"K = % Get Tune Sped")
}

func TestSignsOfOtherLanguages(t *testing.T) {
	const track = "[A]\nTrackList = T\n[T]\n"
	says(t, map[string]string{
		track +
			"1,5 = Object.Delete ^": `runs this at time 1, because a comma ends the number "1,5"; write 1.5`,
		hero + "Alpha-=0.1":                       `orx has no -=, so this sets a key "Alpha-"`,
		hero + "Scale*=2":                         "orx has no *=",
		hero + "Scale /= 2":                       "orx has no /=",
		"[A]\nAlpha := 1":                         "orx has no :=",
		"[A]\nHealth = 9\n[B@A]\nHealth -= 2":     "write Health = and the whole value",
		"[Banner]\nString=You are #1!":            `write "You are #1!"`,
		"[Display]\nTitle = Jam entry #42, final": `write "Jam entry #42, final"`,
	})
	passes(t, nil,
		track+"1.5 = Object.Delete ^",
		"[Map]\n1,5 = Wall",
		"[Grades]\nA = 4\nA- = 3.7",
		"[Banner]\nString = Win # 1st",
		"[Banner]\nString = Win#1st",
		"[Banner]\nString = Win #Lose",
		"[Banner]\nString = 1st #2nd",
		"[Banner]\nString = Go #1 #2",
		"[Banner]\nString = \"You are #1!\"",
	)
}

func TestItemsThatCannotBeSpawned(t *testing.T) {
	const bag, coin = "[Bag]\nCollection = container\n", "[Coin]\nCollection = stack\n"
	says(t, map[string]string{
		bag + "ContentList = Bag": "(Bag -> Bag), so the item cannot be spawned; end it with an empty ContentList =",
		bag + "ChildList = Tag\nContentList = Box\n[Box]\nChildList = Bag\n[Tag]": "(Bag -> Box -> Bag), " +
			"so the item cannot be spawned",
		bag + "ContentList = Pouch\n[Pouch@Bag]":                 "(Pouch -> Pouch)",
		coin + "Quantity = 2.5":                                  `the stack "Coin" cannot be spawned`,
		coin + "Quantity = 1 ~ 2.5":                              `the stack "Coin" cannot be spawned`,
		"[Loot]\nQuantity = 2.5\n[Gem@Loot]\nCollection = stack": `the stack "Gem" cannot be spawned`,
	})
	passes(t, nil,
		bag+"ContentList = Pouch\n[Pouch@Bag]\nContentList =",
		"[Page]\nContentList = Page",
		coin+"Quantity = 3e4 # 2.0 # 1 ~ 6",
		"[Sap]\nCollection = liquid\nQuantity = 2.5",
	)
}

func TestNamesThatOnlyTheGameReads(t *testing.T) {
	says(t, map[string]string{
		"[Game]\nViewportList = MainViewpot\n[MainViewport]": `did you mean "MainViewport"`,
		"[Main]\nFXList = FlahFX\n[FlashFX]":                 `did you mean "FlashFX"`,
	})
	passes(t, nil, "[Game]\nViewportList = Minimap # View2\n[View1]")

	code := files{"a.c": `print(name, "%sCharacter", kind);`}
	passes(t, code,
		"[Scene]\nChildList = MageCharacter\n[MaleCharacter]",
		"[Scene]\nChildList = ManCharacter # MainCharacter\n[MainCharacter]",
	)
	code["game.ini"] = "[Scene]\nChildList = MalCharacter\n[MaleCharacter]"
	if lines, _ := warnings(t, code); !strings.Contains(lines, `did you mean "MaleCharacter"`) {
		t.Errorf("a format excuses a dropped letter: %s", lines)
	}
}

func TestAdviceReachesTheDefaultParent(t *testing.T) {
	says(t, map[string]string{"[Config]\nDefaultParent = Base\n[Base]\nReach = 1\n[A]\n" +
		"K = @.Raech": `did you mean "Reach"`})
}

// A long list is read once for all its heirs, which must not hide what a short one would show.
func TestLongInheritedLists(t *testing.T) {
	const leaf = "[Leaf]\nGraphic = @\nTexture = pixel\n"
	list := "[Base]\nChildList = " + strings.Repeat("Leaf # ; a comment\n", 20)
	says(t, map[string]string{
		leaf + list + "Bag\n[Sack@Base]\n[Bag@Base]":              `25:1: error: "Bag" contains itself (Bag -> Bag)`,
		leaf + list + "Box\n[Bag@Base]\n[Box]\nChildList = Bag":   "(Box -> Bag -> Box)",
		leaf + list + "Odd\n[Bag@Base]\n[Odd]\nAlpha = opaque":    `"opaque" for Alpha is no number`,
		leaf + list + "Gone\n[Bag@Base]\nGraphic = Leaf\n[B@Bag]": `25:1: warning: there is no section "Gone"`,
	})
}
