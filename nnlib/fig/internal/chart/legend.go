package chart

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Key is an entry of a legend: a name, and any of a patch, a line and a marker.
type Key struct {
	Name   string
	Patch  color.NRGBA
	Stroke Stroke
	Marker Marker
}

// The limits and the measures of a legend.
const (
	mostKeysBeside = 14
	MostKeys       = 60

	keyGap    vg.Length = 10
	keyHeight vg.Length = 14
	keySample vg.Length = 20
)

// Explain adds an entry to the legend, unless it has no name or is there already.
func (f *Figure) Explain(k Key) {
	if k.Name != "" && len(f.Keys) <= 10*MostKeys && !slices.Contains(f.Keys, k) {
		f.Keys = append(f.Keys, k)
	}
}

// mergeKeys returns the entries of all the figures' legends, and reports whether each style
// still has one meaning.
func mergeKeys(figures []*Figure) (keys []Key, ok bool) {
	ok = true
	for _, f := range figures {
		earlier, next := slices.Clone(keys), len(keys)
		for _, k := range f.Keys {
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
func (k Key) repeats(other Key) bool {
	return k.Name == other.Name && k.Patch == other.Patch && k.Stroke == other.Stroke &&
		k.Marker.Shape == other.Marker.Shape
}

// looksLike reports whether two entries could be taken for each other. A paler marker could.
func (k Key) looksLike(other Key) bool {
	return k.Patch == other.Patch && k.Stroke == other.Stroke && k.Marker.Shape == other.Marker.Shape &&
		k.Marker.Radius == other.Marker.Radius && k.Marker.Edged == other.Marker.Edged &&
		(!k.Marker.Edged || k.Marker == other.Marker)
}

func (k Key) text() string { return Shorten(k.Name, KeyText, 170) }

func (k Key) width() vg.Length { return keySample + 4 + KeyText.Width(k.text()) }

// draw is given the middle of the entry's left edge.
func (k Key) draw(c draw.Canvas, at vg.Point) {
	middle := at.Add(vg.Point{X: keySample / 2})
	if k.Stroke.Width == 0 {
		middle.X += 4 // nearer its own name than the entry before
	}
	half := vg.Point{X: 6, Y: 5}
	c.SetColor(k.Patch)
	c.Fill(vg.Rectangle{Min: middle.Sub(half), Max: middle.Add(half)}.Path())
	c.StrokeLine2(k.Stroke.style(), at.X, at.Y, at.X+keySample, at.Y)
	k.Marker.Draw(c, middle)
	c.FillText(Aligned(KeyText, text.XLeft, text.YCenter), at.Add(vg.Point{X: keySample + 4}), k.text())
}

// KeysWidth returns the width of the widest entry.
func KeysWidth(keys []Key) (width vg.Length) {
	for _, k := range keys {
		width = max(width, k.width())
	}
	return width
}

func (b *block) addKeysBeside(keys []Key) {
	for i, k := range keys {
		b.attach(vg.Point{X: b.size.X + b.right + keyGap, Y: b.size.Y - keyHeight*(vg.Length(i)+0.5)}, k.draw)
	}
	b.right += keyGap + KeysWidth(keys)
	b.bottom = max(b.bottom, keyHeight*vg.Length(len(keys))-b.size.Y)
}

// addKeysBelow puts the entries in one line if they fit the given width, and in columns if not.
func (b *block) addKeysBelow(keys []Key, width vg.Length) {
	if len(keys) == 0 {
		return
	}
	if len(keys) > MostKeys {
		keys = append(keys[:MostKeys-1:MostKeys-1], Key{Name: sheet.Say("and more")})
	}
	var lefts []vg.Length
	var total vg.Length
	for columns := len(keys); columns > 0; columns-- {
		widths := make([]vg.Length, columns)
		for i, k := range keys {
			widths[i%columns] = max(widths[i%columns], k.width())
		}
		lefts = nil
		total = -keyGap
		for _, w := range widths {
			lefts = append(lefts, total+keyGap)
			total = total + keyGap + w
		}
		if total <= width {
			break
		}
	}
	left := b.centre(total) - total/2
	for i, k := range keys {
		b.attach(vg.Point{X: left + lefts[i%len(lefts)], Y: -b.bottom - 4 - keyHeight*(vg.Length(i/len(lefts))+0.5)},
			k.draw)
	}
	b.bottom += 4 + keyHeight*vg.Length((len(keys)+len(lefts)-1)/len(lefts))
}
