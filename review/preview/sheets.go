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

// A sheetView shows the textures of some animations side by side, with the frames marked and a legend below.
type sheetView struct {
	pages []*page
	// heightShare is the share of the picture's size that the pages may take from top to bottom.
	heightShare float64
	// legend has a line for each animation. Its index is also that of the animation's colour.
	legend []string
}

// A page is one texture and the frames that are cut from it.
type page struct {
	name  string
	image image.RGBA64Image
	whole canvas.Box
	cells []cell
}

// A cell is one frame on a page.
type cell struct {
	canvas.Box
	animation int // its index
	number    int // from 1
}

func (j *job) readSheets(set *sheet.Set, animations []*sheet.Animation) (*drawing, error) {
	view := &sheetView{heightShare: 1}
	if j.isThumbnail() {
		view.heightShare = 0.625 // A hover is wider than it is high.
	}
	pageByTexture := map[string]*page{}
	var firstError error
	frameCount := 0
	for i, animation := range animations {
		j.noteProblems(set, animation)
		view.legend = append(view.legend, describeAnimation(animation))
		frameCount += len(animation.Frames)
		for n, frame := range animation.Frames {
			s := spriteOf(frame)
			if err := j.loadSprite(set.Name, &s); err != nil {
				firstError = cmp.Or(firstError, err)
				j.note("frames are left out: %v", err)
				continue
			}
			p := pageByTexture[s.texture]
			if p == nil {
				p = &page{name: s.texture, image: s.image, whole: canvas.Box{Max: j.findTexture(s.texture).size}}
				pageByTexture[s.texture] = p
				view.pages = append(view.pages, p)
			}
			box := canvas.Box{Min: s.origin, Max: s.origin.Add(s.size)}
			p.cells = append(p.cells, cell{Box: box, animation: i, number: n + 1})
		}
	}
	if len(view.pages) == 0 {
		return nil, cmp.Or(firstError, whyEmpty(set, animations[0]))
	}
	return &drawing{format: PNG, caption: view.caption(frameCount), sizes: sheetSizes, render: view.render}, nil
}

func (s *sheetView) caption(frameCount int) string {
	subject := s.legend[0]
	if len(s.legend) > 1 {
		subject = fmt.Sprintf("%d animations, %s", len(s.legend), words.Count(frameCount, "frame"))
	}
	if len(s.pages) == 1 {
		return subject + ", from " + ast.Printable(s.pages[0].name)
	}
	return subject + ", from " + words.Count(len(s.pages), "texture")
}

// visiblePart returns the part of a page to show in some room. That is all of it, unless its frames would then be too
// small to tell apart.
func (p *page) visiblePart(room float64) canvas.Box {
	const minFramePixels = 32
	used := p.cells[0].Box
	for _, c := range p.cells {
		used = used.Union(c.Box)
	}
	all := used.Union(p.whole)
	zoom := zoomToFit(max(all.Size().X, all.Size().Y), room)
	frameSize := p.cells[0].Size()
	if min(frameSize.X, frameSize.Y)*zoom >= minFramePixels {
		return all
	}
	// Half a frame on each side shows whether the frames are cut in the right places.
	from := used.Min.Sub(frameSize.Times(0.5))
	to := used.Max.Add(frameSize.Times(0.5))
	return all.Intersect(canvas.Box{
		Min: point{X: math.Floor(from.X), Y: math.Floor(from.Y)},
		Max: point{X: math.Ceil(to.X), Y: math.Ceil(to.Y)},
	})
}

