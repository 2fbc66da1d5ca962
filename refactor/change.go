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
	// Files are those that change, in order of name.
	Files []File
	// Notes are what the user should look at: places that were left as they are, and why.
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

// ErrRefused is what each [Refusal] wraps.
var ErrRefused = errors.New("refused")

// A Refusal says why an edit is not made.
type Refusal struct {
	// Place is where the harm would be, in the files as they are. It is nowhere if the request itself is at fault.
	Place ast.Place
	Cause string
}

func refuse(at ast.Place, format string, args ...any) *Refusal {
	return &Refusal{Place: at, Cause: fmt.Sprintf(format, args...)}
}

func (r *Refusal) Error() string { return r.Place.Prefix() + r.Cause }

// Unwrap returns [ErrRefused].
func (r *Refusal) Unwrap() error { return ErrRefused }

// CheckWritable returns an error if writing a file would follow a link out of its project.
func CheckWritable(p *project.Project, file string) error {
	outside := fmt.Errorf("%s is behind a link that leads out of the project", p.Display(file))
	real, err := filepath.EvalSymlinks(file)
	if errors.Is(err, fs.ErrNotExist) { // an editor has not saved it yet
		return nil
	}
	root, rootErr := filepath.EvalSymlinks(p.Root)
	if err := errors.Join(err, rootErr); err != nil {
		return err
	}
	if pathname.Contains(p.Root, file) && !pathname.Contains(filepath.ToSlash(root), filepath.ToSlash(real)) {
		return outside
	}
	if p.Writable(file) != nil {
		return outside
	}
	return nil
}
