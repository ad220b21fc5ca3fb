package lang

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/simplified"
)

var update = flag.Bool("update", false, "derive zh-CN.txt anew")

func TestSimplifiedIsDerivedFromTraditional(t *testing.T) {
	_, pairs, _ := strings.Cut(traditionalText, "\n\n")
	want := "# Generated from zh-TW.txt by `go test ./internal/lang -update`. DO NOT EDIT.\n\n" + simplified.Convert(pairs)
	if *update {
		if err := os.WriteFile("zh-CN.txt", []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if simplifiedText != want {
		t.Error("zh-CN.txt is out of date: run go test ./internal/lang -update")
	}
}
