package data

import (
	"crypto/sha256"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/nnlab-go/nnlab/nnlib"
)

func TestFixedSets(t *testing.T) {
	for name, c := range map[string]struct {
		make                func() *nnlib.Dataset
		rows, cols, classes int
		firstRowSum         float64
	}{
		"Iris": {Iris, 150, 4, 3, 10.2}, "Wine": {Wine, 178, 13, 3, 1245}, "Digits": {Digits, 1797, 64, 10, 294},
		"BinaryDigits": {BinaryDigits, 1797, 64, 10, 22}, "Animals": {Animals, 16, 13, 16, 4},
		"Vowels": {Vowels, 1520, 4, 10, 5530}, "LogVowels": {LogVowels, 1520, 4, 10, math.Log(160 * 240 * 2280 * 2850)},
		"SixPoints": {SixPoints, 6, 2, 0, 1}, "TenPoints": {TenPoints, 10, 2, 2, 4}, "Letters": {Letters, 4, 25, 4, 5},
		"Stimulus": {Stimulus, 1, 51, 0, 2 / math.Tan(math.Pi/100)}, "OR": {OR, 4, 2, 2, 0},
		"BipolarOR": {BipolarOR, 4, 2, 2, -2},
	} {
		c.make().X.Zero() // a later call must not see this
		ds := c.make()
		if err := ds.Check(); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		rows, cols := ds.X.Dims()
		sum := floats.Sum(ds.X.RawRowView(0))
		if rows != c.rows || cols != c.cols || len(ds.Classes()) != c.classes || math.Abs(sum-c.firstRowSum) > 1e-9 {
			t.Errorf("%s is %d×%d with %d classes, and its first row sums to %v", name, rows, cols, len(ds.Classes()), sum)
		}
	}
	got := []any{len(slices.Compact(VowelSpeakers())), slices.Compact(VowelVoices()), VowelIPA()[2]}
	if fmt.Sprint(got) != "[76 [man woman child] ɪ]" {
		t.Errorf("speakers, voices and third symbol: %v", got)
	}
}

func TestGates(t *testing.T) {
	for want, ds := range map[string]*nnlib.Dataset{
		"[0 0 0 1]": AND(), "[0 1 1 1]": OR(), "[0 1 1 0]": XOR(),
		"[-1 -1 -1 1]": BipolarAND(), "[-1 1 1 1]": BipolarOR(), "[-1 1 1 -1]": BipolarXOR(),
	} {
		if fmt.Sprint(ds.Labels) != want || fmt.Sprint(mat.Col(nil, 0, ds.Targets)) != want {
			t.Errorf("labels %v and targets %v, want %s", ds.Labels, ds.Targets, want)
		}
	}
}

func TestEachLetterContainsTheOneBefore(t *testing.T) {
	x := Letters().X
	for i := 1; i < 4; i++ {
		ones, shared := floats.Sum(x.RawRowView(i)), floats.Dot(x.RawRowView(i), x.RawRowView(i-1))
		if ones != float64(5+4*i) || shared != ones-4 {
			t.Errorf("letter %d has %v ones, and shares %v", i, ones, shared)
		}
	}
}

var generators = []func(n int, seed uint64) *nnlib.Dataset{
	Square, Triangle, Ring, Circles, ThreeGaussians, Arm,
	func(n int, seed uint64) *nnlib.Dataset { return Moons(n, 0.1, seed) },
	func(n int, seed uint64) *nnlib.Dataset { return Cloud(n, 30, seed) },
}

