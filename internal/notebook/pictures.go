package notebook

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	_ "image/jpeg" // for image.Decode
	_ "image/png"  // for image.Decode
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// CPUs round the drawing arithmetic differently. That can change a coordinate's
// last printed digit and the shade of pixels on an edge, and no more.
const (
	coordinateSlack = 0.11 // points
	shadeSlack      = 16   // of 255
	pixelSlack      = 12   // pixels beyond shadeSlack: fewer than the smallest marker has
)

var (
	embeddedBitmap = regexp.MustCompile(`data:image/(?:png|gif|jpeg);base64,([A-Za-z0-9+/=]+)`)
	markupTag      = regexp.MustCompile(`<[^<>]*>`)
	colorOrNumber  = regexp.MustCompile(`#\w+|-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?`)
)

// compareMarkup compares SVG or HTML: the text exactly, and the numbers inside
// tags and the embedded bitmaps up to rounding.
func compareMarkup(stored, now string) error {
	a, b := dissect(stored), dissect(now)
	if a.rest != b.rest || len(a.numbers) != len(b.numbers) || len(a.bitmaps) != len(b.bitmaps) {
		return compareText(stored, now)
	}
	for i := range a.numbers {
		if math.Abs(a.numbers[i]-b.numbers[i]) > coordinateSlack {
			return fmt.Errorf("differs: something is drawn at %g that was at %g", b.numbers[i], a.numbers[i])
		}
	}
	for i := range a.bitmaps {
		if err := compareBitmaps(a.bitmaps[i], b.bitmaps[i]); err != nil {
			return fmt.Errorf("holds a picture that %w", err)
		}
	}
	return nil
}

type markup struct {
	bitmaps []string
	numbers []float64
	rest    string
}

func dissect(text string) (m markup) {
	text = embeddedBitmap.ReplaceAllStringFunc(text, func(uri string) string {
		_, encoded, _ := strings.Cut(uri, ",")
		m.bitmaps = append(m.bitmaps, encoded)
		return "bitmap"
	})
	m.rest = markupTag.ReplaceAllStringFunc(text, func(tag string) string {
		tag = colorOrNumber.ReplaceAllStringFunc(tag, func(token string) string {
			number, err := strconv.ParseFloat(token, 64)
			if err != nil {
				return token
			}
			m.numbers = append(m.numbers, number)
			return ""
		})
		// A compact path has no space before a minus sign, and -0.01 may round to 0.
		return strings.ReplaceAll(tag, " ", "")
	})
	return m
}

// compareBitmaps compares two base64 pictures, frame by frame.
func compareBitmaps(stored, now string) error {
	if stored == now {
		return nil
	}
	a, errA := decodeFrames(stored)
	b, errB := decodeFrames(now)
	if err := errors.Join(errA, errB); err != nil {
		return fmt.Errorf("cannot be read: %w", err)
	}
	if len(a) != len(b) {
		return fmt.Errorf("has %d frames, and had %d", len(b), len(a))
	}
	for i := range a {
		if a[i].Bounds() != b[i].Bounds() {
			return fmt.Errorf("measures %v pixels, and measured %v", b[i].Bounds().Size(), a[i].Bounds().Size())
		}
		count, area := differingPixels(a[i], b[i])
		if count > pixelSlack || count*100 > a[i].Bounds().Dx()*a[i].Bounds().Dy() {
			return fmt.Errorf("differs in %d pixels, within %v", count, area)
		}
	}
	return nil
}

func decodeFrames(encoded string) ([]image.Image, error) {
	content, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return nil, err
	}
	config, format, err := image.DecodeConfig(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	if int64(config.Width)*int64(config.Height) > 1<<27 {
		return nil, fmt.Errorf("%d×%d pixels are too many", config.Width, config.Height)
	}
	if format != "gif" {
		still, _, err := image.Decode(bytes.NewReader(content))
		return []image.Image{still}, err
	}
	animation, err := gif.DecodeAll(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	var frames []image.Image
	for _, frame := range animation.Image {
		frames = append(frames, frame)
	}
	return frames, nil
}

func differingPixels(a, b image.Image) (count int, area image.Rectangle) {
	bounds := a.Bounds()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if shadeDistance(a.At(x, y), b.At(x, y)) > shadeSlack {
				count++
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return count, area
}

// shadeDistance is the largest difference in any channel, from 0 to 255.
func shadeDistance(a, b color.Color) uint32 {
	r1, g1, b1, a1 := a.RGBA()
	r2, g2, b2, a2 := b.RGBA()
	gap := func(x, y uint32) uint32 { return max(x, y) - min(x, y) }
	return slices.Max([]uint32{gap(r1, r2), gap(g1, g2), gap(b1, b2), gap(a1, a2)}) >> 8
}
