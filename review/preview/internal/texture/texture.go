// Package texture reads images, within a limit on their size, and keeps the latest of them in memory.
//
// A file's header says its format and its size before anything is decoded, so a small file that claims to be huge
// costs nothing. A [Cache] knows a file by its name, size and time, so a changed file is read again.
package texture

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"strings"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/cfgtool/cfgtool/internal/media"
)

const (
	// MaxPixels is the most that an image may have: as many as 8,192 by 8,192.
	MaxPixels = 1 << 26
	// A cache holds at most this many images, and this many pixels in all.
	cacheImages = 1024
	cachePixels = MaxPixels
)

// Files opens files by name.
type Files interface {
	Open(name string) (fs.File, error)
}

// A Cache holds decoded images. Its zero value is empty, and it is safe for concurrent use.
type Cache struct {
	mu      sync.Mutex
	entries *simplelru.LRU[fileVersion, *entry]
	pixels  int
}

// A fileVersion identifies the contents of a file without reading them.
type fileVersion struct {
	name           string
	size, modified int64
}

type entry struct {
	pixels int
	once   sync.Once
	image  image.RGBA64Image
	err    error
}

// Load returns the image in a file. The caller must not change it.
// An error's text is meant to follow the file's name.
func (c *Cache) Load(files Files, name string) (image.RGBA64Image, error) {
	header, err := media.ReadFile(files, name)
	if err != nil {
		return nil, unreadable(err)
	}
	if err := checkHeader(header); err != nil {
		return nil, err
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, unreadable(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, unreadable(err)
	}
	version := fileVersion{name: name, size: info.Size(), modified: info.ModTime().UnixNano()}
	e := c.entry(version, header.Width*header.Height)
	e.once.Do(func() { e.image, e.err = decode(file, header) })
	return e.image, e.err
}

func (c *Cache) entry(key fileVersion, pixels int) *entry {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil {
		// This fails only for a size that is not positive.
		c.entries, _ = simplelru.NewLRU(cacheImages, func(_ fileVersion, e *entry) { c.pixels -= e.pixels })
	}
	if e, found := c.entries.Get(key); found {
		return e
	}
	for c.pixels+pixels > cachePixels {
		c.entries.RemoveOldest()
	}
	e := &entry{pixels: pixels}
	c.entries.Add(key, e)
	c.pixels += pixels
	return e
}

func unreadable(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	return fmt.Errorf("cannot be read: %w", err)
}

func checkHeader(header media.Header) error {
	const advice = "previews read PNG, JPEG, GIF, BMP, WebP, QOI and TGA"
	format := strings.ToUpper(string(header.Format))
	switch {
	case header.Format == media.Empty:
		return errors.New("is empty")
	case header.Format == media.LFSPointer:
		return errors.New("is a Git LFS pointer; run git lfs pull")
	case header.Format == media.Unknown:
		return errors.New("is in no known format; " + advice)
	case decoders[header.Format] == nil:
		return fmt.Errorf("is in the format %s; %s", format, advice)
	case header.Width <= 0 || header.Height <= 0:
		return fmt.Errorf("is a damaged %s, or a kind of it that previews cannot read", format)
	case header.Width > MaxPixels/header.Height:
		const tooLarge = "is %dx%d, and previews read at most as many pixels as 8192x8192"
		return fmt.Errorf(tooLarge, header.Width, header.Height)
	}
	return nil
}

func decode(file io.Reader, header media.Header) (image.RGBA64Image, error) {
	decoded, err := decoders[header.Format](bufio.NewReaderSize(file, 64<<10))
	if err != nil {
		return nil, fmt.Errorf("cannot be read as %s: %w", strings.ToUpper(string(header.Format)), err)
	}
	// Every decoder returns one of the standard library's types, which all have this interface.
	return padded(decoded, header).(image.RGBA64Image), nil
}
