package picture

import (
	"image/color"
	"math"
	"strconv"
)

// A die is light with a dark edge, so that one or the other stands out on any
// theme. The palette fades ink in from clear, then runs from ink to each tint.
const (
	fades  = 12
	shades = 24
)

type tint int

const (
	ivory tint = iota
	green
	blue
	violet
	rose
	amber
	teal
	grey
)

func dicePalette() color.Palette {
	ink := color.NRGBA{0x23, 0x1f, 0x26, 0xff}
	var palette color.Palette
	for i := range fades {
		palette = append(palette, color.NRGBA{ink.R, ink.G, ink.B, uint8(255 * i / fades)})
	}
	for _, light := range [][3]int{
		ivory: {0xfd, 0xf6, 0xe3}, green: {0xa8, 0xe0, 0x9a}, blue: {0x9f, 0xcb, 0xfa}, violet: {0xcf, 0xb6, 0xf7},
		rose: {0xfa, 0xae, 0xb5}, amber: {0xff, 0xcd, 0x6b}, teal: {0x8c, 0xe0, 0xd6}, grey: {0x94, 0x96, 0x9c},
	} {
		for i := range shades {
			mix := func(from uint8, to int) uint8 { return uint8(int(from) + (to-int(from))*i/(shades-1)) }
			palette = append(palette, color.NRGBA{mix(ink.R, light[0]), mix(ink.G, light[1]), mix(ink.B, light[2]), 0xff})
		}
	}
	return palette
}

// solid is how a kind of die looks, in a square from -1 to 1.
type solid struct {
	tint     tint
	body     []point // convex and clockwise
	rounding float64
	front    []point    // the facet that faces us
	edges    [][2]point // between the other facets
	label    point      // the numeral's centre
	room     float64    // and its greatest width
	size     float64
}

func spokes(inner, outer []point) (edges [][2]point) {
	for i := range inner {
		edges = append(edges, [2]point{inner[i], outer[i*len(outer)/len(inner)]})
	}
	return edges
}

func solidFor(sides int) solid {
	var centre point
	switch sides {
	case 4:
		body := []point{{0, -0.76}, {0.84, 0.74}, {-0.84, 0.74}}
		return solid{tint: green, body: body, rounding: 0.06, front: rounded(body, 0.01), label: point{0, 0.24}, room: 0.8, size: 0.9}
	case 6:
		return solid{tint: ivory, body: rectangle(-0.6, -0.6, 0.6, 0.6), rounding: 0.24, front: rounded(rectangle(-0.6, -0.6, 0.6, 0.52), 0.21)}
	case 8:
		body := polygon(centre, 0.9, 6, 0)
		return solid{tint: blue, body: body, front: []point{body[0], body[2], body[4]}, label: point{0, 0.04}, room: 0.8, size: 0.82}
	case 10:
		body := []point{{0, -0.9}, {0.9, -0.08}, {0.88, 0.36}, {0, 0.88}, {-0.88, 0.36}, {-0.9, -0.08}}
		front := []point{body[0], {0.68, 0.26}, {0, 0.62}, {-0.68, 0.26}}
		edges := [][2]point{{front[1], body[2]}, {front[2], body[3]}, {front[3], body[4]}}
		return solid{tint: violet, body: body, front: front, edges: edges, label: point{0, 0.06}, room: 0.84, size: 0.72}
	case 100:
		body, front := polygon(centre, 0.88, 16, 22.5), polygon(centre, 0.68, 8, 22.5)
		return solid{tint: teal, body: body, front: front, edges: spokes(front, body), room: 1.1, size: 0.8}
	case 12:
		body, front := polygon(centre, 0.89, 10, 0), polygon(centre, 0.64, 5, 0)
		return solid{tint: rose, body: body, front: front, edges: spokes(front, body), room: 0.84, size: 0.76}
	case 20:
		body, front := polygon(centre, 0.92, 6, 0), polygon(centre, 0.76, 3, 0)
		edges := spokes(front, body)
		for i, corner := range front {
			edges = append(edges, [2]point{corner, body[2*i+1]}, [2]point{corner, body[(2*i+5)%6]})
		}
		return solid{tint: amber, body: body, front: front, edges: edges, label: point{0, 0.06}, room: 0.7, size: 0.66}
	default: // a token, for dice with no shape of their own
		return solid{tint: ivory, body: circle(centre, 0.84), front: circle(centre, 0.74), room: 1.3, size: 0.85}
	}
}

func pips(face int) (marks shape) {
	const far = 0.42
	add := func(x, y float64) { marks = append(marks, circle(point{x, y - 0.035}, 0.155)) }
	if face%2 == 1 {
		add(0, 0)
	}
	for _, p := range []point{{far, -far}, {far, far}, {far, 0}}[:face/2] {
		add(p.x, p.y)
		add(-p.x, -p.y)
	}
	return marks
}

// sprite draws one die as palette indexes. A die with no sides is a count of dice not shown.
func (p *Painter) sprite(die Die) []uint8 {
	look, scale := solidFor(die.Sides), cell/2.0
	numeral := strconv.Itoa(die.Face)
	if die.Sides == 0 {
		look.tint, numeral = grey, "+"+numeral
	}
	if die.Dropped {
		look.tint, scale = grey, scale*0.72
	}
	var marks, edges shape
	if die.Sides == 6 {
		marks = pips(die.Face)
	} else {
		outlines, width, _ := p.text(numeral, look.size)
		shrink := min(1, look.room/width)
		marks = outlines.moved(point{look.label.x - width*shrink/2, look.label.y}, shrink)
	}
	for _, edge := range look.edges {
		edges = append(edges, rounded(edge[:], 0.016))
	}
	cover := func(s shape) func(x, y int) float64 {
		mask := s.moved(point{cell / 2, cell / 2}, scale).coverage()
		return func(x, y int) float64 { return float64(mask.AlphaAt(x, y).A) / 255 }
	}
	outer, inner := cover(shape{rounded(look.body, look.rounding+0.055)}), cover(shape{rounded(look.body, look.rounding)})
	front, lines, marked := cover(shape{look.front}), cover(edges), cover(marks)

	pixels := make([]uint8, cell*cell)
	for i := range pixels {
		x, y := i%cell, i/cell
		if fade := math.Round(outer(x, y) * fades); fade < fades {
			pixels[i] = uint8(fade)
			continue
		}
		light := inner(x, y) * (0.76 + 0.24*front(x, y)) * (1 - 0.45*lines(x, y)) * (1 - marked(x, y))
		pixels[i] = uint8(fades + int(look.tint)*shades + int(math.Round(light*(shades-1))))
	}
	return pixels
}
