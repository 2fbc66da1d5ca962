package preview

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strconv"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/review/preview/internal/canvas"
)

var sheetSizes = sizes{full: 1024, thumbnail: 340}

// sheets is the textures of some animations side by side, with the frames marked and a legend below.
type sheets struct {
	pages []*page
	// tallness is the share of the size that the pages may take from top to bottom.
	tallness float64
	legend   []string // by the index of the animation, which is also that of its ink
}

// A page is one texture and the frames that are cut from it.
type page struct {
	image image.RGBA64Image
	whole canvas.Box
	cells []cell
}

type cell struct {
	canvas.Box
	animation, number int
}

func (j *job) readSheets(set *sheet.Set, animations []*sheet.Animation) (*drawing, error) {
	all := &sheets{tallness: 1}
	if j.MaxBytes > 0 {
		all.tallness = 0.625 // a hover is wider than it is high
	}
	pages := map[string]*page{}
	var firstError error
	frames := 0
	for i, animation := range animations {
		j.noteProblems(set, animation)
		all.legend = append(all.legend, describeAnimation(animation))
		for n, frame := range animation.Frames {
			frames++
			shown := sprite{texture: frame.Texture, text: frame.Text}
			shown.origin = point{X: finite(frame.Origin.X), Y: finite(frame.Origin.Y)}
			shown.size = point{X: finite(frame.Size.X), Y: finite(frame.Size.Y)}
			if err := j.loadSprite(set.Name, &shown); err != nil {
				firstError = cmp.Or(firstError, err)
				j.note("frames are left out: %v", err)
				continue
			}
			p := pages[frame.Texture]
			if p == nil {
				p = &page{image: shown.image, whole: canvas.Box{Max: j.source(frame.Texture).size}}
				pages[frame.Texture] = p
				all.pages = append(all.pages, p)
			}
			p.cells = append(p.cells, cell{canvas.Box{Min: shown.origin, Max: shown.origin.Add(shown.size)}, i, n + 1})
		}
	}
	if len(all.pages) == 0 {
		return nil, cmp.Or(firstError, whyEmpty(set, animations[0]))
	}
	caption := all.legend[0]
	if len(animations) > 1 {
		caption = fmt.Sprintf("%d animations, %s", len(animations), words.Count(frames, "frame"))
	}
	from := words.Count(len(pages), "texture")
	if len(pages) == 1 {
		for name := range pages {
			from = ast.Printable(name)
		}
	}
	return &drawing{format: PNG, caption: caption + ", from " + from, sizes: sheetSizes, render: all.render}, nil
}

// bounds returns the part of a page to show: all of it, unless its frames would then be too small to tell apart.
func (p *page) bounds(room float64) canvas.Box {
	used := p.cells[0].Box
	for _, c := range p.cells {
		used = used.With(c.Min, c.Max)
	}
	all := used.With(p.whole.Min, p.whole.Max)
	const legible = 32
	frame := p.cells[0].Size()
	if min(frame.X, frame.Y)*fit(max(all.Size().X, all.Size().Y), room) >= legible {
		return all
	}
	from, to := used.Min.Sub(frame.Times(0.5)), used.Max.Add(frame.Times(0.5))
	return canvas.Box{
		Min: point{X: max(math.Floor(from.X), all.Min.X), Y: max(math.Floor(from.Y), all.Min.Y)},
		Max: point{X: min(math.Ceil(to.X), all.Max.X), Y: min(math.Ceil(to.Y), all.Max.Y)},
	}
}

