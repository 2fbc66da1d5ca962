package preview

import (
	"math"

	"github.com/cfgtool/cfgtool/review/preview/internal/canvas"
)

// margin is the room around a picture, in pixels. The mark of a pivot at a corner fits in it.
const margin = 8

var spriteSizes = sizes{full: 512, thumbnail: 176}

var (
	pivotColor  = canvas.Palette(0)
	solidColor  = canvas.Palette(1)
	sensorColor = canvas.Palette(3)
)

// A transform places an object in a scene. It scales first, then rotates, then moves.
type transform struct {
	scale    point
	rotation float64 // clockwise, in radians
	position point
	// depth orders the objects. One with a greater depth is further back.
	depth float64
}

var identity = transform{scale: unit}

// applyToVector scales and rotates a vector, and does not move it.
func (t transform) applyToVector(v point) point { return v.Mul(t.scale).Rotate(t.rotation) }

// A placedSprite is a sprite with its place in a scene.
type placedSprite struct {
	sprite
	transform
}

// signedScale returns the scale with the sprite's flip. orx flips a sprite about its pivot, and not its body.
func (s placedSprite) signedScale() point { return s.scale.Mul(s.mirror()) }

// uprightBox returns where the sprite lies in the scene before it is rotated.
func (s placedSprite) uprightBox() canvas.Box {
	box := s.drawnBox()
	scale := s.signedScale()
	return canvas.Around(box.Min.Mul(scale).Add(s.position), box.Max.Mul(scale).Add(s.position))
}

// bounds returns the box around the rotated sprite.
func (s placedSprite) bounds() canvas.Box {
	corners := s.uprightBox().Outline()
	for i, corner := range corners {
		corners[i] = corner.Sub(s.position).Rotate(s.rotation).Add(s.position)
	}
	return canvas.Around(corners[0], corners...)
}

func (s placedSprite) paint(c *canvas.Canvas, cam camera) {
	if s.image == nil {
		return
	}
	brush := canvas.Brush{
		Image:  s.image,
		Part:   canvas.Box{Min: s.origin, Max: s.origin.Add(s.size)},
		Turns:  s.turns,
		Repeat: s.repeat,
		FlipX:  s.signedScale().X < 0,
		FlipY:  s.signedScale().Y < 0,
		Tint:   canvas.NoTint,
	}
	if s.tint != nil {
		brush.Tint = *s.tint
	}
	c.PaintRotated(cam.box(s.uprightBox()), brush, cam.point(s.position), s.rotation)
}

// A scene is one object, with its pivot at (0, 0).
type scene struct {
	// frames are the sprites that the object shows in turn. A still picture has one.
	frames    []sprite
	transform transform
	body      []shape
	// children are in the order of painting.
	children   []placedSprite
	hidesPivot bool
}

func newScene(s sprite) *scene { return &scene{frames: []sprite{s}, transform: identity} }

// still returns the scene as a PNG of its first frame.
func (s *scene) still(caption string) *drawing {
	render := func(size int) []byte { return s.newPainter(s.cameraFor(size)).paint(s.frames[0]).Encode() }
	return &drawing{format: PNG, caption: caption, sizes: spriteSizes, render: render}
}

// maxChildPixels is how many pixels the children of a picture may cover, counting those that overlap again.
const maxChildPixels = 1 << 27

// cameraFor returns a camera that fits the pivot, the body, every frame and the children into a size.
func (s *scene) cameraFor(size int) camera {
	var bounds canvas.Box
	for _, frame := range s.frames {
		bounds = bounds.Union(placedSprite{frame, s.transform}.bounds())
	}
	for _, part := range s.body {
		bounds = bounds.With(part.outline...)
	}
	childArea := 0.0
	for _, child := range s.children {
		box := child.bounds()
		bounds = bounds.Union(box)
		childArea += box.Size().X * box.Size().Y
	}
	// The zoom is a whole number in pixels of the texture, whatever the object's scale.
	texelSize := min(math.Abs(s.transform.scale.X), math.Abs(s.transform.scale.Y))
	texelSize = max(texelSize, 1e-6)
	longestSide := max(bounds.Size().X, bounds.Size().Y)
	zoom := zoomToFit(longestSide/texelSize, innerSize(size)) / texelSize
	zoom = min(zoom, math.Sqrt(maxChildPixels/childArea))
	return camera{bounds: bounds, zoom: zoom, corner: point{X: margin, Y: margin}}
}

// A scenePainter paints the frames of a scene. What is the same in each frame is painted only once, onto two layers.
type scenePainter struct {
	*scene
	camera camera
	// back has the children behind the object, and front the other children and the body. Each is nil if it is empty.
	back, front *canvas.Canvas
	// childBounds is the box around the children and the pivot.
	childBounds canvas.Box
}

func (s *scene) newPainter(cam camera) *scenePainter {
	p := &scenePainter{scene: s, camera: cam}
	layer := func(c **canvas.Canvas) *canvas.Canvas {
		if *c == nil {
			*c = canvas.NewLayer(cam.canvasSize())
		}
		return *c
	}
	for _, child := range s.children {
		p.childBounds = p.childBounds.Union(child.bounds())
		if child.depth >= 0 {
			child.paint(layer(&p.back), cam)
		} else {
			child.paint(layer(&p.front), cam)
		}
	}
	if len(s.body) > 0 {
		p.paintBody(layer(&p.front))
	}
	return p
}

func (p *scenePainter) paint(frame sprite) *canvas.Canvas {
	c := canvas.New(p.camera.canvasSize())
	placed := placedSprite{frame, p.transform}
	covered := placed.bounds()
	if len(p.children) > 0 {
		covered = covered.Union(p.childBounds)
	}
	c.Checker(p.camera.box(covered))
	c.Overlay(p.back)
	placed.paint(c, p.camera)
	c.Overlay(p.front)
	if !p.hidesPivot {
		paintCross(c, p.camera.point(point{}))
	}
	return c
}

func (p *scenePainter) paintBody(c *canvas.Canvas) {
	var solids, sensors [][]point
	for _, part := range p.body {
		line := make([]point, len(part.outline))
		for i, corner := range part.outline {
			line[i] = p.camera.point(corner)
		}
		if part.solid {
			solids = append(solids, line)
		} else {
			sensors = append(sensors, line)
		}
	}
	c.Stroke(sensorColor, 2, sensors...)
	c.Stroke(solidColor, 2, solids...)
}

func paintCross(c *canvas.Canvas, center point) {
	const arm = 5
	horizontal := []point{{X: center.X - arm, Y: center.Y}, {X: center.X + arm, Y: center.Y}}
	vertical := []point{{X: center.X, Y: center.Y - arm}, {X: center.X, Y: center.Y + arm}}
	c.Stroke(canvas.Background, 4, horizontal, vertical) // This outline sets the cross off from a red sprite.
	c.Stroke(pivotColor, 2, horizontal, vertical)
}
