package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/safefile"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/review/preview"
)

func (a *app) previewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "preview FILE SECTION -o OUT",
		Short: "Draw a sprite, an animation or an FX",
		Long: `Draw a section from its resolved values and the game's images. The extension of OUT
chooses the picture:

  .png  an object or a graphic, with its pivot and body; the numbered frames of
        an animation or a set; the curves of an FX
  .gif  an animation, playing
  .svg  the curves of an FX`,
		Example: `  cfgtool preview . Hero -o hero.png
  cfgtool preview . HeroAnimations --animation Run -o run.gif
  cfgtool preview . FadeIn --set FadeIn.Curve=smooth -o fade.svg`,
		Args: argumentCount(2, 2),
	}
	load := addLoadFlags(cmd)
	hideFlags(cmd, "seed") // Nothing in a picture is random.
	var options preview.Options
	out := cmd.Flags().StringP("output", "o", "", "write the picture to `OUT`, which ends in .png, .gif or .svg")
	subject := addChoiceFlag(cmd, "as", "", "what to draw of a section that is several things",
		string(preview.Object), string(preview.Animation), string(preview.Graphic), string(preview.FX))
	cmd.Flags().StringVar(&options.Animation, "animation", "", "draw the animation `NAME` of a set or an object")
	cmd.Flags().IntVar(&options.Size, "size", 0, "make the longer side of the picture about `N` pixels")
	cmd.ValidArgsFunction = load.completeSection
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options.Subject = preview.Subject(subject.value)
		extension := strings.TrimPrefix(filepath.Ext(*out), ".")
		options.Format = preview.Format(strings.ToLower(extension))
		if !slices.Contains([]preview.Format{preview.PNG, preview.GIF, preview.SVG}, options.Format) {
			return usageError(cmd, errors.New("give -o a file that ends in .png, .gif or .svg"))
		}
		if cmd.Flags().Changed("size") && (options.Size < preview.MinSize || options.Size > preview.MaxSize) {
			return usageError(cmd, fmt.Errorf("--size goes from %d to %d", preview.MinSize, preview.MaxSize))
		}
		view, err := a.viewWith(cmd.Context(), load, args[0], args[1])
		if err != nil {
			return err
		}
		return a.preview(view, args[1], options, *out)
	}
	return cmd
}

// viewWith returns FILE as the flags load it. If they leave that open, it picks a level or a platform with the section.
func (a *app) viewWith(ctx context.Context, load *loader, file, section string) (*model.View, error) {
	in, err := a.open(ctx, load, file)
	if err != nil {
		return nil, err
	}
	game, err := in.game()
	if err != nil {
		return nil, err
	}
	if load.picksOneVariant() {
		return game.ProgramOf(in.cursor).NewView(), nil
	}
	name := game.Project.Display(game.Project.Abs(file))
	view := cmp.Or(game.ProgramFor(name), game.Main()).NewView()
	if other := game.ProgramWith(section); other != nil && view.Section(section) == nil {
		view = other.NewView()
	}
	return view, nil
}

func (a *app) preview(view *model.View, section string, options preview.Options, out string) error {
	picture, err := preview.Draw(view, section, options)
	if errors.Is(err, preview.ErrNoSection) {
		a.fail(noSuchSection(view.Cursor.Section(section)))
		return nil
	}
	if err != nil {
		a.fail(err.Error())
		return nil
	}
	if isAsset(view, picture, out) {
		return fmt.Errorf("%s is an asset of the game, so it is left alone; give -o another file", out)
	}
	if err := safefile.Write(out, picture.Data); err != nil {
		return err
	}
	for _, note := range picture.Notes {
		a.remark("warning: " + note)
	}
	fmt.Fprintf(a.stdout, "%s: %s\n", ast.Printable(out), picture.Caption)
	return nil
}

// isAsset reports whether the game uses a file. It guards against "-o hero.png" in the folder that holds hero.png.
func isAsset(view *model.View, picture *preview.Picture, file string) bool {
	target, err := os.Stat(file)
	if err != nil {
		return false
	}
	isTarget := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && os.SameFile(info, target)
	}
	sameName := view.Project.EndingIn(filepath.Base(file))
	isUsed := func(path string) bool { return isTarget(path) && len(view.Game.LinksToFile(path)) > 0 }
	return slices.ContainsFunc(picture.Files, isTarget) || slices.ContainsFunc(sameName, isUsed)
}
