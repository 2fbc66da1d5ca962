package refactor

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/internal/safefile"
	"github.com/cfgtool/cfgtool/lint/project"
)

// A Change is new text for some files. It has been proved, and not yet written.
type Change struct {
	// Files are the files that change, in order of name.
	Files []File
	// Notes point at places that were left unchanged and that the user should look at.
	Notes []ast.Note
}

// A File is new text for one file.
type File struct {
	Source *ast.Source // as it was read
	Path   string      // absolute
	Text   string
	// Edits turn the source's text into Text. They are nil if that took several steps, as fixes may.
	Edits []ast.Edit
}

// Write replaces all of the files or none, each in its own encoding. It fails if one has changed since it was read.
func (c *Change) Write() error {
	changes := make([]safefile.Change, len(c.Files))
	for i, f := range c.Files {
		changes[i] = safefile.Change{Name: f.Path, Old: f.Source.Encode(f.Source.Text), New: f.Source.Encode(f.Text)}
	}
	return safefile.ReplaceAll(changes)
}

// CheckWritable returns an error if writing a file would follow a symbolic link out of its project.
func CheckWritable(p *project.Project, file string) error {
	realFile, err := filepath.EvalSymlinks(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // An editor has not saved the file yet.
	}
	if err != nil {
		return err
	}
	realRoot, err := filepath.EvalSymlinks(p.Root)
	if err != nil {
		return err
	}
	seemsInside := pathname.Contains(p.Root, file)
	isInside := pathname.Contains(filepath.ToSlash(realRoot), filepath.ToSlash(realFile))
	if seemsInside && !isInside || p.Writable(file) != nil {
		return fmt.Errorf("%s is behind a link that leads out of the project", p.Display(file))
	}
	return nil
}
