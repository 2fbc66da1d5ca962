package rules

import (
	"errors"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// maxEndlessValues bounds the % values that are computed until they reach a limit, since each takes long.
const maxEndlessValues = 3

var commandCycle = &rule.Rule{
	Name:     resolver.RuleCommandCycle,
	Severity: ast.Error,
	Summary:  "A % value, a track or a trigger that runs itself without end",
	Key:      checkSelfCalls,
	Program:  reportLoading,
	Block:    checkEndlessValues,
}

func checkEndlessValues(p *rule.Pass, b *model.Block) {
	for n := range b.Entries() {
		if !ast.IsCommand(n.Value.Of(b.File.Text)) {
			continue
		}
		if s := p.Section(b.Section); s == nil || s.OnlyInherited() || p.SlowWork() >= maxEndlessValues {
			return
		}
		_, err := p.Trial(p.Value(b.Section, n.Name.Of(b.File.Text)))
		if !errors.Is(err, resolver.ErrLimit) {
			continue
		}
		p.AddSlowWork()
		if errors.Is(err, resolver.ErrCycle) {
			p.Report(resolver.Diagnose(err))
		}
	}
}

// checkSelfCalls finds a trigger that fires its own event, and a track that adds itself at once.
func checkSelfCalls(p *rule.Pass, u *model.Use) {
	if !u.Type.Has(schema.Event) {
		return
	}
	time, _, isTime := value.Float(u.Key)
	for text := range script.Items(u.Value) {
		if !strings.Contains(text.Value, "^") || isTime && time > 0 {
			continue
		}
		for _, c := range p.Commands().Parse(text, script.InEvent) {
			if c.Command == nil || len(c.Args) < 2 || c.Args[0].Value != "^" {
				continue
			}
			switch named := c.Args[1]; c.Command.Name {
			case "Object.RemoveTrigger", "Object.Enable":
				return
			case "Object.FireTrigger":
				if named.Value == u.Key {
					p.Reportf(named.Place, "%s fires itself, so orx runs it until it crashes", ast.Quote(u.Key))
				}
			case "Object.AddTrack":
				if isTime && named.Value == u.Section.Name {
					p.Reportf(named.Place,
						"%s adds itself at once, which hangs orx or fills the object's tracks; use Loop = true",
						ast.Quote(named.Value))
				}
			}
		}
	}
}
