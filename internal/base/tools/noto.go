package tools

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// Subsetter cuts a font down to the characters and the weight that a handout needs.
var Subsetter = Tool{Program: "hb-subset", Package: "harfbuzz", Version: "14.6.0", Oldest: "8.0"}

// The files of Noto Sans CJK, for traditional and for simplified Chinese. Each has every weight.
const (
	NotoTraditional = "NotoSansCJKtc-VF.ttf"
	NotoSimplified  = "NotoSansCJKsc-VF.ttf"
)

// NotoFolder returns the folder of those files, and installs them if need be.
func NotoFolder(ctx context.Context, log io.Writer) (string, error) {
	noto := Tool{Package: "font-ttf-noto-cjk", Version: "2.004"}
	dir, err := Cached(ctx, noto.folder(), log, func(dir string) error {
		install, err := noto.installer(ctx, log)
		if err != nil {
			return err
		}
		defer Progress(log, "installing "+noto.Package)()
		if err := install(dir); err != nil {
			return fmt.Errorf("installing %s %s: %w", noto.Package, noto.Version, err)
		}
		faces, err := os.ReadDir(filepath.Join(dir, "fonts"))
		for _, face := range faces {
			if !slices.Contains([]string{NotoTraditional, NotoSimplified}, face.Name()) {
				_ = os.Remove(filepath.Join(dir, "fonts", face.Name())) // 36 MB each
			}
		}
		return err
	})
	return filepath.Join(dir, "fonts"), err
}
