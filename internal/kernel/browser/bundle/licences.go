package bundle

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/base/coursedir"
)

// modulesOf returns the folders of the modules other than nnlab's that the packages are from, by the modules' paths.
func modulesOf(packages map[string]listed) map[string]string {
	modules := map[string]string{}
	for _, p := range packages {
		if p.Module != nil && p.Module.Dir != "" && p.Module.Path != coursedir.Module {
			modules[p.Module.Path] = p.Module.Dir
		}
	}
	return modules
}

var licencePath = regexp.MustCompile(`(?i)licenses/|(^|/)(licen[cs]e|copying|notice|patents|authors|ofl)([-._][^/]*)?$`)

// licences returns the licences of Go, of the course's library with its face and data, and of every module in a bundle.
func (b *builder) licences(packages []listed, coreModules map[string]string) (string, error) {
	trees := maps.Clone(coreModules)
	for _, p := range packages {
		maps.Copy(trees, modulesOf(map[string]listed{"": p}))
	}
	trees["Go/src"] = filepath.Join(b.goRoot, "src") // with the modules that it and its tools have copies of
	trees["nnlab/internal"] = filepath.Join(b.course.Root, "internal")
	files := map[string]string{
		"Go/LICENSE":           filepath.Join(b.goRoot, "LICENSE"),
		"nnlab/LICENSE":        filepath.Join(b.course.Root, "LICENSE"),
		"nnlab/data/README.md": filepath.Join(b.course.Root, "data", "README.md"),
	}
	if _, err := os.Stat(files["Go/LICENSE"]); err != nil { // Homebrew keeps it above, and Debian elsewhere
		files["Go/LICENSE"] = filepath.Join(b.goRoot, "src", "vendor", "golang.org", "x", "text", "LICENSE")
	}
	for title, dir := range trees {
		err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.Name() == "testdata":
				return fs.SkipDir
			case !entry.IsDir() && filepath.Ext(name) != ".go" && licencePath.MatchString(name):
				files[title+"/"+name] = filepath.Join(dir, name)
			}
			return nil
		})
		if err != nil {
			return "", err
		}
	}
	var all strings.Builder
	for _, title := range slices.Sorted(maps.Keys(files)) {
		text, err := os.ReadFile(files[title])
		if err != nil {
			return "", fmt.Errorf("a site must carry the licences of what is in it: %w", err)
		}
		all.WriteString(Licence(title, string(text)))
	}
	return all.String(), nil
}

// Licence returns a licence under a heading, as [Bundle.Licences] has each.
func Licence(title, text string) string {
	return fmt.Sprintf("%s\n%s\n\n%s\n\n\n", title, strings.Repeat("=", len(title)), strings.TrimSpace(text))
}