// layOut puts the pages in a grid that is about square, at one zoom. It returns a camera for each, and the far corner.
func (s *sheets) layOut(size int) (cameras []camera, far point) {
	count := float64(len(s.pages))
	room := max(float64(size-2*margin), 1)
	var largest point
	for _, p := range s.pages {
		bounds := p.bounds(room * s.tallness / math.Sqrt(count))
		largest = point{X: max(largest.X, bounds.Size().X), Y: max(largest.Y, bounds.Size().Y)}
		cameras = append(cameras, camera{bounds: bounds})
	}
	columns := min(max(math.Round(math.Sqrt(count*largest.Y/largest.X/s.tallness)), 1), count)
	rows := math.Ceil(count / columns)
	gap := min(4, math.Floor(room*s.tallness/max(columns, rows)/8))
	zoom := min(fit(largest.X*columns, room-gap*(columns-1)), fit(largest.Y*rows, room*s.tallness-gap*(rows-1)))

	// A row is only as high as its own pages.
	at := point{X: margin, Y: margin}
	for i := range cameras {
		if i > 0 && i%int(columns) == 0 {
			at = point{X: margin, Y: far.Y + gap}
		}
		c := &cameras[i]
		c.zoom = zoom
		c.corner = at
		end := c.point(c.bounds.Max)
		far = point{X: max(far.X, end.X), Y: max(far.Y, end.Y)}
		at.X = end.X + gap
	}
	return cameras, far
}

func (s *sheets) render(size int) []byte {
	cameras, far := s.layOut(size)
	const legendWidth = 190
	width := max(int(math.Round(far.X)), min(legendWidth, size-2*margin)+margin) + margin
	columns := max(1, (width-2*margin)/legendWidth)
	rows := min((len(s.legend)+columns-1)/columns, size/2/canvas.LineHeight)
	top := math.Round(far.Y) + margin/2

	c := canvas.New(width, int(top)+rows*canvas.LineHeight+margin/2)
	for i, p := range s.pages {
		p.paint(c, cameras[i])
	}
	columnWidth := float64((width - 2*margin) / columns)
	for i, text := range s.legend[:min(len(s.legend), rows*columns)] {
		if i == rows*columns-1 && i < len(s.legend)-1 {
			text = fmt.Sprintf("and %d more", len(s.legend)-i)
		}
		at := point{X: margin + float64(i/rows)*columnWidth, Y: top + float64(i%rows*canvas.LineHeight) + canvas.Ascent}
		c.Text(canvas.Ink(i), at, canvas.Shorten(text, columnWidth))
	}
	return c.Encode()
}

func (p *page) paint(c *canvas.Canvas, view camera) {
	part := canvas.Box{
		Min: point{X: max(view.bounds.Min.X, 0), Y: max(view.bounds.Min.Y, 0)},
		Max: point{X: min(view.bounds.Max.X, p.whole.Max.X), Y: min(view.bounds.Max.Y, p.whole.Max.Y)},
	}
	if part.Size().X > 0 && part.Size().Y > 0 {
		c.Checker(view.box(part))
		c.Paint(view.box(part), canvas.Brush{Image: p.image, Part: part, Repeat: point{X: 1, Y: 1}, Tint: canvas.NoTint})
	}
	for _, frame := range p.cells {
		c.Frame(canvas.Ink(frame.animation), view.box(frame.Box))
	}
	// Frames that share a cell have their numbers one after another, for as long as there is room.
	next := map[point]point{}
	for _, frame := range p.cells {
		box := view.box(frame.Box)
		label := strconv.Itoa(frame.number)
		const digitWidth, height = 6, canvas.Ascent + 2
		size := point{X: float64(digitWidth*len(label) + 3), Y: height}
		at := cmp.Or(next[frame.Min], box.Min)
		if at.X+size.X > box.Max.X {
			at = point{X: box.Min.X, Y: at.Y + height}
		}
		if end := at.Add(size); end.X <= box.Max.X && end.Y <= box.Max.Y {
			c.Fill(canvas.Background, canvas.Box{Min: at, Max: end}.Pixels())
			c.Text(canvas.Ink(frame.animation), at.Add(point{X: 1, Y: canvas.Ascent}), label)
			next[frame.Min] = point{X: end.X, Y: at.Y}
		}
	}
}
