package rules

import (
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

var unknownInput = &rule.Rule{
	Name: "unknown-input", Severity: ast.Warning, Summary: "A key, button or axis that orx does not know",
	Needs: []rule.AnyFact{bindings},
	Block: func(p *rule.Pass, b *model.Block) {
		const aBinding = "KEY_A"
		if !p.TypeOf(aBinding, p.KindsOfEntries(b.Section)).Listed {
			return
		}
		for k := range keysOf(p, b) {
			if k.Removed == nil {
				checkBinding(p, k)
			}
		}
	},
}

func checkBinding(p *rule.Pass, k writtenKey) {
	known := bindings.Of(p)
	name := strings.TrimLeft(k.name, "+-")
	device, _, hasDevice := strings.Cut(strings.ToUpper(name), "_")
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
		nearest = doubtIf(spellsTwice(p, k) || setsBeside(p, k, sign+nearest.Name), nearest)
	}
	at := k.at
	at.Start = at.End - len(name)
	advise(p.Reportf(at, "orx has no input %s, so this binds nothing", ast.Quote(name)), name, nearest)
}
