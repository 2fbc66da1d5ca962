package lsp

import (
	"encoding/base64"
	"errors"
	"fmt"
	"slices"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/review/preview"
)

// maxPictureBytes leaves room, after Base64, for the rest of a hover: VS Code cuts one at 100,000 characters.
const maxPictureBytes = 60_000

func (s *server) showsPictures() bool {
	return s.preferences.Pictures && s.supports.hoverMarkup.kind == markdown.kind
}

// picture returns the paragraphs of a hover that show what a link names, if there is anything to show.
func (s *server) picture(v *view, link model.Link) []string {
	if !s.showsPictures() {
		return nil
	}
	options := preview.Options{MaxBytes: maxPictureBytes, Cache: &s.textures}
	drawn, err := preview.DrawLink(v.program, link, options)
	if errors.Is(err, preview.ErrNothing) || errors.Is(err, preview.ErrNoSection) {
		return nil
	}
	if err != nil {
		return []string{v.markup.text("No picture: " + err.Error())}
	}
	data := base64.StdEncoding.EncodeToString(drawn.Data)
	image := fmt.Sprintf("![preview](data:image/%s;base64,%s)", drawn.Format, data)
	const maxNotes = 3
	caption := v.markup.text(drawn.Caption)
	for _, note := range drawn.Notes[:min(len(drawn.Notes), maxNotes)] {
		caption += "; " + v.markup.text(note)
	}
	return []string{image, caption}
}

// preloadTextures decodes in the background the textures of a file that has been opened, and then those of its game.
// A large one takes far longer than a hover should.
func (s *server) preloadTextures(path string) {
	if !s.showsPictures() {
		return
	}
	s.background.Go(func() {
		// A fault here would show again in the hover that needs the texture, which reports it.
		var fault error
		defer recoverFault(&fault)
		for _, a := range s.checker.analyses(untilChecked) {
			name := a.project.Display(path)
			for _, game := range a.model.GamesWith(name) {
				links := func(yield func(*model.Link) bool) {
					for _, f := range slices.Concat([]*model.File{game.File(name)}, game.Files) {
						for _, link := range game.LinksIn(f) {
							if !yield(&link) {
								return
							}
						}
					}
				}
				s.textures.Preload(s.lifetime, game.ProgramFor(name).NewView(), links)
				return
			}
		}
	})
}
