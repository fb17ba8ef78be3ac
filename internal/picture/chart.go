package picture

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"strconv"
)

// A chart is shown at about half this size on a phone, hence the large type.
const (
	chartWidth, chartHeight = 800, 520
	typeSize                = 28
	margin                  = 24
	plotLeft, plotRight     = 120, chartWidth - 36
	plotTop, plotBottom     = 130, chartHeight - 96
)

var (
	paper  = color.RGBA{0xfd, 0xfa, 0xf1, 0xff}
	pen    = color.RGBA{0x23, 0x1f, 0x26, 0xff}
	ruling = color.RGBA{0xdd, 0xd8, 0xcb, 0xff}

	// Told apart by readers with any common colour blindness.
	seriesColours = [...]color.RGBA{{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}}
)

type alignment float64

const left, centred, right alignment = 0, 0.5, 1

type sheet struct {
	*Painter
	canvas *image.RGBA
}

func (p *Painter) newSheet(title string, height int) sheet {
	s := sheet{p, image.NewRGBA(image.Rect(0, 0, chartWidth, height))}
	draw.Draw(s.canvas, s.canvas.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	s.write(s.shorten(title, chartWidth-2*margin), point{margin, 40}, left, pen)
	return s
}

func (s sheet) fill(colour color.RGBA, outlines ...[]point) {
	mask := shape(outlines).coverage()
	draw.DrawMask(s.canvas, mask.Rect, image.NewUniform(colour), image.Point{}, mask, mask.Rect.Min, draw.Over)
}

func (s sheet) width(text string) float64 {
	_, width, _ := s.text(text, typeSize)
	return width
}

func (s sheet) shorten(text string, room float64) string {
	runes := []rune(text)
	for n := min(len(runes), 80); n > 0 && s.width(text) > room; n-- {
		text = string(runes[:n]) + "…"
	}
	return text
}

// write keeps text on the sheet, and returns where it ends.
func (s sheet) write(text string, at point, align alignment, colour color.RGBA) float64 {
	outlines, width, _ := s.text(text, typeSize)
	at.x = max(4, min(at.x-width*float64(align), chartWidth-4-width))
	s.fill(colour, outlines.moved(at, 1)...)
	return at.x + width
}

// CanWrite reports whether the charts' font has every character of text.
func (p *Painter) CanWrite(text string) bool {
	_, _, complete := p.text(text, typeSize)
	return complete
}

// Axes describes a plot of percentages.
type Axes struct {
	Title, XTitle string
	Labels        []string // one for each position along the bottom; some are left out when crowded
}

// plot maps a position and a percentage to the sheet.
type plot func(position, percent float64) point

func (s sheet) axes(axes Axes, highest float64) plot {
	step := math.Pow(10, math.Floor(math.Log10(highest/5)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if step*factor*5 >= highest {
			step *= factor
			break
		}
	}
	lines := math.Ceil(highest/step - 1e-9)
	slot := float64(plotRight-plotLeft) / float64(len(axes.Labels))
	at := func(position, percent float64) point {
		return point{plotLeft + (position+0.5)*slot, plotBottom - percent/(lines*step)*(plotBottom-plotTop)}
	}
	for line := range int(lines) + 1 {
		y := at(0, float64(line)*step).y
		s.fill(ruling, rectangle(plotLeft, y-1, plotRight, y+1))
		s.write(strconv.FormatFloat(float64(line)*step, 'g', 3, 64)+"%", point{plotLeft - 12, y}, right, pen)
	}
	widest := 0.0
	for _, label := range axes.Labels {
		widest = max(widest, s.width(label))
	}
	for i := 0; i < len(axes.Labels); i += int(math.Ceil((widest*1.3 + 6) / slot)) {
		x := at(float64(i), 0).x
		s.fill(pen, rectangle(x-1, plotBottom, x+1, plotBottom+8))
		s.write(axes.Labels[i], point{x, plotBottom + 28}, centred, pen)
	}
	s.write(axes.XTitle, point{(plotLeft + plotRight) / 2, chartHeight - 28}, centred, pen)
	return at
}

// Mark is a labelled line across a column chart: upright at a position, or level at a percentage.
type Mark struct {
	Label   string
	At      float64
	Upright bool
}

// Columns draws one column for each label. Some percentage is above zero.
func (p *Painter) Columns(axes Axes, percents []float64, mark Mark) []byte {
	s := p.newSheet(axes.Title, chartHeight)
	at := s.axes(axes, slices.Max(percents))
	for i, percent := range percents {
		corner := at(float64(i)-0.42, percent)
		s.fill(seriesColours[0], rectangle(corner.x, corner.y, at(float64(i)+0.42, 0).x, plotBottom))
	}
	switch p := at(mark.At, mark.At); {
	case mark.Label == "":
	case mark.Upright:
		s.fill(seriesColours[1], rectangle(p.x-2, plotTop-18, p.x+2, plotBottom))
		s.write(mark.Label, point{p.x, plotTop - 38}, centred, seriesColours[1])
	default:
		s.fill(seriesColours[1], rectangle(plotLeft, p.y-2, plotRight, p.y+2), rectangle(plotLeft, plotTop-42, plotLeft+40, plotTop-38))
		s.write(mark.Label, point{plotLeft + 52, plotTop - 40}, left, seriesColours[1])
	}
	return p.encode(s.canvas)
}

// Series is one line of a chart, with a percentage for each label.
type Series struct {
	Name     string
	Percents []float64
}

// Lines draws up to three series on a scale of 0 to 100%. Each has its own
// marker, smaller than the one before, so that all show where they coincide.
func (p *Painter) Lines(axes Axes, series []Series) []byte {
	s := p.newSheet(axes.Title, chartHeight)
	at, legend := s.axes(axes, 100), float64(plotLeft)
	for i, line := range series {
		colour, thickness := seriesColours[i], 4-1.25*float64(i)
		marker := func(p point) {
			s.fill(colour, [][]point{circle(p, 13), polygon(p, 11.5, 4, 45), polygon(p, 7.5, 3, 0)}[i])
		}
		for x, percent := range line.Percents {
			here := at(float64(x), percent)
			if x > 0 {
				s.fill(colour, rounded([]point{at(float64(x-1), line.Percents[x-1]), here}, thickness))
			}
			marker(here)
		}
		marker(point{legend + 13, plotTop - 42})
		legend = s.write(line.Name, point{legend + 36, plotTop - 42}, left, colour) + 40
	}
	return p.encode(s.canvas)
}

// Bar is one row of a bar chart.
type Bar struct {
	Label, Figure string
	Percent       float64
}

// Bars draws labelled rows. Some percentage is above zero.
func (p *Painter) Bars(title string, bars []Bar) []byte {
	const row, top = 50, 80
	s := p.newSheet(title, top+row*len(bars)+margin)
	var start, highest float64
	for _, bar := range bars {
		start, highest = min(max(start, s.width(bar.Label)+margin+16), 400), max(highest, bar.Percent)
	}
	for i, bar := range bars {
		y := top + (float64(i)+0.5)*row
		end := start + bar.Percent/highest*(chartWidth-140-start)
		s.write(s.shorten(bar.Label, start-margin-15), point{margin, y}, left, pen)
		s.fill(seriesColours[0], rectangle(start, y-17, end, y+17))
		s.write(bar.Figure, point{end + 12, y}, left, pen)
	}
	return p.encode(s.canvas)
}
