package notebook

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/base/lang"
)

// settingNames are all that a notebook's metadata may hold under "nnlab".
var settingNames = []string{
	"title", "course", "author", "authors", "date", "edition", "files", "lang", "symbols", "variant",
}

// Settings is what a notebook's metadata says under "nnlab", but for the title block.
type Settings struct {
	Reader  lang.Reader
	Edition string   // that the notebook was cut as, or "" for a lecturer's own
	Files   []string // paths and patterns, from the notebook's folder, of files that go with it
}

// ParseSettings checks and returns the settings in a notebook's metadata.
func ParseSettings(metadata map[string]any) (Settings, error) {
	own, isObject := metadata["nnlab"].(map[string]any)
	if !isObject && metadata["nnlab"] != nil {
		return Settings{}, fmt.Errorf(`"nnlab" in the notebook's metadata must be an object, such as {"lang": %q}`,
			lang.Traditional)
	}
	for _, name := range slices.Sorted(maps.Keys(own)) {
		if !slices.Contains(settingNames, name) {
			return Settings{}, fmt.Errorf(`the notebook's metadata has %q under "nnlab", where the settings are %s`,
				name, strings.Join(settingNames, ", "))
		}
	}
	reader, err := lang.FromSettings(own)
	if err != nil {
		return Settings{}, err
	}
	files, isList := stringList(own["files"])
	if !isList {
		return Settings{}, fmt.Errorf(`"files" in the notebook's metadata must be a list, such as [%q]`, "sets/*.csv")
	}
	edition, _ := own["edition"].(string)
	return Settings{Reader: reader, Edition: edition, Files: files}, nil
}

// stringList returns the strings in a JSON list, and whether value is absent or a list of nothing else.
func stringList(value any) (texts []string, ok bool) {
	switch list := value.(type) {
	case []string:
		return list, true
	case []any:
		for _, item := range list {
			if text, ok := item.(string); ok {
				texts = append(texts, text)
			}
		}
		return texts, len(texts) == len(list)
	}
	return nil, value == nil
}
