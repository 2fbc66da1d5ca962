package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/refactor"
)

// A setRun is one run of set or of unset.
type setRun struct {
	*app
	source       *source
	from         string
	diff, create bool
	// read turns one argument into an assignment.
	read func(w *refactor.Workspace, arg string) (refactor.Assignment, error)
}

func (a *app) newSetRun(cmd *cobra.Command) *setRun {
	r := &setRun{app: a, source: addSource(cmd)}
	cmd.Flags().BoolVar(&r.diff, "diff", false, "print the changes as a patch, and change nothing")
	cobra.CheckErr(errors.Join(cmd.Flags().MarkHidden("set"), cmd.Flags().MarkHidden("seed")))
	cmd.ValidArgsFunction = r.source.completeTarget(true)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		switch {
		case len(r.source.sets) > 0:
			return usageError(cmd, errors.New("--set changes no file, so it has no use here"))
		case r.from != "":
			return arguments(1, 1)(cmd, args)
		case len(args) < 2:
			return usageError(cmd, errors.New("give a FILE and at least one key"))
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.refused(r.run(cmd.Context(), args[0], args[1:]), cmd.Name())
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
	r.read = readAssignment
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
	a.newSetRun(cmd).read = readKey
	return cmd
}

// readKey reads Section.Key. It splits at the first dot that ends the name of a section, or else at the first.
func readKey(w *refactor.Workspace, arg string) (refactor.Assignment, error) {
	for at := range len(arg) {
		if arg[at] == '.' && at+1 < len(arg) && w.HasSection(arg[:at]) {
			return refactor.Assignment{Section: arg[:at], Key: arg[at+1:]}, nil
		}
	}
	section, key, _ := strings.Cut(arg, ".")
	if section == "" || key == "" {
		return refactor.Assignment{}, errors.New("write Section.Key")
	}
	return refactor.Assignment{Section: section, Key: key}, nil
}

func readAssignment(w *refactor.Workspace, arg string) (refactor.Assignment, error) {
	name, value, found := strings.Cut(arg, "=")
	name, appends := strings.CutSuffix(name, "+")
	a, err := readKey(w, strings.TrimSpace(name))
	if !found || err != nil {
		return a, errors.New("write Section.Key=Value")
	}
	a.Value, a.Append = ast.ParseLiteral(value), appends
	return a, nil
}

func (r *setRun) assignments(w *refactor.Workspace, args []string) ([]refactor.Assignment, error) {
	if r.from != "" {
		return r.readFrom()
	}
	var all []refactor.Assignment
	for _, arg := range args {
		a, err := r.read(w, arg)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", ast.Quote(arg), err)
		}
		all = append(all, a)
	}
	return all, nil
}

func (r *setRun) readFrom() ([]refactor.Assignment, error) {
	name, in := "standard input", io.Reader(r.in)
	if r.from != "-" {
		file, err := os.Open(r.from)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		name, in = r.from, file
	}
	data, err := readAtMost(in, name)
	if err != nil {
		return nil, err
	}
	return refactor.ReadAssignments(ast.Decode(name, data, ""))
}

func (r *setRun) scope(file string) (refactor.Scope, error) {
	scope := refactor.Scope{Load: r.source.loads, System: map[string]string{}}
	if !isFolder(file) {
		scope.File = file
	}
	for _, pair := range r.source.system {
		key, value, _ := strings.Cut(pair, "=")
		scope.System[key] = value
	}
	_, err := r.source.options() // it checks their form
	return scope, err
}

func (r *setRun) run(ctx context.Context, file string, args []string) error {
	scope, err := r.scope(file)
	if err != nil {
		return err
	}
	r.progress.Stage("loading " + file)
	workspace, err := refactor.Open(ctx, file, r.source.projectOptions(nil))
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
	report := r.out
	if r.diff {
		r.printDiffs(assigned.Files)
		report = r.err // so that the patch applies
	} else if err := r.writeAll(assigned.Files, "edited"); err != nil {
		return err
	}
	if len(assigned.Outcomes) == 0 {
		fmt.Fprintln(report, "Nothing differs.")
	}
	for _, outcome := range assigned.Outcomes {
		fmt.Fprintln(report, describeOutcome(outcome))
	}
	for _, note := range assigned.Notes {
		fmt.Fprintln(report, note.String())
	}
	return nil
}

func describeOutcome(o refactor.Outcome) string {
	value := func(items []string) string {
		if items == nil {
			return "no value"
		}
		return shortened(strings.Join(items, " # "))
	}
	heirs := words.Count(o.Heirs, "heir") + " follow"
	if o.Heirs == 1 {
		heirs += "s"
	}
	return ast.PrintableLine(fmt.Sprintf("%s.%s: %s -> %s; %s", o.Section, o.Key, value(o.Before), value(o.After), heirs))
}
