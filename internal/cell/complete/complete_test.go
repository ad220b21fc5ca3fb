package complete

import (
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/cell/celltest"
	"github.com/nnlab-go/nnlab/internal/cell/page"
)

// typing returns the page of a cell whose cursor is at the |.
func typing(code string) (p page.Page, importer *page.Importer, cursor int) {
	before, after, _ := strings.Cut(code, "|")
	p = celltest.Page("var recipe = nnlib.Perceptron{}\ntype T int\nfunc (T) own() {}", "func broken() {",
		"☞"+before+after, "var further = 1", "//test\nvar fromTest = 1")
	return p, celltest.Importer(), len(before)
}

func names(code string) (names []string) {
	matches, _ := Complete(typing(code))
	for _, match := range matches {
		names = append(names, match.Name)
	}
	return names
}

func TestAllThatIsOffered(t *testing.T) {
	for code, want := range map[string]string{
		"recipe.f|":                        "FireAtThreshold Fit",
		"%%\n_ = nnlib.Perceptron{Ra|":     "Rate",
		"%%\n_ = image.Point{|}":           "X Y",
		"var p = image.Point{\n\t|\n}":     "X Y",
		"var p = image.Point{X: 1, |}":     "Y",
		"%%\nT(1).|":                       "own",
		"%%\nnb.Show(fu|, fr)":             "further",
		"%%\nnb.Show(fr|)":                 "frame",
		"%%\nflowers := 1\nnb.Show(flow|":  "flowers",
		"%%\nnb.Show(\"溫度\", math.Sqrt2|)": "Sqrt2",
		"%%\nutf16.RuneL|":                 "RuneLen",
		"%%\nnb.Show(\"nb.|\")":            "",
		"// nb.|":                          "",
	} {
		if got := strings.Join(names(code), " "); got != want {
			t.Errorf("%q offers %q, want %q", code, got, want)
		}
	}
}

func TestSomeOfWhatIsOffered(t *testing.T) {
	for code, want := range map[string]string{
		"%%\nrecipe.|":                                         "Epochs Fit Rate Trace",
		"var r = nnlib.SOM{\n\tRows: 2,\n\t|\n}":               "Cols Rate",
		"%%\nnnlib.|\nnb.Show(1)":                              "KMeans Perceptron",
		"%%\nif nb.|":                                          "Must Show",
		"%%\nfor i := range 3 {\n\tnb.Show(|":                  "floats i len recipe",
		"%%\nm := nb.Must(recipe.Fit(nb.Context(), nil))\nm.|": "Classify Summary Weights",
	} {
		got := names(code)
		for name := range strings.FieldsSeq(want) {
			if !slices.Contains(got, name) {
				t.Errorf("%q offers no %s, but %q", code, name, got)
			}
		}
	}
}

func TestDescriptions(t *testing.T) {
	for code, want := range map[string][]string{
		"%%\nfig.Scatter(|":                   {"func Scatter(", "Scatter "},
		"%%\nmath.Sq|rt(2)":                   {"func Sqrt(x float64)", "square root"},
		"var r = nnlib.KMeans{K: 2, |":        {"type KMeans struct", "Seed"},
		"var r = nnlib.Perceptron{Se|ed: 1}":  {"Seed ", "same seed"},
		"var r = nnlib.Perceptron{Or|der: 1}": {"Order Order", "type Order"},
		"var r = nnlib.Perceptron{Ra|te}":     {"Rate Schedule", "Unset"},
		"%%\nrecipe.Epo|chs":                  {"Epochs int", "upper limit"},
		"%%\nnb.Show(reci|pe)":                {"var recipe nnlib.Perceptron"},
		"%%\nfi|g.Row()":                      {"Package fig"},
	} {
		got := Describe(typing(code))
		for _, part := range want {
			if !strings.Contains(got, part) {
				t.Errorf("%q gives no %q in:\n%s", code, part, got)
			}
		}
	}
}
