package translation

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/base/simplified"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

// Course returns the files of a course with its README and its notebooks in Chinese.
// The notebooks still have their English outputs. A cell that keeps its English is named in the log.
func Course(files map[string][]byte, language lang.Language, log io.Writer) (map[string][]byte, error) {
	convert := func(traditional string) string { return traditional }
	if language == lang.Simplified {
		convert = simplified.Convert
	}
	translated := map[string][]byte{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if path.Ext(name) != ".ipynb" || Of(name) == "" {
			continue
		}
		english, err := notebook.Parse(files[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		nb, err := Apply(english, Of(name), convert)
		if err != nil {
			fmt.Fprintf(log, "%s keeps some English:\n%v\n", name, err)
		}
		own := map[string]any{"lang": string(language)}
		maps.Copy(own, edition.Settings(nb))
		if own["course"] != nil {
			own["course"] = language.Say("Classic neural networks in Go")
		}
		nb.Metadata["nnlab"] = own
		translated[name], err = nb.Bytes()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	if len(translated) == 0 {
		return nil, errors.New("this nnlab was built for a class, and carries the course in one language only")
	}
	course := maps.Clone(files)
	maps.Copy(course, translated)
	course["README.md"] = []byte(convert(Of("course-readme")))
	return course, nil
}
