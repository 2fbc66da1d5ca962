package cli

import (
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
		Args: arguments(2, 2),
	}
	src, format := addSource(cmd), addFormat(cmd, "text", "json")
	keys := cmd.Flags().Bool("keys", false, "show the resolved keys of each item's section, as resolve does")
	cmd.ValidArgsFunction = src.completeTarget(false)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		c, err := a.open(src, args[0])
		if err != nil {
			return err
		}
		skipped := func(err error) { a.report(resolver.Diagnose(err)) }
		world := objects.NewWorld(c, objects.WithUnknownNames(), objects.WithPartialSpawns(skipped))
		top, err := world.Root().Spawn(args[1])
		switch tree := (spawned{a, c, *keys}); {
		case err != nil:
			a.report(resolver.Diagnose(err))
		case !top.Alive():
			a.fail(ast.Quote(args[1]) + " is empty, so it disappears as soon as it is made")
		case format.word == "json":
			tree.printJSON(top, top.Path())
			a.out.WriteByte('\n')
		default:
			tree.printText(top, top.Path(), "")
		}
		return nil
	}
	return cmd
}

// spawned prints a tree of items as it walks it, since one may have a million.
type spawned struct {
	*app
	cursor *resolver.Cursor
	keys   bool
}

// pathBelow spares a child the walk up to the root.
func pathBelow(above objects.Item, path string, it objects.Item) string {
	if it.Parent() == above {
		return path + "/" + it.ID()
	}
	return it.Path()
}

func (s spawned) eachKey(it objects.Item, show func(key string, v resolver.Value)) {
	if !s.keys || it.Section() == "" {
		return
	}
	for key, v := range s.cursor.Section(it.Section()).All() {
		if v.Exists() {
			show(key, v)
		}
	}
}
