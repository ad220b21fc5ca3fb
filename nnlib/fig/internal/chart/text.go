package chart

import (
	"image/color"
	"sort"
	"strconv"
	"strings"
	"unicode"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/nnlab-go/nnlab/nnlib/fig/internal/canvas"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Sans returns a style of centred text.
func Sans(size vg.Length, c color.NRGBA) text.Style {
	return text.Style{
		Color: c, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		XAlign: text.XCenter, YAlign: text.YCenter, Handler: canvas.Text{},
	}
}

func bold(s text.Style) text.Style {
	s.Font.Weight = xfont.WeightBold
	return s
}

// Aligned returns s with another alignment.
func Aligned(s text.Style, x text.XAlignment, y text.YAlignment) text.Style {
	s.XAlign = x
	s.YAlign = y
	return s
}

// The styles of text.
var (
	titleText = bold(Sans(11, Ink))
	LabelText = Sans(10, Ink)
	KeyText   = Sans(9, Ink)
	TickText  = Sans(8.5, Ink)
	noteText  = Sans(8.5, Gray)
)

// Shorten cuts text to one line of at most the given width.
func Shorten(s string, style text.Style, width vg.Length) string {
	const mostRunes = 200
	runes := []rune(strings.ReplaceAll(s, "\n", " "))
	if len(runes) <= mostRunes && style.Width(string(runes)) <= width {
		return string(runes)
	}
	runes = runes[:min(len(runes), mostRunes)]
	fit := sort.Search(len(runes), func(n int) bool { return style.Width(string(runes[:n+1])+"…") > width })
	return string(runes[:fit]) + "…"
}

// wrap breaks text into lines of at most the given width: at spaces, between Chinese
// characters, or where a word is wider than a line.
func wrap(s string, style text.Style, width vg.Length) string {
	const mostLines = 12
	var lines []string
	for paragraph := range strings.SplitSeq(s, "\n") {
		for runes := []rune(paragraph); len(runes) > 0; {
			if len(lines) == mostLines {
				return strings.Join(lines, "\n") + "…"
			}
			end, lastBreak := 0, 0
			for used := vg.Length(0); end < len(runes); end++ {
				opened := end > 0 && unicode.In(runes[end-1], unicode.Ps, unicode.Pi) // a bracket or a quotation
				if runes[end] == ' ' || unicode.Is(unicode.Han, runes[end]) && !opened {
					lastBreak = end
				}
				used += style.Width(string(runes[end]))
				if used > width+1e-6 && end > 0 {
					break
				}
			}
			if end < len(runes) && lastBreak > 0 {
				end = lastBreak
			}
			lines = append(lines, strings.TrimSpace(string(runes[:end])))
			runes = runes[end:]
		}
	}
	return strings.Join(lines, "\n")
}

var subscript = strings.NewReplacer("0", "₀", "1", "₁", "2", "₂", "3", "₃", "4", "₄", "5", "₅", "6", "₆", "7", "₇", "8",
	"₈", "9", "₉")

// Indexed writes the symbol for the thing with index i: w₁ for 0.
func Indexed(symbol string, i int) string {
	return sheet.Symbols(symbol + subscript.Replace(strconv.Itoa(i+1)))
}
