//go:build e2e

package simd

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestAssemblyIsCurrent(t *testing.T) {
	const assembly, stubs = "loops_amd64.s", "stubs_amd64.go"
	dir := t.TempDir()
	for _, args := range [][]string{
		{".", "-out", filepath.Join(dir, assembly), "-stubs", filepath.Join(dir, stubs), "-pkg", "simd"},
		{"./neon", dir},
	} {
		generate := exec.Command("go", append([]string{"run", "-C", "asm"}, args...)...)
		generate.Env = append(os.Environ(), "GOWORK=off")
		if out, err := generate.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
	for _, name := range []string{assembly, stubs, "loops_arm64.s", "stubs_arm64.go"} {
		if !bytes.Equal(afterFirstLine(t, name), afterFirstLine(t, filepath.Join(dir, name))) {
			t.Errorf("%s is out of date: run go generate ./nnlib/internal/simd", name)
		}
	}
}

// afterFirstLine leaves out the line that names the generator's arguments.
func afterFirstLine(t *testing.T, path string) []byte {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := bytes.Cut(text, []byte("\n"))
	return rest
}
