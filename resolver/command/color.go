package command

import "math"

// hue returns the hue as a fraction of a turn, and the smallest and largest component.
func hue(r, g, b float32) (h, low, high float32) {
	const sixth float32 = 1.0 / 6
	low = orxMin(r, orxMin(g, b))
	high = orxMax(r, orxMax(g, b))
	switch spread := high - low; {
	case spread == 0:
	case r == high:
		h = sixth * (g - b) / spread
	case g == high:
		h = 1.0/3 + sixth*(b-r)/spread
	default:
		h = 2.0/3 + sixth*(r-g)/spread
	}
	if h < 0 {
		h++
	}
	return h, low, high
}

func rgbToHSV(r, g, b float32) triple {
	h, low, high := hue(r, g, b)
	if low == high {
		return triple{0, 0, high}
	}
	return triple{h, (high - low) / high, high}
}

func rgbToHSL(r, g, b float32) triple {
	h, low, high := hue(r, g, b)
	light := (high + low) / 2
	switch {
	case low == high:
		return triple{0, 0, light}
	case light < 0.5:
		return triple{h, (high - low) / (high + low), light}
	}
	return triple{h, (high - low) / (2 - high - low), light}
}

func hsvToRGB(h, s, v float32) triple {
	chroma := float32(v * s)
	sixths := float32(6 * h)
	sector := inFloat32(math.Floor, sixths)
	part := float32(chroma * (sixths - sector))
	low := v - chroma
	rising := v - (chroma - part)
	falling := v - part
	sectors := [...]triple{
		{v, rising, low}, {falling, v, low}, {low, v, rising}, {low, falling, v}, {rising, low, v}, {v, low, falling},
	}
	if sector > 0 && sector < 6 {
		return sectors[int(sector)]
	}
	return sectors[0]
}

func hslToRGB(h, s, light float32) triple {
	if s == 0 {
		return triple{light, light, light}
	}
	high := light + s - float32(light*s)
	if light < 0.5 {
		high = light + float32(light*s)
	}
	low := float32(2*light) - high
	channel := func(h float32) float32 {
		x := low
		switch {
		case h < 1.0/6:
			x += float32(6 * h * (high - low))
		case h < 0.5:
			x = high
		case h < 2.0/3:
			x += float32(6 * (high - low) * (2.0/3 - h))
		}
		switch {
		case x < epsilon:
			return 0
		case x > 1-epsilon:
			return 1
		}
		return x
	}
	red, blue := h+1.0/3, h-1.0/3
	if h > 2.0/3 {
		red = h - 2.0/3
	}
	if h < 1.0/3 {
		blue = h + 2.0/3
	}
	return triple{channel(red), channel(h), channel(blue)}
}
