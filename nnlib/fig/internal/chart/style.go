package chart

import (
	"image/color"
	"math"
	"sort"
	"strconv"
	"strings"
	"sync"
	"unicode"
	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"github.com/nnlab-go/nnlab/nnlib/fig/internal/canvas"
)

// Color is the kind of all colours here.
type Color = color.NRGBA

// RGB returns the colour that a number such as 0xff8800 stands for.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// The colours and the dashes.
var (
	Ink = RGB(0x222222)
	Gray = RGB(0x666666)
	Silver = RGB(0xaaaaaa)
	faint = RGB(0xe6e6e6)
	White = RGB(0xffffff)
	Blue = RGB(0x0072b2)
	Red = RGB(0xd55e00)
	Green = RGB(0x009e73)
	Yellow = RGB(0xf0e442)var (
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
				if runes[end] == ' ' || unicode.Is(unicode.Han, runes[end]) {
					lastBreak = end
				}
				if used += style.Width(string(runes[end])); used > width+1e-6 && end > 0 {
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

var subscript = strings.NewReplacer("0", "₀", "1", "₁", "2", "₂", "3", "₃", "4", "₄", "5", "₅", "6", "₆", "7", "₇", "8", "₈", "9", "₉")

// Indexed writes the symbol for the thing with index i: w₁ for 0.
func Indexed(symbol string, i int) string { return symbol + subscript.Replace(strconv.Itoa(i+1)) }

// Among returns the marker at a size that suits n of its kind.
func (m Marker) Among(n int) Marker {
	m.Radius *= vg.Length(min(max(math.Cbrt(20/float64(n)), 0.35), 1))
	return m
}
