package cli

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/lint/project"
)

func addOnlyConfigFlag(cmd *cobra.Command, only *bool) {
	const usage = "pass over each named file that is no game's config, as a hook must"
	cmd.Flags().BoolVar(only, "only-config", false, usage)
}

// keepOnlyConfig returns the folders among paths, and the files that a search of their projects would find.
// Without it, any file that is named counts as config, and a commit hook names every .ini file, tox.ini too.
func keepOnlyConfig(ctx context.Context, options project.Options, paths []string) ([]string, error) {
	var roots []string
	for _, name := range paths {
		roots = append(roots, project.RootOf(options, filepath.Dir(name)))
	}
	slices.Sort(roots)
	projects, err := project.Open(ctx, options, slices.Compact(roots)...)
	if err != nil {
		return nil, err
	}
	found := map[string]bool{}
	for _, p := range projects {
		for _, name := range askedFiles(p) {
			found[name] = true
		}
	}
	isOther := func(name string) bool { return !found[projects[0].Abs(name)] && !isFolder(name) }
	return slices.DeleteFunc(slices.Clone(paths), isOther), nil
}

// askedFiles returns the config files of a project that lint would report on, sorted.
func askedFiles(p *project.Project) (files []string) {
	for _, game := range p.Games {
		files = append(files, game.Files...)
	}
	slices.Sort(files)
	files = slices.Compact(files)
	return slices.DeleteFunc(files, func(name string) bool { return !p.Asked(name) })
}
