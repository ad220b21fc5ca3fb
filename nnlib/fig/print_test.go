package fig_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib/fig"
)

func TestPNGHasTheChosenResolution(t *testing.T) {
	f := fig.Scatter(petals).Title("iris")
	screen := must(png.Decode(bytes.NewReader(must(f.PNG()))))
	shown := must(f.MIMEBundle())
	file := must(f.DPI(576).PNG())
	fine := must(png.Decode(bytes.NewReader(file)))
	if fine.Bounds().Size() != screen.Bounds().Size().Mul(4) {
		t.Fatalf("the picture is %v, and at a quarter of the resolution %v", fine.Bounds(), screen.Bounds())
	}
	if worst := worstBlock(screen, fine); worst > 20 {
		t.Errorf("a block differs by %d of 255", worst)
	}
	if _, after, _ := bytes.Cut(file, []byte("pHYs")); binary.BigEndian.Uint32(after) != 22677 {
		t.Errorf("the file states %d dots a metre", binary.BigEndian.Uint32(after))
	}
	if !reflect.DeepEqual(shown, must(f.MIMEBundle())) {
		t.Error("the resolution changed what a notebook stores")
	}
	if _, err := f.Size(500, 1000).XRange(0, 1).YRange(0, 2).DPI(2400).PNG(); err == nil ||
		!strings.Contains(err.Error(), "save a PDF") {
		t.Errorf("a vast picture gave %v", err)
	}
}

// worstBlock compares the mean greys of two pictures of any sizes, in blocks of 8 by 8 pixels of the first.
func worstBlock(a, b image.Image) (worst int) {
	blocks := image.Rectangle{Max: a.Bounds().Size().Div(8)}
	smallA, smallB := image.NewGray(blocks), image.NewGray(blocks)
	draw.BiLinear.Scale(smallA, blocks, a, a.Bounds(), draw.Src, nil)
	draw.BiLinear.Scale(smallB, blocks, b, b.Bounds(), draw.Src, nil)
	for i, v := range smallA.Pix {
		worst = max(worst, int(v)-int(smallB.Pix[i]), int(smallB.Pix[i])-int(v))
	}
	return worst
}

func TestPDFKeepsEveryPointAsAVector(t *testing.T) {
	file := must(fig.Scatter(data.Square(20_000, 1)).PDF())
	if !bytes.Equal(file, must(fig.Scatter(data.Square(20_000, 1)).PDF())) {
		t.Error("drawing it again gave other bytes")
	}
	points := 0
	for _, stream := range bytes.Split(file, []byte(">>\nstream\n"))[1:] {
		points += bytes.Count(must(io.ReadAll(must(zlib.NewReader(bytes.NewReader(stream))))), []byte(" Do"))
	}
	if points != 20_000 || bytes.Contains(file, []byte("/Image")) || len(file) > 300_000 {
		t.Errorf("the file has %d points in %d bytes", points, len(file))
	}
}

func TestSaveNamesAFolderThatIsMissing(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "slides")
	if err := fig.Plane().Save(filepath.Join(folder, "a.png")); err == nil ||
		!strings.Contains(err.Error(), "no folder "+strconv.Quote(folder)) {
		t.Errorf("got %v", err)
	}
}

func TestTitleBandHoldsTheTitleAlone(t *testing.T) {
	const form = "text/vnd.nnlab.title-band"
	below := func(title string) (rest []uint8) {
		bundle := must(fig.Scatter(petals).Title(title).MIMEBundle())
		picture := must(png.Decode(bytes.NewReader(bundle["image/png"].([]byte))))
		box := picture.Bounds()
		box.Min.Y = int(must(strconv.ParseFloat(bundle[form].(string), 64))*float64(box.Dy()) + 0.5)
		if box.Min.Y > 45 {
			t.Errorf("the band is %d pixels high", box.Min.Y)
		}
		gray := image.NewGray(box)
		draw.Draw(gray, box, picture, box.Min, draw.Src)
		return gray.Pix[:4*gray.Stride]
	}
	if !bytes.Equal(below("gypsy 漢"), below("-")) {
		t.Error("part of the title lies below the band")
	}
	if must(fig.Plane().Title("a").Caption("b").MIMEBundle())[form] != nil || must(fig.Plane().MIMEBundle())[form] != nil {
		t.Error("there is a band, although no title is the caption")
	}
	if must(fig.Animate(fig.Plane()).Title("a").MIMEBundle())[form] == nil {
		t.Error("an animation has no band")
	}
}
