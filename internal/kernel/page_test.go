package kernel

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

func TestThePageOutranksTheFileAndWhatHasRun(t *testing.T) {
	t.Parallel()
	const show = "%%\nfmt.Print(n)"
	l := open(t, "var n = \"saved\"", show)
	l.want("a", "var n = \"ran\"", "")
	l.show("var n = \"shown\"\n!echo shell\n%%\nfmt.Print(\"body\")", "as it was", "var n = \"below\"")
	l.want("b", show, "shown")
	l.want("c", "var n = \"below\"", "")
	l.want("b", show, "shown")
	l.page.Cells[0].Type = notebook.Raw
	l.want("b", show, "below")
	l.show("", show)
	wantInOrder(t, l.run("b", show), "ERROR Nothing is called n")

	l.show("var n = 7", show)
	l.want("b", show, "7")
	l.page = nil // a console beside the notebook
	l.want("console", show, "7")
}

func TestAClientWithNoPageGetsTheSavedFile(t *testing.T) {
	t.Parallel()
	const show = "%%\nfmt.Print(twice(n), rand.N(1))"
	l := open(t,
		"import \"math/rand/v2\"\nvar n = 1\n!echo shell\n%env A b\n%%\nfmt.Print(\"body\")",
		"func twice(x int) int { return 2 * x }",
		"var n = 2\n%%\nif {{",
		"func broken() {",
		"var wrong int = \"text\"\nimport \"example.invalid/x\"",
		show,
		"var n, below = 3, 4",
	)
	l.want("f", show, "4 0")
	wantInOrder(t, l.run("f", "%%\nbroken()"), "ERROR This { is never closed", "notebook's cell 4", "func broken() {")
	wantInOrder(t, l.run("f", "%%\nfmt.Print(wrong)"), "ERROR", "notebook's cell 5", "var wrong int")
	wantInOrder(t, l.run("f", "%%\nx.F()"), "ERROR", "example.invalid/x", "notebook's cell 5", "go get")
	l.want("f", "%%\nfmt.Print(n, below)", "2 4")
	l.want("unsaved", "%%\nfmt.Print(n)", "3")
	l.want("c", "var n = 5", "")
	l.want("f", show, "10 0")
}

func TestNothingComesFromAFileWithoutTheKernelsCells(t *testing.T) {
	t.Parallel()
	l := open(t, "var n = 1", "// here")
	wantInOrder(t, l.run("", "%%\nfmt.Print(n)"), "ERROR Nothing is called n")
	wantInOrder(t, l.run("new", "%%\nfmt.Print(n)"), "ERROR Nothing is called n")
	l.want("b", "// here", "")
	l.want("new", "%%\nfmt.Print(n)", "1")
	wantInOrder(t, l.run("", "%%\nfmt.Print(n)"), "ERROR")
}

func TestAClientWithNoPageEditsAndDeletes(t *testing.T) {
	t.Parallel()
	const iris, mine = "%%\nfmt.Print(data.Iris().Len())", `var mine = nb.Must(frame.Read("typo.csv"))`
	l := open(t, "var data = []float64{1}", iris)
	wantInOrder(t, l.run("b", iris), "ERROR Your own data, from line 1 of the notebook's cell 1, hides the package data")
	l.deleted = []string{"a"}
	l.want("b", iris, "150")
	l.want("a", "var data = 1", "") // brought back
	l.want("a", "var other = 1", "")
	l.want("b", iris, "150")
	l.save("", iris)
	wantInOrder(t, l.run("b", "%%\nfmt.Print(other)"), "ERROR Nothing is called other")

	wantInOrder(t, l.run("x", mine), "ERROR", "typo.csv", "line 1", mine)
	l.want("y", iris, "150")
	wantInOrder(t, l.run("y", "%%\nnb.Show(mine)"), "ERROR", "typo.csv", "of the cell marked", mine)

	l.want("x", "var big, _ = fmt.Print(\"trains \")", "trains")
	l.want("y", "%%\nfmt.Print(1 + 1)", "2")
	l.want("y", "%%\nfmt.Print(big)", "trains 7")

	wantInOrder(t, l.run("", "func init() { panic(1) }"), "ERROR") // with no id, it could never be mended
	l.want("", "%%\nfmt.Print(3)", "3")
}

func TestDeclarationsOfEveryKindCarryOver(t *testing.T) {
	t.Parallel()
	l := open(t)
	l.want("", `import str "strings"
import . "math"
import _ "image/png"
type Color int
const (
	Red Color = iota
	Green
	Blue
)
var a, b = 1, 2
type List[T any] []T
func (l List[T]) String() string { return str.Repeat("*", len(l)) }
var root = Sqrt(4)`, "")
	l.want("", "const Green = \"new\"\nvar b = 3", "")
	l.want("", "%%\nfmt.Println(map[Color]int{Blue: a}, Green, b, List[int]{1, 2}, root, utf16.RuneLen('a'))",
		"map[2:1] new 3 ** 2 1")
	l.want("", "%%\n_, _, err := image.Decode(str.NewReader(\"\\x89PNG\\r\\n\\x1a\\n\"))\nfmt.Print(err)",
		"unexpected EOF")
}

func TestAMovedNotebookTakesItsCellsAlong(t *testing.T) {
	t.Parallel()
	const where = "%%\ndir, _ := os.Getwd()\nfmt.Print(dir)"
	l := open(t)
	l.show(where)
	l.want("a", where, l.page.Folder)
	l.page.Folder = filepath.Join(l.page.Folder, "第二週")
	if err := os.Mkdir(l.page.Folder, 0o700); err != nil {
		t.Fatal(err)
	}
	wantInOrder(t, l.run("a", where), "Note: this notebook has moved", "\n"+l.page.Folder)
	l.want("a", where, l.page.Folder)
	l.restart() // Jupyter starts it with the old path
	wantInOrder(t, l.run("a", where), "Note: this notebook has moved", "\n"+l.page.Folder)
}

// TestANotebookThatIsNoFileGetsNoNote plays VS Code on a remote server, which names a file that is not there.
func TestANotebookThatIsNoFileGetsNoNote(t *testing.T) {
	t.Parallel()
	l := open(t)
	l.path = filepath.Join(filepath.Dir(l.path), "lecture-jvsc-1234.ipynb")
	l.restart()
	l.want("a", "%%\nfmt.Print(1)", "1")
}
