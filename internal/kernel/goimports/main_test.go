package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestFixImports(t *testing.T) {
	const ours = "github.com/nnlab-go/nnlab/"
	for source, want := range map[string]string{
		"func main() { nb.Show(data.Iris(), fmt.Sprint()) }":   "fmt " + ours + "data " + ours + "nnlib/nb",
		"var data struct{ X int }\nfunc main() { _ = data.X }": "",
		"import \"example.com/fig/v2\"\nvar _ = fig.X":         "example.com/fig/v2",
		"import frame \"example.com/other\"\nvar _ = frame.X":  "example.com/other",
		"import \"os\"\nvar _, _ = utf8.RuneLen, mat.NewDense": "unicode/utf8 gonum.org/v1/gonum/mat",
	} {
		fixed, err := fixImports(t.TempDir()+"/main.go", []byte("package main\n"+source))
		if err != nil {
			t.Fatal(err)
		}
		paths := regexp.MustCompile(`".*"`).FindAllString(string(fixed), -1)
		if got := strings.ReplaceAll(strings.Join(paths, " "), `"`, ""); got != want {
			t.Errorf("%s\ngot %q, want %q", source, got, want)
		}
	}
}
