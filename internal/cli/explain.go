package cli

import (
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/explain"
	"github.com/cfgtool/cfgtool/resolver"
)

func (a *app) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain FILE SECTION[.KEY]",
		Short: "Show where values come from",
		Long: `Show where a value comes from: each parent and reference on the way to it, what it
overrides and hides, what each += added, the includes that led to it, and what a
% value computes to. For a key without a value, show where the chain breaks.
For a section, show each key with its value and its source.`,
		Example: `  cfgtool explain game.ini Guard.Color
  cfgtool explain game.ini Guard
  cfgtool explain game.ini Guard.Color --set Creature.Color=@.NightColor`,
		Args: arguments(2, 3),
	}
	src, format := addSource(cmd), addFormat(cmd, "text", "json")
	cmd.ValidArgsFunction = src.completeTarget(true)
	watch := addWatch(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.show(cmd.Context(), src, args[0], *watch, func(c *resolver.Cursor) error {
			return a.explain(parseTarget(c, args[1:]), format.word == "json")
		})
	}
	return cmd
}

func (a *app) explain(t target, asJSON bool) error {
	if t.hasKey {
		x := t.section.Explain(t.key)
		if !x.Value.Exists() {
			a.status, a.unanswered = statusFindings, true
		}
		if asJSON {
			return printJSON(a, a.explanationData(x))
		}
		a.out.WriteString(explain.Key(x, a.paint))
		return nil
	}
	if !a.declared(t.section) {
		return nil
	}
	if !asJSON {
		a.out.WriteString(explain.Section(t.section, a.paint, math.MaxInt))
		return nil
	}
	keys := []explain.KeyData{}
	for key := range t.section.All() {
		keys = append(keys, a.explanationData(t.section.Explain(key)))
	}
	return printJSON(a, keys)
}

func (a *app) explanationData(x resolver.Explanation) explain.KeyData {
	for _, step := range x.Steps {
		a.checkUTF8(step.Section+"."+step.Key, func() ast.Place { return step.Place })
		for _, assignment := range slices.Concat(step.Parts, step.Overridden, step.Hidden) {
			for _, item := range assignment.Items {
				a.checkUTF8(item, func() ast.Place { return assignment.Place })
			}
		}
	}
	return explain.Data(x)
}
