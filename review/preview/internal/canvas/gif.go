package canvas

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"slices"
)

// EncodeGIF returns a GIF file that shows canvases of one size over and over. Delays are in hundredths of a second.
func EncodeGIF(frames []*Canvas, delays []int) []byte {
	palette, indexes := choosePalette(frames)
	size := frames[0].Rect
	animation := &gif.GIF{Delay: delays, Config: image.Config{ColorModel: palette, Width: size.Dx(), Height: size.Dy()}}
	for _, frame := range frames {
		indexed := image.NewPaletted(size, palette)
		for i := range indexed.Pix {
			indexed.Pix[i] = indexes[binOf(frame.Pix[4*i:])]
		}
		animation.Image = append(animation.Image, indexed)
	}
	var out bytes.Buffer
	// This fails only for frames that differ in size, or have a side of 65,536.
	_ = gif.EncodeAll(&out, animation)
	return out.Bytes()
}

// A bin gathers the colours that agree in the top five bits of each channel.
type bin struct {
	id    int
	count int
	sums  [3]int
}

const binCount = 1 << 15

func binOf(pixel []byte) int { return int(pixel[0]>>3)<<10 | int(pixel[1]>>3)<<5 | int(pixel[2]>>3) }

// level returns the five bits that the bin has for red, green or blue.
func (b bin) level(channel int) int { return b.id >> (10 - 5*channel) & 31 }

// choosePalette picks 256 colours by median cut, and returns with them the index of each bin's colour.
func choosePalette(frames []*Canvas) (color.Palette, []uint8) {
	groups := []group{newGroup(usedBins(frames))}
	for len(groups) < 256 {
		widest := 0 // The group whose colours differ most is split in two.
		for i, g := range groups {
			if g.spread > groups[widest].spread {
				widest = i
			}
		}
		g := groups[widest]
		if g.spread == 0 {
			break
		}
		slices.SortFunc(g.bins, func(a, b bin) int { return cmp.Compare(a.level(g.channel), b.level(g.channel)) })
		groups[widest] = newGroup(g.bins[:len(g.bins)/2])
		groups = append(groups, newGroup(g.bins[len(g.bins)/2:]))
	}
	var palette color.Palette
	indexes := make([]uint8, binCount)
	for i, g := range groups {
		for _, b := range g.bins {
			indexes[b.id] = uint8(i)
		}
		palette = append(palette, g.meanColor())
	}
	return palette, indexes
}

func usedBins(frames []*Canvas) []bin {
	var bins []bin
	positions := make([]uint16, binCount) // of each id in bins, counted from 1
	for _, frame := range frames {
		for pixel := range slices.Chunk(frame.Pix, 4) {
			id := binOf(pixel)
			if positions[id] == 0 {
				bins = append(bins, bin{id: id})
				positions[id] = uint16(len(bins))
			}
			b := &bins[positions[id]-1]
			b.count++
			b.sums[0] += int(pixel[0])
			b.sums[1] += int(pixel[1])
			b.sums[2] += int(pixel[2])
		}
	}
	return bins
}

// A group is the bins that share one colour of the palette, and the channel in which they differ most.
type group struct {
	bins            []bin
	channel, spread int
}

func (g group) meanColor() color.RGBA {
	var all bin
	for _, b := range g.bins {
		all.count += b.count
		for channel, sum := range b.sums {
			all.sums[channel] += sum
		}
	}
	mean := func(channel int) uint8 { return uint8(all.sums[channel] / all.count) }
	return color.RGBA{mean(0), mean(1), mean(2), 255}
}

func newGroup(bins []bin) group {
	g := group{bins: bins}
	for channel := range 3 {
		low, high := 31, 0
		for _, b := range bins {
			low = min(low, b.level(channel))
			high = max(high, b.level(channel))
		}
		if high-low > g.spread {
			g.channel = channel
			g.spread = high - low
		}
	}
	return g
}
