package preview

import (
	"fmt"
	"math"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/review/preview/internal/canvas"
)

// maxGIFPixels returns how many pixels the frames of a GIF may have in all.
func (j *job) maxGIFPixels() int {
	if j.isThumbnail() {
		return 4 * j.MaxBytes // A GIF of sprites takes about two bits for a pixel.
	}
	return 1 << 26
}

func (j *job) maxGIFFrames() int {
	const smallestFrame = 64 * 64
	return j.maxGIFPixels() / smallestFrame
}

// play adds the frames of an object's animation to its scene, and returns that as a GIF.
func (j *job) play(section string, o *object, s *scene) (*drawing, error) {
	frames, delays := timeFrames(o.animation.Frames, o.frequency)
	if len(frames) > j.maxGIFFrames() {
		name := ast.Quote(o.animation.Name)
		return nil, fmt.Errorf("%s has %d frames, and a GIF may have %d", name, len(frames), j.maxGIFFrames())
	}
	for _, frame := range frames {
		shown := j.spriteOfFrame(o, frame)
		if err := j.loadSprite(section, &shown); err != nil {
			return nil, err
		}
		s.frames = append(s.frames, shown)
	}
	if len(s.children) > 0 {
		j.note("its children stand still, at their first frames")
	}
	caption := []string{describeAnimation(o.animation)}
	if o.frequency != 1 {
		caption = append(caption, "at a frequency of "+formatNumber(o.frequency))
	}
	render := func(size int) []byte { return s.renderGIF(size, delays, j.maxGIFPixels()) }
	return &drawing{format: GIF, caption: strings.Join(caption, ", "), sizes: spriteSizes, render: render}, nil
}

// renderGIF makes the picture smaller than size, if its frames would have more than maxPixels in all.
func (s *scene) renderGIF(size int, delays []int, maxPixels int) []byte {
	cam := s.cameraFor(size)
	width, height := cam.canvasSize()
	pixels := float64(width*height) * float64(len(s.frames))
	if pixels > float64(maxPixels) {
		shrink := math.Sqrt(float64(maxPixels) / pixels)
		cam = s.cameraFor(int(float64(max(width, height)) * shrink))
	}
	painter := s.newPainter(cam)
	canvases := make([]*canvas.Canvas, len(s.frames))
	parallel.For(len(s.frames), func(i int) { canvases[i] = painter.paint(s.frames[i]) })
	return canvas.EncodeGIF(canvases, delays)
}

// timeFrames returns the frames that a GIF shows, and the hundredths of a second that each lasts.
//
// Viewers slow down a frame of under two hundredths, so such a frame gives its time to the next. It is the time since
// the start that is rounded, so that rounding errors do not add up.
func timeFrames(frames []sheet.Frame, frequency float64) (shown []sheet.Frame, delays []int) {
	const minDelay, maxDelay = 2, math.MaxUint16
	elapsed := 0.0
	sumOfDelays := 0
	for _, frame := range frames {
		if frame.Duration <= 0 || frequency <= 0 {
			continue
		}
		duration := 100 * finite(frame.Duration) / frequency
		elapsed += min(duration, maxDelay-minDelay)
		if delay := int(math.Round(elapsed)) - sumOfDelays; delay >= minDelay {
			shown = append(shown, frame)
			delays = append(delays, delay)
			sumOfDelays += delay
		}
	}
	if len(shown) == 0 {
		return frames[:1], []int{minDelay}
	}
	return shown, delays
}
