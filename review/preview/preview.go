// Package preview draws what orx makes of a section, from resolved config and the game's own images.
//
// [Draw] picks a [Subject] by the section's kinds and by the [Format] that is wanted:
//
//   - an object or a graphic is a sprite: a part of a texture, with its pivot, its body and its children;
//   - an animation or a set is its numbered frames on the sheet, or as a GIF its sprites in turn;
//   - an FX or a slot is a chart of curves.
//
// The model says what each section is and where each asset lies, and package sheet cuts the frames, so a picture
// shows what the linter judges. Nothing is random: a list gives its first item, and a range its middle.
//
// Each subject is first read into a plain description (a scene, a sheet view or some plots), and then rendered.
// Rendering reads no config, and is done again at a smaller size if the file comes out too large. Whatever orx would
// show differently gets a note, in [Picture.Notes].
package preview

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/review/preview/internal/texture"
)

// A Format is a kind of image file, by its extension.
type Format string

// The formats. GIF is for animations, and SVG for FX.
const (
	PNG Format = "png"
	GIF Format = "gif"
	SVG Format = "svg"
)

// A Subject is a way to look at a section. One section is often several things at once.
type Subject string

// The subjects, in the order in which they are tried.
const (
	Object    Subject = "object"
	Animation Subject = "animation"
	Graphic   Subject = "graphic"
	FX        Subject = "fx"
)

// The bounds of [Options.Size].
const (
	MinSize = 32
	MaxSize = 4096
)

// A Cache keeps decoded textures from one picture to the next. Its zero value is ready, for concurrent use too.
type Cache struct{ textures texture.Cache }

// Options say how to draw. Each may be left out.
type Options struct {
	// Format is by default GIF for one animation of several frames, and otherwise PNG.
	Format  Format
	Subject Subject
	// Animation picks one animation of a set, or of an object's set.
	Animation string
	// Size is the most pixels that the longer side of a sprite or a sheet takes, and the width of a chart.
	Size int
	// MaxBytes asks for a thumbnail, and makes that smaller until its file has no more bytes than this.
	// A thumbnail leaves out an object's children.
	MaxBytes int
	Cache    *Cache
}

// A Picture is an image file, with a caption and notes.
type Picture struct {
	Format Format
	Data   []byte
	// Caption says in one line what it shows. Notes say what is left out or uncertain.
	Caption string
	Notes   []string
	// Files are the paths of the images that it was drawn from.
	Files []string
}

// ErrNothing means that a section has nothing to draw, as opposed to something that cannot be drawn.
var ErrNothing = errors.New("nothing to draw")

// ErrNoSection means that the name is that of no section, animation or frame.
var ErrNoSection = errors.New("there is no section")

func nothingToDraw(section, why string, args ...any) error {
	return fmt.Errorf("[%s] has %w: %s", ast.Printable(section), ErrNothing, fmt.Sprintf(why, args...))
}

// A drawing is a subject that has been read.
type drawing struct {
	format  Format
	caption string
	sizes   sizes
	render  func(size int) []byte
}

// sizes are those that a drawing takes if the caller names none.
type sizes struct{ full, thumbnail int }

// A job is the state of one call of Draw.
type job struct {
	Options
	view     *model.View
	textures map[string]*textureFile
	sets     map[string]*sheet.Set
	pixels   float64 // of the textures that are decoded
	notes    []string
	files    []string
}

func newJob(view *model.View, options Options) *job {
	options.Cache = cmp.Or(options.Cache, &Cache{})
	return &job{Options: options, view: view, textures: map[string]*textureFile{}, sets: map[string]*sheet.Set{}}
}

func (j *job) isThumbnail() bool { return j.MaxBytes > 0 }

// Draw draws a section. It may also be an animation or a frame that has no section of its own.
func Draw(view *model.View, section string, options Options) (*Picture, error) {
	j := newJob(view, options)
	d, err := j.read(section)
	if errors.Is(err, ErrNothing) && len(j.notes) > 0 { // They may hold the cause.
		return nil, fmt.Errorf("%w; %s", err, strings.Join(j.notes, "; "))
	}
	if err != nil {
		return nil, err
	}
	return j.finish(d)
}

// finish renders a drawing.
func (j *job) finish(d *drawing) (*Picture, error) {
	size := d.sizes.full
	if j.isThumbnail() {
		size = d.sizes.thumbnail
	}
	size = min(max(cmp.Or(j.Size, size), MinSize), MaxSize)
	data := d.render(size)
	for j.isThumbnail() && len(data) > j.MaxBytes {
		// A file grows roughly with the area of its picture. Aiming a little lower saves a further try.
		shrink := 0.9 * math.Sqrt(float64(j.MaxBytes)/float64(len(data)))
		size = int(shrink * float64(size))
		if size < MinSize/2 {
			return nil, fmt.Errorf("the picture does not fit in %d bytes", j.MaxBytes)
		}
		data = d.render(size)
	}
	return &Picture{Format: d.format, Data: data, Caption: d.caption, Notes: j.notes, Files: j.files}, nil
}

func (j *job) note(format string, args ...any) {
	const maxNotes = 20
	note := fmt.Sprintf(format, args...)
	if len(j.notes) == maxNotes && !slices.Contains(j.notes, note) {
		note = "there are more warnings than these"
	}
	if len(j.notes) <= maxNotes && !slices.Contains(j.notes, note) {
		j.notes = append(j.notes, note)
	}
}

// A readFunc reads a section as one subject. It returns nil and no error if the section is no such thing.
type readFunc func(section string) (*drawing, error)

// read tries each subject that suits the options, and returns the first that has something to draw.
func (j *job) read(section string) (*drawing, error) {
	subjects := []struct {
		name    Subject
		formats []Format
		read    readFunc
	}{
		{Object, []Format{PNG, GIF}, j.readObject},
		{Animation, []Format{PNG, GIF}, j.readAnimations},
		{Graphic, []Format{PNG}, j.readGraphic},
		{FX, []Format{PNG, SVG}, j.readFX},
	}
	var firstNothing error
	for _, subject := range subjects {
		isWanted := j.Subject == "" || j.Subject == subject.name
		hasFormat := j.Format == "" || slices.Contains(subject.formats, j.Format)
		if !isWanted || !hasFormat {
			continue
		}
		d, err := subject.read(section)
		if errors.Is(err, ErrNothing) {
			firstNothing = cmp.Or(firstNothing, err)
		} else if d != nil || err != nil {
			return d, err
		}
	}
	return nil, cmp.Or(firstNothing, j.noSubject(section))
}

func (j *job) noSubject(section string) error {
	switch {
	case j.view.Section(section) == nil:
		return fmt.Errorf("%w %s", ErrNoSection, ast.Quote(section))
	case j.Format == GIF:
		return nothingToDraw(section, "a GIF shows an animation, or a set or an object that has one; try a PNG")
	case j.Format == SVG:
		return nothingToDraw(section, "an SVG shows an FX or a slot; try a PNG")
	case j.Subject != "":
		return nothingToDraw(section, "it is no %s", j.Subject)
	}
	return nothingToDraw(section, "it is no object, graphic, animation or FX")
}

// hasKind reports whether the engine reads a section, or an heir of it, as a kind.
func (j *job) hasKind(section, kind string) bool {
	s := j.view.Section(section)
	return s != nil && s.Reach.Meets(j.view.Schema.Named(kind))
}
