package cli

import (
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/explain"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
)

func (a *app) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain FILE SECTION[.KEY]",
		Short: "Show where values come from",
		Long: `Show where a value comes from: each parent and reference on the way to it, what it
overrides and hides, what each += added, the includes that led to it, and what a
% value computes to. For a key without a value, show where the chain breaks.
For a section, show each key with its value and its source. An animation or a frame
is shown with the parents that the engine gives it.`,
		Example: `  cfgtool explain game.ini Guard.Color
  cfgtool explain game.ini Guard
  cfgtool explain game.ini Guard.Color --set Creature.Color=@.NightColor`,
		Args: arguments(2, 3),
	}
	src, format := addSource(cmd), addFormat(cmd, "text", "json")
	cmd.ValidArgsFunction = src.completeTarget(true)
	watch := addWatch(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.printFrom(cmd.Context(), src, args[0], *watch, func(in *input, c *resolver.Cursor) error {
			t := parseTarget(c, args[1:])
			return a.explain(t, asBuilt(in, t), format.word == "json")
		})
	}
	return cmd
}

// asBuilt returns the target's section with the parents that the engine adds, wherever those may bear on the answer.
func asBuilt(in *input, t target) []model.Built {
	if !model.MayAddParents(t.section, t.key) {
		return nil
	}
	game, err := in.game()
	if err != nil { // a pipe has no project, and the config as it is loaded is still an answer
		return nil
	}
	return game.ProgramOf(t.section.Cursor()).NewView().AsBuilt(t.section.Name())
}

func (a *app) explain(t target, built []model.Built, asJSON bool) error {
	if t.hasKey {
		// Of several sets, one that gives the key a value has more to show.
		hasValue := func(b model.Built) bool { return b.Value(t.key).Exists() }
		if i := slices.IndexFunc(built, hasValue); i > 0 {
			built[0], built[i] = built[i], built[0]
		}
	}
	if len(built) > 0 {
		t.section = built[0].Section
	}
	switch {
	case t.hasKey:
		return a.explainKey(t, built, asJSON)
	case len(built) == 0 && !a.declared(t.section):
		return nil
	case asJSON:
		keys := []explain.KeyData{}
		for key := range t.section.All() {
			keys = append(keys, a.explanationData(t.section.Explain(key)).WithSets(built))
		}
		return printJSON(a, keys)
	}
	a.out.WriteString(explain.Section(t.section, a.paint, math.MaxInt) + explain.AddedParents(built, ""))
	return nil
}

func (a *app) explainKey(t target, built []model.Built, asJSON bool) error {
	x := t.section.Explain(t.key)
	if !x.Value.Exists() {
		a.status = statusFindings
		a.unanswered = true
	}
	if asJSON {
		return printJSON(a, a.explanationData(x).WithSets(built))
	}
	a.out.WriteString(explain.Key(x, a.paint) + explain.AddedParents(built, t.key))
	return nil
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
