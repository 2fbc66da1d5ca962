package lint

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/project"
)

// A ruleSet is every rule, and which of them the settings leave on.
type ruleSet struct {
	byName map[string]*Rule
	active []*Rule
	off    map[string]bool
}

// unknown returns the message for a name that is no rule's.
func (s ruleSet) unknown(name string) string {
	advice := suggest.Of(slices.Sorted(maps.Keys(s.byName))).Nearest(name).Advice()
	return fmt.Sprintf("there is no rule %s%s", ast.Quote(name), advice)
}

// configure decides which rules apply: the selected ones, or else all that the settings do not turn off.
func configure(p *project.Project, rules []*Rule, selected []string) (ruleSet, error) {
	set := ruleSet{byName: map[string]*Rule{}, off: map[string]bool{}}
	for _, rule := range rules {
		if set.byName[rule.Name] != nil || rule.Name == "" || rule.Severity == 0 {
			return set, fmt.Errorf("the rule %q needs a severity and a name of its own", rule.Name)
		}
		set.byName[rule.Name] = rule
		severity, given := p.Settings.Rules[rule.Name]
		isOff := given && severity == 0
		if len(selected) > 0 {
			isOff = !slices.Contains(selected, rule.Name)
		}
		if isOff {
			set.off[rule.Name] = true
		} else {
			set.active = append(set.active, rule)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Settings.Rules)) {
		if set.byName[name] == nil {
			return set, p.Settings.ErrorAt(name, set.unknown(name))
		}
	}
	for _, name := range selected {
		if set.byName[name] == nil {
			return set, errors.New(set.unknown(name))
		}
	}
	return set, nil
}
