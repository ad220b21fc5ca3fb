package kernel

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// failures holds a few cells that do not build, and those that fail as they run. The » marks the line at fault.
// Package teach has the tests of the lessons.
var failures = []struct{ code, cause, advice string }{
	{"%%\n»nb.Show(nb.Must(nnlib.KMeans{K: 3}.fit(nil, nil)))", "There is no fit", ".Fit(nil"},
	{"%%\nnb.Show(1)\n»%%\nnb.Show(2)", "only one %% line", "Split the cell"},
	{"%%\n»nb.Show(1/2)", "Note: 1/2 is 0", "1.0/2"},
	{"»func f()\n%%\nf()", "missing function body", ""},

	{"%%\n»nb.Show(weights[2])", "Index 2 is outside a list of length 2", "counts from 0"},
	{"func at(i int) float64 {\n»\treturn weights[i]\n}\n%%\nnb.Show(at(5))", "Index 5", "called from line 5"},
	{"%%\n»nb.Show(data.Iris().X.At(150, 0))", "no such row", "counts from 0"},
	{"%%\nvar counts map[string]int\n»counts[\"a\"]++", "never made", "map[string]int{}"},
	{"%%\nvar ds *nnlib.Dataset\n»nb.Show(ds.X)", "is nil", "nb.Must"},
	{"%%\nn := 0\n»nb.Show(1 / n)", "by zero", "divisor"},
	{"%%\n»nb.Show(nb.Must(frame.Read(\"typo.csv\")))", "typo.csv", ""},

	{
		"var net = nnlib.Custom{K: 2, Rule: func(u *nnlib.Update) {\n»\tu.W[2][0]++\n}}\n" +
			"%%\nnb.Show(nb.Must(net.Fit(nb.Context(), data.Iris())))",
		"Index 2 is outside a list of length 2", "called from line 5",
	},
}

var generated = regexp.MustCompile(`main\.go|cell-\d|func main|flag\.Parse|goroutine|exit status|gonb_|STDERR`)

func TestFailuresTeach(t *testing.T) {
	t.Parallel()
	l := open(t, "var weights = []float64{1, 2}", "// here")
	for _, failure := range failures {
		before, after, _ := strings.Cut(failure.code, "»")
		line, _, _ := strings.Cut(after, "\n")
		got := l.run("b", before+after)
		wantInOrder(t, got, failure.cause, "\n    "+strings.TrimSpace(line), failure.advice)
		if generated.MatchString(got) || strings.HasPrefix(got, "ERROR") == strings.HasPrefix(failure.cause, "Note") {
			t.Errorf("%s\ngot:\n%s", failure.code, got)
		}
	}
}

// TestNoCommandEndsTheKernel gives each magic with nothing, and with nonsense, to GoNB. It must know each of them.
func TestNoCommandEndsTheKernel(t *testing.T) {
	t.Parallel()
	l := open(t)
	cells := []string{
		"%", "!", "!\\\n", "! \\\n \\\n", "%%\\", "%args \"", "%%bash\n", "%%script", "%%writefile", "%%\n%test",
	}
	for _, magic := range gocell.Magics {
		if !strings.HasPrefix(magic, "%widgets") { // they wait for a browser
			cells = append(cells, magic, magic+" \"\" `a b")
		}
	}
	for _, code := range cells {
		request := Request(code)
		l.Shell.Send(request)
		if got := l.shown(request); strings.Contains(got, "unknown or not implemented") {
			t.Errorf("%s: %s", code, got)
		}
	}
	wantInOrder(t, l.run("", "%goflags -v\n%%\nfmt.Print(6 * 7)"), "42")
}

func TestGoNBHasNoOtherMagics(t *testing.T) {
	t.Parallel()
	help := open(t).run("", "%help")
	found := regexp.MustCompile("(?m)^- `(%[a-z_]+)").FindAllStringSubmatch(help, -1)
	if len(found) < 10 {
		t.Errorf("found only %q", found)
	}
	for _, magic := range found {
		if !slices.Contains(gocell.Magics, magic[1]) {
			t.Errorf("gocell.Magics lacks %s", magic[1])
		}
	}
}
