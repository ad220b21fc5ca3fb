package fig

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// key is an entry of a legend: a name, and any of a patch, a line and a marker.
type key struct {
	name   string
	patch  color.NRGBA
	stroke stroke
	marker marker
}

const (
	mostKeysBeside = 14
	mostKeys       = 60

	keyGap    vg.Length = 10
	keyHeight vg.Length = 14
	keySample vg.Length = 20
)

// explain adds an entry to the legend, unless it has no name or is there already.
func (f *Figure) explain(k key) {
	if k.name != "" && len(f.keys) <= 10*mostKeys && !slices.Contains(f.keys, k) {
		f.keys = append(f.keys, k)
	}
}

// mergeKeys returns the entries of all the figures' legends, and reports whether each style
// still has one meaning.
func mergeKeys(figures []*Figure) (keys []key, ok bool) {
	ok = true
	for _, f := range figures {
		earlier, next := slices.Clone(keys), len(keys)
		for _, k := range f.keys {
			if i := slices.IndexFunc(keys, k.repeats); i >= 0 {
				next = i + 1 // a new entry goes after the one that it follows in its own legend
				continue
			}
			ok = ok && !slices.ContainsFunc(earlier, k.looksLike)
			keys = slices.Insert(keys, next, k)
			next++
		}
	}
	return keys, ok
}

// repeats reports whether two entries differ at most in how pale or large their markers are.
func (k key) repeats(other key) bool {
	return k.name == other.name && k.patch == other.patch && k.stroke == other.stroke && k.marker.shape == other.marker.shape
}

// looksLike reports whether two entries could be taken for each other. A paler marker could.
func (k key) looksLike(other key) bool {
	return k.patch == other.patch && k.stroke == other.stroke && k.marker.shape == other.marker.shape &&
		k.marker.radius == other.marker.radius && k.marker.edged == other.marker.edged && (!k.marker.edged || k.marker == other.marker)
}

func (k key) text() string { return shorten(k.name, keyText, 170) }

func (k key) width() vg.Length { return keySample + 4 + keyText.Width(k.text()) }

// draw is given the middle of the entry's left edge.
func (k key) draw(c draw.Canvas, at vg.Point) {
	middle := at.Add(vg.Point{X: keySample / 2})
	if k.stroke.width == 0 {
		middle.X += 4 // nearer its own name than the entry before
	}
	half := vg.Point{X: 6, Y: 5}
	c.SetColor(k.patch)
	c.Fill(vg.Rectangle{Min: middle.Sub(half), Max: middle.Add(half)}.Path())
	c.StrokeLine2(k.stroke.style(), at.X, at.Y, at.X+keySample, at.Y)
	k.marker.draw(c, middle)
	c.FillText(aligned(keyText, text.XLeft, text.YCenter), at.Add(vg.Point{X: keySample + 4}), k.text())
}

func keysWidth(keys []key) (width vg.Length) {
	for _, k := range keys {
		width = max(width, k.width())
	}
	return width
}

func (b *block) addKeysBeside(keys []key) {
	for i, k := range keys {
		b.attach(vg.Point{X: b.size.X + b.right + keyGap, Y: b.size.Y - keyHeight*(vg.Length(i)+0.5)}, k.draw)
	}
	b.right += keyGap + keysWidth(keys)
	b.bottom = max(b.bottom, keyHeight*vg.Length(len(keys))-b.size.Y)
}

// addKeysBelow puts the entries in one line if they fit the given width, and in columns if not.
func (b *block) addKeysBelow(keys []key, width vg.Length) {
	if len(keys) == 0 {
		return
	}
	if len(keys) > mostKeys {
		keys = append(keys[:mostKeys-1:mostKeys-1], key{name: "and more"})
	}
	var lefts []vg.Length
	var total vg.Length
	for columns := len(keys); columns > 0; columns-- {
		widths := make([]vg.Length, columns)
		for i, k := range keys {
			widths[i%columns] = max(widths[i%columns], k.width())
		}
		lefts, total = nil, -keyGap
		for _, w := range widths {
			lefts, total = append(lefts, total+keyGap), total+keyGap+w
		}
		if total <= width {
			break
		}
	}
	left := b.centre(total) - total/2
	for i, k := range keys {
		b.attach(vg.Point{X: left + lefts[i%len(lefts)], Y: -b.bottom - 4 - keyHeight*(vg.Length(i/len(lefts))+0.5)}, k.draw)
	}
	b.bottom += 4 + keyHeight*vg.Length((len(keys)+len(lefts)-1)/len(lefts))
}

// numbered names the thing with index i, counting from 1.
func numbered(noun string, i int) string { return fmt.Sprintf("%s %d", noun, i+1) }

// thousands writes a count with commas, as tables do.
func thousands(n int) string { return strings.Fields(sheet.Count(n, "thing"))[0] }
