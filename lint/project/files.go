package project

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/project/internal/tree"
	"github.com/cfgtool/cfgtool/resolver"
)

// Abs returns the absolute path, with /, of a name in findings.
func (p *Project) Abs(name string) string { return pathname.Abs(p.options.Dir, name) }

// Display returns the name of a file in findings: relative to the working folder, with /.
func (p *Project) Display(file string) string {
	if relative, err := filepath.Rel(p.options.Dir, file); err == nil {
		return filepath.ToSlash(relative)
	}
	return file
}

// Files returns every file of the project that git does not ignore, sorted. The caller must not change them.
func (p *Project) Files() []string { return p.listing.Files }

// EndingIn returns the files and folders whose paths end in tail, in any letter case, sorted.
// The caller must not change them.
func (p *Project) EndingIn(tail string) []string { return p.listing.EndingIn(tail) }

// Hidden reports whether a file may exist without being in the checkout, because it is ignored or lies behind a link
// that leads out.
func (p *Project) Hidden(file string) bool { return p.listing.Hidden(file) }

// IsPersonal reports whether an included file is one that, by custom, each developer keeps out of the checkout.
func IsPersonal(name string) bool { return path.Base(name) == "dev.ini" }

// Spelling returns the path of the file or folder that Windows would open for a path, or "".
func (p *Project) Spelling(name string) string {
	name = path.Clean(withSlashes(name))
	if p.unsaved[name] != nil {
		return name
	}
	return p.files.ActualPath(name)
}

// likelyFile returns the file that a name in another file most likely means, or "".
func (p *Project) likelyFile(name, from string) string {
	if beside := p.Spelling(path.Join(path.Dir(from), name)); beside != "" {
		return beside
	}
	nearest := pathname.NearestSorted(p.EndingIn(pathname.Tail(name)), from)
	if len(nearest) == 0 {
		return ""
	}
	return nearest[0]
}

// Source returns the decoded text of a file, or nil if it cannot be read. It is the same for every call, and in every
// later snapshot until the file is edited.
func (p *Project) Source(file string) *ast.Source {
	source, _ := p.read(file)
	return source
}

// ReadFile returns a copy of the bytes of a regular file, or of its unsaved text. It takes any letter case.
func (p *Project) ReadFile(file string) ([]byte, error) {
	source, err := p.read(cmp.Or(p.Spelling(file), file))
	if err != nil {
		return nil, err
	}
	return source.Encode(source.Text), nil
}

// read returns a file as it was when it was first read.
func (p *Project) read(file string) (*ast.Source, error) {
	if source := p.unsaved[file]; source != nil {
		return source, nil
	}
	read, found := p.sources.Load(file)
	if !found {
		once := sync.OnceValues(func() (*ast.Source, error) { return p.readFromDisk(file, resolver.MaxBytes) })
		read, _ = p.sources.LoadOrStore(file, once)
	}
	return read.(func() (*ast.Source, error))()
}

// readWithin is read with a lower limit on the size. A refusal is not cached, as it holds only for that limit.
func (p *Project) readWithin(file string, limit int64) (*ast.Source, error) {
	if source := p.unsaved[file]; source != nil {
		return source, nil
	}
	source, err := p.readFromDisk(file, limit)
	if err != nil {
		return nil, err
	}
	p.sources.LoadOrStore(file, func() (*ast.Source, error) { return source, nil })
	return p.read(file)
}

func (p *Project) readFromDisk(file string, limit int64) (*ast.Source, error) {
	data, err := p.files.Read(file, limit)
	if err != nil {
		return nil, p.readError(file, err)
	}
	return p.decode(file, data), nil
}

func (p *Project) readError(file string, err error) error {
	return &fs.PathError{Op: "open", Path: p.Display(file), Err: withoutPath(err)}
}

// withoutPath unwraps an error that names an absolute path, which messages do not show.
func withoutPath(err error) error {
	if atFile, ok := errors.AsType[*fs.PathError](err); ok {
		return atFile.Err
	}
	return err
}

func (p *Project) decode(file string, data []byte) *ast.Source {
	return ast.Decode(p.Display(file), data, p.Settings.EncryptionKey)
}

// Open opens a file as it is now, to read a part of it such as an image's header. It refuses what ReadFile would.
func (p *Project) Open(file string) (fs.File, error) {
	f, err := p.files.Open(file)
	if err != nil {
		return nil, p.readError(file, err)
	}
	return f, nil
}

// Writable returns an error if writing a file would go through a link that leads out of the checkout, or nowhere.
// It looks at the disk as it is now.
func (p *Project) Writable(file string) error {
	current := p.files.Fresh()
	existing := file
	for !current.Exists(existing) && existing != path.Dir(existing) {
		existing = path.Dir(existing)
	}
	refusal := tree.ErrOutside
	if _, err := current.Real(existing); err == nil {
		refusal = current.Check(existing)
	}
	if refusal != nil {
		return &fs.PathError{Op: "write", Path: p.Display(file), Err: refusal}
	}
	return nil
}