func TestGeneratorsGiveTheSameBitsEverywhere(t *testing.T) {
	hash := sha256.New()
	for _, generator := range generators {
		ds := generator(500, 1)
		fmt.Fprint(hash, ds.X.RawMatrix().Data, ds.Labels)
		if mat.Equal(ds.X, generator(500, 2).X) {
			t.Error("two seeds give the same data")
		}
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != "b82ca19869b623ad" {
		t.Errorf("the hash is %s", got)
	}
}

func TestImpossibleSizesGiveEmptyData(t *testing.T) {
	sets := []*nnlib.Dataset{Blobs(5, 1), Colors(nil), Colors(image.NewGray(image.Rectangle{})), Blocks(nil, 4),
		Blocks(Camera(), 0), Blocks(Camera(), 300)}
	for _, generator := range generators {
		sets = append(sets, generator(0, 1), generator(-1, 1), generator(math.MaxInt, 1))
	}
	for i, ds := range sets {
		if ds.Check() == nil {
			t.Errorf("set %d is not refused", i)
		}
	}
}

func TestShapes(t *testing.T) {
	const n = 20_000
	for name, c := range map[string]struct {
		ds           *nnlib.Dataset
		inside, part func(x, y float64) bool
		share        float64
	}{
		"Square": {Square(n, 1), func(x, y float64) bool {
			return max(x, -x, y, -y) <= 1
		}, func(x, y float64) bool { return x > 0 && y > 0 }, 0.25},
		"Triangle": {Triangle(n, 1), func(x, y float64) bool { return y >= -1 && 2*math.Abs(x) <= 1-y+1e-12 },
			func(_, y float64) bool { return y > 0 }, 0.25},
		"Ring": {Ring(n, 1), func(x, y float64) bool { return math.Abs(math.Hypot(x, y)-0.85) <= 0.15 },
			func(x, y float64) bool { return math.Hypot(x, y) < 0.85 }, (0.85*0.85 - 0.49) / 0.51},
	} {
		share := 0.0
		for i := range n {
			x, y := c.ds.X.At(i, 0), c.ds.X.At(i, 1)
			if !c.inside(x, y) {
				t.Fatalf("%s has the point (%v, %v)", name, x, y)
			}
			share += bit(c.part(x, y)) / n
		}
		if math.Abs(share-c.share) > 0.01 {
			t.Errorf("%s is uneven: a part holds %v of it, want %v", name, share, c.share)
		}
	}
	var cov mat.SymDense
	stat.CovarianceMatrix(&cov, Cloud(n, 45, 1).X, nil)
	if !mat.EqualApprox(&cov, mat.NewSymDense(2, []float64{0.545, 0.455, 0.455, 0.545}), 0.02) {
		t.Errorf("the cloud's covariance is %v", cov)
	}
	if got := len(Blobs(60, 1, make([]Blob, 60)...).Classes()); got != 60 {
		t.Errorf("60 blobs have %d labels", got)
	}
}

func TestArm(t *testing.T) {
	if x, y := ArmHand(90, 90); x != -Forearm || y != UpperArm {
		t.Errorf("the hand is at (%v, %v)", x, y)
	}
	ds := Arm(100, 1)
	for i := range ds.Len() {
		if x, y := ArmHand(ds.Targets.At(i, 0), ds.Targets.At(i, 1)); x != ds.X.At(i, 0) || y != ds.X.At(i, 1) {
			t.Fatalf("the angles of row %d do not reach its position", i)
		}
	}
}

func TestPicturesComeBackWhole(t *testing.T) {
	coffee, err := FromColors(Colors(Coffee()), 300)
	if psnr, _ := PSNR(Coffee(), coffee); err != nil || !math.IsInf(psnr, 1) {
		t.Errorf("by colour: PSNR %v, %v", psnr, err)
	}
	part := Camera().(*image.Gray).SubImage(image.Rect(10, 20, 110, 60))
	camera, err := FromBlocks(Blocks(part, 4), 100)
	if psnr, _ := PSNR(part, camera); err != nil || !math.IsInf(psnr, 1) {
		t.Errorf("by block: PSNR %v, %v", psnr, err)
	}
	black, gray := image.NewGray(image.Rect(0, 0, 1, 1)), image.NewGray(image.Rect(0, 0, 1, 1))
	gray.Pix[0] = 51
	if psnr, _ := PSNR(black, gray); math.Abs(psnr-20*math.Log10(5)) > 1e-9 {
		t.Errorf("an error of a fifth gives %v dB", psnr)
	}
	_, wrongWidth := FromColors(Colors(Coffee()), 7)
	_, notSquare := FromBlocks(Wine(), 3)
	_, wrongSize := PSNR(Coffee(), Camera())
	if wrongWidth == nil || notSquare == nil || wrongSize == nil {
		t.Error("want three errors:", wrongWidth, notSquare, wrongSize)
	}
}

func TestTransparentPixelsAreWhite(t *testing.T) {
	empty := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	if mat.Min(Colors(empty).X) != 1 || mat.Min(Blocks(empty, 2).X) != 1 {
		t.Error("a transparent picture is not white")
	}
}

func TestScaledSamplesGiveThePictureBack(t *testing.T) {
	colors, _ := Colors(Coffee()).Standardize()
	blocks, _ := Blocks(Camera(), 4).Standardize()
	coffee, _ := FromColors(colors, 300)
	camera, _ := FromBlocks(blocks, 256)
	for _, pair := range [][2]image.Image{{Coffee(), coffee}, {Camera(), camera}} {
		if ratio, err := PSNR(pair[0], pair[1]); !math.IsInf(ratio, 1) {
			t.Errorf("the copy has a PSNR of %v: %v", ratio, err)
		}
	}
}
