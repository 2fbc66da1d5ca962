package rules

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
)

// bindings are the names of keys, buttons and axes.
var bindings = &rule.Fact[*model.NameList]{
	Name:         "input bindings",
	SameInLevels: true,
	Compute:      func(p *rule.Pass) *model.NameList { return model.NewNameList(p.Schema.Words("Input")) },
}

// sampleBinding is a key that only input sets have.
const sampleBinding = "KEY_A"

var unknownInput = &rule.Rule{
	Name:     "unknown-input",
	Severity: ast.Warning,
	Summary:  "A key, button or axis that orx does not know",
	Needs:    []rule.AnyFact{bindings, builtinKinds},
	Section:  checkBindingCounts,
	Block:    checkBindings,
}

func checkBindings(p *rule.Pass, b *model.Block) {
	if !p.TypeOf(sampleBinding, p.KindsOfEntries(b.Section)).Listed {
		return
	}
	for k := range keysOf(p, b) {
		if k.Removed == nil {
			checkBinding(p, k)
		}
		if k.Key == nil {
			checkReversed(p, k)
		}
	}
}

func checkBinding(p *rule.Pass, k writtenKey) {
	known := bindings.Of(p)
	name := strings.TrimLeft(k.name, "+-")
	device, _, hasDevice := strings.Cut(strings.ToUpper(name), "_")
	if name != k.name && known.Has(name) && !isAxis(name) {
		p.Reportf(k.at, "%s is no axis, so with a sign it binds nothing", ast.Quote(name))
	}
	if !hasDevice || known.Has(name) || p.GameMayRead(name) {
		return
	}
	nearest := known.Nearest(name, name)
	if nearest.Name == "" && device != "KEY" && device != "MOUSE" && device != "JOY" {
		return
	}
	if longer := known.Containing(name, ""); nearest.Name == "" || nearest.Edits > 1 && longer.Name != "" {
		nearest = longer
	}
	if nearest.Name != "" && nearest.Edits == 0 {
		sign := strings.TrimSuffix(k.name, name)
		nearest = uncertainIf(hasCaseVariant(p, k) || fileAlsoSets(p, k, sign+nearest.Name), nearest)
	}
	at := k.at
	at.Start = at.End - len(name)
	suggestName(p.Reportf(at, "orx has no input %s, so this binds nothing", ast.Quote(name)), name, nearest)
}

// checkReversed finds Quit = KEY_ESCAPE.
func checkReversed(p *rule.Pass, k writtenKey) {
	binding := p.Value(k.section.Name, k.name).Raw()
	if bindings.Of(p).Has(binding) && !p.CodeMayDeclare(k.name) && !p.Has(k.name, model.Read) {
		p.Reportf(k.at, "this binds nothing, as the key or the button comes first; write %s = %s",
			binding, ast.Printable(k.name))
	}
}

func isAxis(binding string) bool {
	axes := []string{"MOUSE_X", "MOUSE_Y", "JOY_LX", "JOY_LY", "JOY_RX", "JOY_RY", "JOY_LTRIGGER", "JOY_RTRIGGER"}
	return slices.ContainsFunc(axes, func(axis string) bool { return strings.HasPrefix(binding, axis) })
}

// checkBindingCounts finds an input with more bindings than orx keeps, and a binding with several inputs.
func checkBindingCounts(p *rule.Pass, s *model.Section) {
	if !s.Kinds.Meets(builtinKinds.Of(p).inputSets) {
		return
	}
	const maxBindings = 16
	counts := map[string]int{}
	for key, v := range p.Config(s.Name).All() {
		if !bindings.Of(p).Has(strings.TrimLeft(key, "+-")) {
			continue
		}
		each := 1
		if bindings.Of(p).Has(strings.TrimLeft(key, "+-") + "_1") { // it stands for each joystick of the list
			each = max(1, p.Value(s.Name, "JoyIDList").Len())
		}
		if v.Len() > 1 && v.Item(1).Raw() != "" {
			hintf(p, v.Item(1).Place(), "%s activates several inputs, which a debug build logs", key)
		}
		for item := range v.Items() {
			before := counts[item.Raw()]
			counts[item.Raw()] += each
			if before <= maxBindings && before+each > maxBindings && item.Raw() != "" {
				p.Reportf(item.Place(), "%s has more than %d bindings, so this one replaces the oldest",
					ast.Quote(item.Raw()), maxBindings)
			}
		}
	}
}
