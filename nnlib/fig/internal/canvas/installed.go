package canvas

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/image/font/sfnt"
)

// installedFonts is asked only for a character that the embedded faces lack.
var installedFonts = sync.OnceValue(func() []string {
	home, _ := os.UserHomeDir() // without one, its folders are not found
	return fontFiles(
		filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "fonts"),
		filepath.Join(home, ".fonts"), "/usr/local/share/fonts", "/usr/share/fonts",
		filepath.Join(os.Getenv("CONDA_PREFIX"), "fonts"),
		filepath.Join(home, "Library", "Fonts"), "/Library/Fonts", "/System/Library/Fonts",
		filepath.Join(os.Getenv("WINDIR"), "Fonts"), "/mnt/c/Windows/Fonts", // the second under WSL
	)
})

// fontFiles lists the fonts in some folders, those first that best match plain sans-serif text.
func fontFiles(folders ...string) (paths []string) {
	for _, folder := range folders {
		if !filepath.IsAbs(folder) {
			continue
		}
		// what cannot be read is passed over
		_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
			isStandIn := strings.Contains(path, "LastResort") // macOS's font of boxes
			extension := strings.ToLower(filepath.Ext(path))
			if !isStandIn && slices.Contains([]string{".ttf", ".otf", ".ttc", ".otc"}, extension) {
				paths = append(paths, path)
			}
			return nil
		})
	}
	slices.SortStableFunc(paths, func(a, b string) int { return oddness(a) - oddness(b) })
	return paths
}

// oddness judges a font by its file's name. A variable font (VF) is drawn at its thinnest.
func oddness(path string) (n int) {
	name := strings.ToLower(filepath.Base(path))
	for _, word := range strings.Fields("bold italic oblique light thin black medium serif mono vf unifont") {
		if strings.Contains(name, word) {
			n++
		}
	}
	return n
}

// needsShaping reports whether a character's script joins or reorders its letters, as Arabic and the
// scripts of India do. Drawn one by one, they would spell something else.
func needsShaping(r rune) bool {
	return r >= 0x0590 && r <= 0x0dff || r >= 0x0f00 && r <= 0x109f || r >= 0x1780 && r <= 0x18af
}

// searchFonts calls try with each of the fonts, until it returns true.
func searchFonts(paths []string, try func(*sfnt.Font) bool) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		file, err := os.Open(path)
		if err != nil {
			return false
		}
		defer file.Close()
		faces, err := sfnt.ParseCollectionReaderAt(file)
		if err != nil {
			return false
		}
		face, err := faces.Font(0) // the others of a collection are its variants
		return err == nil && try(face)
	})
}
