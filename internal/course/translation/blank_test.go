package translation

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/base/shipped"
)

func TestTheBlankLectureIsKnownInEveryLanguage(t *testing.T) {
	english := map[string][]byte{shipped.BlankLecture: shipped.Files()[shipped.BlankLecture]}
	traditional, _ := Course(english, lang.Traditional, io.Discard)
	simplified, _ := Course(english, lang.Simplified, io.Discard)
	path := filepath.Join(t.TempDir(), filepath.Base(shipped.BlankLecture))
	for i, files := range []map[string][]byte{english, traditional, simplified} {
		blank := files[shipped.BlankLecture]
		for want, content := range [][]byte{blank, bytes.Replace(blank, []byte("# "), []byte("# 1. "), 1)} {
			if err := os.WriteFile(path, content, 0o666); err != nil {
				t.Fatal(err)
			}
			if got := len(WithoutBlank([]string{"other.ipynb", path})) - 1; got != want {
				t.Errorf("course %d keeps %d lectures, want %d", i, got, want)
			}
		}
	}
}