// layOut puts the pages in a grid that is about square, all at one zoom. It returns a camera for each page, and the
// bottom right corner of the grid.
func (s *sheetView) layOut(size int) (cameras []camera, corner point) {
	count := float64(len(s.pages))
	room := point{X: innerSize(size), Y: innerSize(size) * s.heightShare}
	var largest point
	for _, p := range s.pages {
		bounds := p.visiblePart(room.Y / math.Sqrt(count))
		largest = largest.Max(bounds.Size())
		cameras = append(cameras, camera{bounds: bounds})
	}
	idealColumns := math.Sqrt(count * largest.Y / largest.X / s.heightShare)
	columns := min(max(math.Round(idealColumns), 1), count)
	rows := math.Ceil(count / columns)
	// A gap is at most 4 pixels, and at most an eighth of a page's room.
	gap := min(4, math.Floor(room.Y/max(columns, rows)/8))
	zoomAcross := zoomToFit(largest.X*columns, room.X-gap*(columns-1))
	zoomDown := zoomToFit(largest.Y*rows, room.Y-gap*(rows-1))

	// A row is only as high as its own pages.
	next := point{X: margin, Y: margin}
	for i := range cameras {
		if i > 0 && i%int(columns) == 0 {
			next = point{X: margin, Y: corner.Y + gap}
		}
		cam := &cameras[i]
		cam.zoom = min(zoomAcross, zoomDown)
		cam.corner = next
		end := cam.point(cam.bounds.Max)
		corner = corner.Max(end)
		next.X = end.X + gap
	}
	return cameras, corner
}

func (s *sheetView) render(size int) []byte {
	const legendWidth = 190 // of one column
	cameras, corner := s.layOut(size)
	minWidth := min(legendWidth+2*margin, size)
	width := max(int(math.Round(corner.X))+margin, minWidth)

	// The legend takes at most half of the size from top to bottom.
	columns := max(1, (width-2*margin)/legendWidth)
	rowsNeeded := (len(s.legend) + columns - 1) / columns
	rows := min(rowsNeeded, size/2/canvas.LineHeight)
	legendTop := int(math.Round(corner.Y)) + margin/2

	c := canvas.New(width, legendTop+rows*canvas.LineHeight+margin/2)
	for i, p := range s.pages {
		p.paint(c, cameras[i])
	}
	columnWidth := (width - 2*margin) / columns
	shown := min(len(s.legend), rows*columns)
	for i, text := range s.legend[:shown] {
		if i == shown-1 && shown < len(s.legend) {
			text = fmt.Sprintf("and %d more", len(s.legend)-i)
		}
		x := margin + i/rows*columnWidth
		y := legendTop + i%rows*canvas.LineHeight + canvas.Ascent
		c.Text(canvas.Palette(i), point{X: float64(x), Y: float64(y)}, canvas.Shorten(text, float64(columnWidth)))
	}
	return c.Encode()
}

func (p *page) paint(c *canvas.Canvas, cam camera) {
	part := cam.bounds.Intersect(p.whole)
	if part.Size().X > 0 && part.Size().Y > 0 {
		c.Checker(cam.box(part))
		c.Paint(cam.box(part), canvas.Brush{Image: p.image, Part: part, Repeat: unit, Tint: canvas.NoTint})
	}
	for _, frame := range p.cells {
		c.Border(canvas.Palette(frame.animation), cam.box(frame.Box))
	}
	p.paintNumbers(c, cam)
}

// paintNumbers numbers the frames. Frames at one place have their numbers in a row, for as long as there is room.
func (p *page) paintNumbers(c *canvas.Canvas, cam camera) {
	const digitWidth, height = 6, canvas.Ascent + 2
	next := map[point]point{} // where the next number goes, by the corner of its frame
	for _, frame := range p.cells {
		box := cam.box(frame.Box)
		label := strconv.Itoa(frame.number)
		size := point{X: float64(digitWidth*len(label) + 3), Y: height}
		at := cmp.Or(next[frame.Min], box.Min)
		if at.X+size.X > box.Max.X {
			at = point{X: box.Min.X, Y: at.Y + height}
		}
		if end := at.Add(size); end.X <= box.Max.X && end.Y <= box.Max.Y {
			c.Fill(canvas.Background, canvas.Box{Min: at, Max: end}.Pixels())
			c.Text(canvas.Palette(frame.animation), at.Add(point{X: 1, Y: canvas.Ascent}), label)
			next[frame.Min] = point{X: end.X, Y: at.Y}
		}
	}
}
