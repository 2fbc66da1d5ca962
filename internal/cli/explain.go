package cli

import (
	"math"
	"slices"

	"github.com/spf13/cobra"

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
		Args: argumentCount(2, 3),
	}
	load := addLoadFlags(cmd)
	format := addFormatFlag(cmd, "text", "json")
	cmd.ValidArgsFunction = load.completeSectionOrKey
	watch := a.addWatchFlag(cmd, load)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return watch.run(cmd.Context(), args[0], func(in *input, c *resolver.Cursor) error {
			t := parseTarget(c, args[1:])
			if t.hasKey {
				return a.explainKey(t, asBuilt(in, t), format.value == "json")
			}
			return a.explainSection(t.section, asBuilt(in, t), format.value == "json")
		})
	}
	return cmd
}

// asBuilt returns the target's section with the parents that the engine gives it, once for each animation set that
// builds it. It returns nil if no such parent can change the answer.
func asBuilt(in *input, t target) []model.Built {
	if !model.MayAddParents(t.section, t.key) {
		return nil
	}
	game, err := in.game()
	if err != nil {
		return nil // A pipe has no project, and the config as it is loaded is still an answer.
	}
	view := game.ProgramOf(t.section.Cursor()).NewView()
	return view.AsBuilt(t.section.Name())
}

func (a *app) explainSection(section resolver.Section, built []model.Built, asJSON bool) error {
	if len(built) > 0 {
		section = built[0].Section
	} else if !a.requireSection(section) {
		return nil
	}
	if !asJSON {
		a.stdout.WriteString(explain.Section(section, a.painter, math.MaxInt))
		a.stdout.WriteString(explain.AddedParents(built, ""))
		return nil
	}
	keys := []explain.KeyData{}
	for key := range section.All() {
		keys = append(keys, a.explanationData(section.Explain(key), built))
	}
	return printJSON(a, keys)
}

func (a *app) explainKey(t target, built []model.Built, asJSON bool) error {
	section := t.section
	if len(built) > 0 {
		// Of several sets, one that gives the key a value has more to show, so it goes first.
		hasValue := func(b model.Built) bool { return b.Value(t.key).Exists() }
		if i := slices.IndexFunc(built, hasValue); i > 0 {
			built[0], built[i] = built[i], built[0]
		}
		section = built[0].Section
	}
	explanation := section.Explain(t.key)
	if !explanation.Value.Exists() {
		a.status = statusFindings
		a.notFound = true
	}
	if asJSON {
		return printJSON(a, a.explanationData(explanation, built))
	}
	a.stdout.WriteString(explain.Key(explanation, a.painter))
	a.stdout.WriteString(explain.AddedParents(built, t.key))
	return nil
}

func (a *app) explanationData(explanation resolver.Explanation, built []model.Built) explain.KeyData {
	for _, step := range explanation.Steps {
		a.checkUTF8At(step.Place, step.Section+"."+step.Key)
		for _, assignment := range slices.Concat(step.Parts, step.Overridden, step.Hidden) {
			a.checkUTF8At(assignment.Place, assignment.Items...)
		}
	}
	return explain.Data(explanation).WithSets(built)
}
