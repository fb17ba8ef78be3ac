// Package picture draws dice and charts as PNG files.
package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"sync"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// Painter draws pictures. It is safe for concurrent use.
type Painter struct {
	font     *sfnt.Font
	palette  color.Palette
	encoder  png.Encoder
	sprites  cache[Die, []uint8]
	pictures cache[string, []byte]
}

// NewPainter makes a Painter with empty caches.
func NewPainter() *Painter {
	font, err := sfnt.Parse(gobold.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	return &Painter{
		font: font, palette: dicePalette(), encoder: png.Encoder{BufferPool: &bufferPool{}},
		sprites: cache[Die, []uint8]{limit: 200}, pictures: cache[string, []byte]{limit: 1000},
	}
}

func (p *Painter) encode(picture image.Image) []byte {
	var file bytes.Buffer
	if err := p.encoder.Encode(&file, picture); err != nil {
		panic(err) // only an empty picture fails to encode into memory
	}
	return bytes.Clone(file.Bytes())
}

type bufferPool struct{ pool sync.Pool }

func (b *bufferPool) Put(buffer *png.EncoderBuffer) { b.pool.Put(buffer) }

func (b *bufferPool) Get() *png.EncoderBuffer {
	buffer, _ := b.pool.Get().(*png.EncoderBuffer)
	return buffer
}

// cache holds up to limit values and then evicts at random.
type cache[Key comparable, Value any] struct {
	mu     sync.Mutex
	limit  int
	values map[Key]Value
}

func (c *cache[Key, Value]) get(key Key, create func() Value) Value {
	c.mu.Lock()
	value, ok := c.values[key]
	c.mu.Unlock()
	if ok {
		return value
	}
	value = create()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.values == nil {
		c.values = map[Key]Value{}
	}
	for old := range c.values {
		if len(c.values) < c.limit {
			break
		}
		delete(c.values, old)
	}
	c.values[key] = value
	return value
}

type point struct{ x, y float64 }

// shape is closed outlines to be filled together.
type shape [][]point

func (s shape) moved(by point, scale float64) shape {
	moved := make(shape, len(s))
	for i, outline := range s {
		for _, p := range outline {
			moved[i] = append(moved[i], point{by.x + p.x*scale, by.y + p.y*scale})
		}
	}
	return moved
}

// coverage rasterises the shape, anti-aliased, into a mask as large as it needs.
func (s shape) coverage() *image.Alpha {
	var box image.Rectangle
	for _, outline := range s {
		for _, p := range outline {
			box = box.Union(image.Rect(int(p.x)-1, int(p.y)-1, int(p.x)+2, int(p.y)+2))
		}
	}
	raster := vector.NewRasterizer(box.Dx(), box.Dy())
	for _, outline := range s.moved(point{-float64(box.Min.X), -float64(box.Min.Y)}, 1) {
		raster.MoveTo(float32(outline[0].x), float32(outline[0].y))
		for _, p := range outline[1:] {
			raster.LineTo(float32(p.x), float32(p.y))
		}
		raster.ClosePath()
	}
	mask := image.NewAlpha(box)
	raster.Draw(mask, box, image.Opaque, image.Point{})
	return mask
}

// polygon is regular, with its first corner so many degrees clockwise from the top.
func polygon(centre point, radius float64, corners int, degrees float64) []point {
	outline := make([]point, corners)
	for i := range outline {
		sin, cos := math.Sincos(math.Pi * (degrees/180 + 2*float64(i)/float64(corners)))
		outline[i] = point{centre.x + radius*sin, centre.y - radius*cos}
	}
	return outline
}

func circle(centre point, radius float64) []point { return polygon(centre, radius, 40, 0) }

func rectangle(left, top, right, bottom float64) []point {
	return []point{{left, top}, {right, top}, {right, bottom}, {left, bottom}}
}

// rounded grows a convex, clockwise outline by radius, which rounds its
// corners. Two points make a line with round ends.
func rounded(outline []point, radius float64) []point {
	var grown []point
	for i, p := range outline {
		before, after := outline[(i+len(outline)-1)%len(outline)], outline[(i+1)%len(outline)]
		from, to := math.Atan2(p.y-before.y, p.x-before.x), math.Atan2(after.y-p.y, after.x-p.x)
		for step := range 9 {
			sin, cos := math.Sincos(from + math.Mod(to-from+2*math.Pi, 2*math.Pi)*float64(step)/8)
			grown = append(grown, point{p.x + radius*sin, p.y - radius*cos})
		}
	}
	return grown
}

// text outlines a line whose capitals are centred on y = 0, starting at x = 0.
// complete is false if the font lacks any of its characters.
func (p *Painter) text(line string, size float64) (outlines shape, width float64, complete bool) {
	const em = 1000
	var buffer sfnt.Buffer
	complete = true
	for _, r := range line {
		stretch := 1.0
		if r == '0' { // the font's zero is slashed, and looks like an 8 when small
			r, stretch = 'O', 0.76
		}
		glyph, _ := p.font.GlyphIndex(&buffer, r)
		complete = complete && glyph != 0
		segments, _ := p.font.LoadGlyph(&buffer, glyph, fixed.I(em), nil)
		place := func(at fixed.Point26_6) point {
			return point{width + stretch*size*float64(at.X)/64/em, size * (float64(at.Y)/64/em + 0.365)}
		}
		for _, segment := range segments {
			if segment.Op == sfnt.SegmentOpMoveTo {
				outlines = append(outlines, nil)
			}
			last := &outlines[len(outlines)-1]
			if segment.Op != sfnt.SegmentOpQuadTo {
				*last = append(*last, place(segment.Args[0]))
				continue
			}
			a, b, c := (*last)[len(*last)-1], place(segment.Args[0]), place(segment.Args[1])
			for t := 0.25; t <= 1; t += 0.25 {
				u := 1 - t
				*last = append(*last, point{u*u*a.x + 2*u*t*b.x + t*t*c.x, u*u*a.y + 2*u*t*b.y + t*t*c.y})
			}
		}
		advance, _ := p.font.GlyphAdvance(&buffer, glyph, fixed.I(em), 0)
		width += stretch * size * float64(advance) / 64 / em
	}
	return outlines, width, complete
}
