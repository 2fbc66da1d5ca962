package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/printable"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/refactor"
)

// A setRun is one run of set or of unset.
type setRun struct {
	*app
	loader       *loader
	from         string
	diff, create bool
	// parse turns one argument into an assignment.
	parse func(w *refactor.Workspace, arg string) (refactor.Assignment, error)
}

func (a *app) newSetRun(cmd *cobra.Command) *setRun {
	r := &setRun{app: a, loader: addLoadFlags(cmd)}
	addDiffFlag(cmd, &r.diff)
	hideFlags(cmd, "set", "seed")
	cmd.ValidArgsFunction = r.loader.completeSectionOrKey
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		switch {
		case len(r.loader.sets) > 0:
			return usageError(cmd, errors.New("--set changes no file, so it has no use here"))
		case r.from != "":
			return argumentCount(1, 1)(cmd, args)
		case len(args) < 2:
			return usageError(cmd, errors.New("give a FILE and at least one key"))
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := r.run(cmd.Context(), args[0], args[1:])
		return a.reportRefusal(err, cmd.Name())
	}
	return r
}

func (a *app) setCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "set FILE Section.Key=Value...",
		Short: "Give keys new values, in the files",
		Long: `Edit the line that decides a section's own value, or add one in the style of its
neighbours. A value is in orx syntax, and += appends. It writes only if no other
value changes but those that follow, and no error or warning is new.`,
		Example: `  cfgtool set game.ini Guard.Health=12 'Guard.Loot+=gem' --diff
  cfgtool query game.ini --keys Health --format json > health.json
  cfgtool set game.ini --from health.json`,
	}
	r := a.newSetRun(cmd)
	r.parse = parseSetArgument
	cmd.Flags().StringVar(&r.from, "from", "", "write what differs in `JSON`, as query prints it; - is standard input")
	cmd.Flags().BoolVar(&r.create, "create", false, "add a section that does not exist")
	return cmd
}

func (a *app) unsetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "unset FILE Section.Key...",
		Short: "Remove a section's own values, from the files",
		Long: `Remove every assignment that a section itself has for a key, so that an inherited value
shows again. It writes only if nothing that reads the key loses its value, and no
error or warning is new.`,
		Example: `  cfgtool unset game.ini Guard.Health --diff`,
	}
	r := a.newSetRun(cmd)
	r.parse = parseUnsetArgument
	return cmd
}

// parseUnsetArgument reads Section.Key.
func parseUnsetArgument(w *refactor.Workspace, arg string) (refactor.Assignment, error) {
	section, key, _ := splitKey(arg, w.HasSection)
	if section == "" || key == "" {
		return refactor.Assignment{}, errors.New("write Section.Key")
	}
	return refactor.Assignment{Section: section, Key: key}, nil
}

// parseSetArgument reads Section.Key=Value.
func parseSetArgument(w *refactor.Workspace, arg string) (refactor.Assignment, error) {
	set, err := parseAssignment(arg, w.HasSection)
	if err != nil {
		return refactor.Assignment{}, err
	}
	value := ast.ParseLiteral(set.value)
	return refactor.Assignment{Section: set.section, Key: set.key, Value: value, Append: set.appends}, nil
}

func (r *setRun) assignments(w *refactor.Workspace, args []string) ([]refactor.Assignment, error) {
	if r.from != "" {
		return r.readJSON()
	}
	var all []refactor.Assignment
	for _, arg := range args {
		a, err := r.parse(w, arg)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", ast.Quote(arg), err)
		}
		all = append(all, a)
	}
	return all, nil
}

// readJSON reads the assignments of --from.
func (r *setRun) readJSON() ([]refactor.Assignment, error) {
	name := "standard input"
	in := r.stdin
	if r.from != "-" {
		file, err := os.Open(r.from)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		name = r.from
		in = file
	}
	data, err := readLimited(in, name)
	if err != nil {
		return nil, err
	}
	assignments, err := refactor.ReadAssignments(ast.Decode(name, data, ""))
	return assignments, withColumn(err) // JSON is often all on one line.
}

func (r *setRun) scope(file string) (refactor.Scope, error) {
	system, err := r.loader.systemValues()
	scope := refactor.Scope{Load: r.loader.loads, System: system}
	if !isFolder(file) {
		scope.File = file
	}
	return scope, err
}

func (r *setRun) run(ctx context.Context, file string, args []string) error {
	scope, err := r.scope(file)
	if err != nil {
		return err
	}
	r.progress.Stage("loading " + file)
	workspace, err := refactor.Open(ctx, file, r.loader.projectOptions(nil))
	if err != nil {
		return err
	}
	assignments, err := r.assignments(workspace, args)
	if err != nil {
		return err
	}
	for i := range assignments {
		assignments[i].Create = r.create
	}
	r.progress.Stage("checking the change")
	assigned, err := workspace.Set(ctx, scope, assignments...)
	if err != nil {
		return err
	}
	report := r.stdout
	if r.diff {
		r.printDiffs(assigned.Files)
		report = r.stderr // Standard output has only the patch, so that it applies.
	} else if err := r.writeAll(assigned.Files, "edited"); err != nil {
		return err
	}
	if len(assigned.Outcomes) == 0 {
		fmt.Fprintln(report, "Nothing differs.")
	}
	for _, outcome := range assigned.Outcomes {
		fmt.Fprintln(report, describeOutcome(outcome))
	}
	printNotes(report, assigned.Notes)
	return nil
}

// describeOutcome returns a line such as "Guard.Health: 10 -> 12; 2 heirs follow".
func describeOutcome(o refactor.Outcome) string {
	verb := "follow"
	if o.Heirs == 1 {
		verb = "follows"
	}
	change := describeItems(o.Before) + " -> " + describeItems(o.After)
	line := fmt.Sprintf("%s.%s: %s; %s %s", o.Section, o.Key, change, words.Count(o.Heirs, "heir"), verb)
	return printable.Line(line)
}

func describeItems(items []string) string {
	if items == nil {
		return "no value"
	}
	return words.Truncate(strings.Join(items, " # "), maxCellWidth)
}
