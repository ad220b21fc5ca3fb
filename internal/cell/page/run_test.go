package page_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"
)

// outputs runs programs that print nothing before their main, and returns what each prints.
// They are packages of one program, because a link takes longer than all the rest.
func outputs(t *testing.T, sources []string) []string {
	t.Helper()
	files := fstest.MapFS{"go.mod": {Data: []byte("module cells\ngo 1.26\n")}}
	imports, calls := "", ""
	for i, source := range sources {
		source = strings.Replace(source, "package main", "package cell", 1) + "\nfunc Main() { main() }\n"
		files[fmt.Sprintf("cell%d/cell.go", i)] = &fstest.MapFile{Data: []byte(source)}
		imports += fmt.Sprintf("import cell%d \"cells/cell%[1]d\"\n", i)
		calls += fmt.Sprintf("cell%d.Main()\nfmt.Print(\"\\f\")\n", i)
	}
	main := "package main\nimport \"fmt\"\n" + imports + "func main() {\n" + calls + "}"
	files["main.go"] = &fstest.MapFile{Data: []byte(main)}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("go", "run", ".")
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return strings.Split(string(out), "\f")
}
