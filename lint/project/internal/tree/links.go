package tree

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/cfgtool/cfgtool/internal/disk"
)

// maxLinks is how many links one path may lead through, as on Linux.
const maxLinks = 40

// linkModes are the modes that a link may have. A junction on Windows is irregular.
const linkModes = fs.ModeSymlink | fs.ModeIrregular

// Real returns a path with its links resolved.
func (t *Tree) Real(name string) (string, error) {
	r := linkResolver{Tree: t}
	return r.resolve(name)
}

// A linkResolver resolves one path, and counts the links on the way so that a cycle ends.
type linkResolver struct {
	*Tree
	links int
}

func (r *linkResolver) resolve(name string) (string, error) {
	parent, base := path.Split(name)
	if parent == "" || base == "" {
		return name, nil
	}
	if cached, found := r.realPaths.Load(name); found {
		return cached.(string), nil
	}
	dir, err := r.resolve(path.Clean(parent))
	if err != nil {
		return "", err
	}
	real := path.Join(dir, base)
	// A listing that is already there saves asking the system.
	entry := r.cachedEntry(dir, base)
	if entry != nil && entry.Type().IsRegular() {
		return real, nil // files are too many to cache, and quick to resolve once their folder is
	}
	if entry == nil || entry.Type()&linkModes != 0 {
		real, err = r.followIfLink(real)
		if err != nil {
			return "", err
		}
	}
	r.realPaths.Store(name, real)
	return real, nil
}

// cachedEntry returns an entry of a folder if that has been listed, and otherwise nil.
func (t *Tree) cachedEntry(dir, name string) fs.DirEntry {
	cached, found := t.folders.Load(dir)
	if !found {
		return nil
	}
	return cached.(*folder).entry(name)
}

// followIfLink resolves a path whose folder has no links.
func (r *linkResolver) followIfLink(name string) (string, error) {
	info, err := fs.Lstat(r.fsys, disk.Name(name))
	if err != nil {
		return "", err
	}
	if info.Mode()&linkModes == 0 {
		return name, nil
	}
	target, err := fs.ReadLink(r.fsys, disk.Name(name))
	switch {
	case err == nil:
		return r.follow(path.Dir(name), target)
	case info.Mode()&fs.ModeSymlink == 0: // an irregular file that is no junction
		return name, nil
	}
	return "", err
}

// follow goes one element at a time, because a .. after a link leaves the folder that the link leads to.
func (r *linkResolver) follow(dir, target string) (string, error) {
	r.links++
	if r.links > maxLinks {
		return "", errors.New("too many links")
	}
	volume := filepath.VolumeName(target)
	if volume != "" || path.IsAbs(target) {
		dir = volume + "/"
		target = target[len(volume):]
	}
	for element := range strings.SplitSeq(target, "/") {
		next, err := r.resolve(path.Join(dir, element))
		if err != nil {
			return "", err
		}
		dir = next
	}
	return dir, nil
}
