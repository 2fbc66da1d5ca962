package cli

import (
	"iter"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/objects"
	"github.com/cfgtool/cfgtool/resolver"
)

func (a *app) spawnCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "spawn FILE SECTION",
		Short: "Build an object and show its tree",
		Long: `Build the item that a section describes, with its children and contents, and show the tree.
A - marks a child, and a * an item that is held. Components and behaviours are shown
by name, so the engine is not needed. Ranges are drawn, and % values run, anew each time.

A child whose section is missing, or that needs a % value of the running game, is reported
and left out. This is the model of the objects package; for what orx itself builds, use show.`,
		Example: `  cfgtool spawn game.ini Scene
  cfgtool spawn game.ini Shop --seed 1 --format json
  cfgtool spawn game.ini Guard --keys --set Creature.Color=@.NightColor`,
		Args: argumentCount(2, 2),
	}
	load := addLoadFlags(cmd)
	format := addFormatFlag(cmd, "text", "json")
	showKeys := cmd.Flags().Bool("keys", false, "show the resolved keys of each item's section, as resolve does")
	cmd.ValidArgsFunction = load.completeSection
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in, err := a.open(cmd.Context(), load, args[0])
		if err != nil {
			return err
		}
		printer := itemPrinter{app: a, cursor: in.cursor, showKeys: *showKeys}
		printer.spawnAndPrint(args[1], format.value == "json")
		return nil
	}
	return cmd
}

// An itemPrinter prints a tree of items as it walks it, since one may have a million.
type itemPrinter struct {
	*app
	cursor   *resolver.Cursor
	showKeys bool
}

func (p itemPrinter) spawnAndPrint(section string, asJSON bool) {
	reportError := func(err error) { p.report(resolver.Diagnose(err)) }
	world := objects.NewWorld(p.cursor, objects.WithUnknownNames(), objects.WithPartialSpawns(reportError))
	top, err := world.Root().Spawn(section)
	switch {
	case err != nil:
		reportError(err)
	case !top.Alive():
		p.fail(ast.Quote(section) + " is empty, so it disappears as soon as it is made")
	case asJSON:
		p.printJSON(top, top.Path())
		p.stdout.WriteByte('\n')
	default:
		p.printText(top, top.Path(), "")
	}
}

// pathBelow returns the path of an item that is printed below another. For a child it needs no walk up to the root.
func pathBelow(above objects.Item, abovePath string, item objects.Item) string {
	if item.Parent() == above {
		return abovePath + "/" + item.ID()
	}
	return item.Path()
}

// keysOf yields the keys of an item's section that have a value, if --keys asks for them.
func (p itemPrinter) keysOf(item objects.Item) iter.Seq2[string, resolver.Value] {
	return func(yield func(string, resolver.Value) bool) {
		if !p.showKeys || item.Section() == "" {
			return
		}
		for key, v := range p.cursor.Section(item.Section()).All() {
			if v.Exists() && !yield(key, v) {
				return
			}
		}
	}
}
