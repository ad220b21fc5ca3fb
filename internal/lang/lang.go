// Package lang words nnlab's messages in the reader's language. The library, the kernel's front and the command share it.
package lang

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Language is named by its BCP 47 tag. The zero value words messages in English.
type Language string

// The languages that nnlab writes.
const (
	English     Language = "en"
	Traditional Language = "zh-TW" // Chinese as in Taiwan
	Simplified  Language = "zh-CN" // Chinese as on the mainland
)

// Variable is the environment variable that names a program's language.
const Variable = "NNLAB_LANG"

// Parse returns the language with this name, as a tag (zh-TW, zh-Hant) or a locale (zh_TW.UTF-8). No name means English.
func Parse(name string) (Language, error) {
	tag, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(name)), ".")
	switch strings.ReplaceAll(tag, "_", "-") {
	case "", "en", "en-us", "en-gb":
		return English, nil
	case "zh-tw", "zh-hant", "zh-hant-tw":
		return Traditional, nil
	case "zh-cn", "zh-hans", "zh-hans-cn":
		return Simplified, nil
	}
	return English, fmt.Errorf("there is no language %q: choose %s, %s (traditional Chinese) or %s (simplified Chinese)",
		name, English, Traditional, Simplified)
}

// settingNames are all that a notebook's metadata may hold under "nnlab".
var settingNames = []string{"title", "course", "author", "authors", "date", "edition", "lang", "symbols"}

// OfNotebook returns the language that a notebook's metadata asks for. It checks all that stands under "nnlab" there.
func OfNotebook(metadata map[string]any) (Language, error) {
	own, isObject := metadata["nnlab"].(map[string]any)
	if !isObject && metadata["nnlab"] != nil {
		return English, fmt.Errorf(`"nnlab" in the notebook's metadata must be an object, such as {"lang": %q}`, Traditional)
	}
	for _, name := range slices.Sorted(maps.Keys(own)) {
		if !slices.Contains(settingNames, name) {
			return English, fmt.Errorf(`the notebook's metadata has %q under "nnlab", where the settings are %s`,
				name, strings.Join(settingNames, ", "))
		}
	}
	if own["lang"] == nil {
		return English, nil
	}
	language, err := Parse(fmt.Sprint(own["lang"]))
	if err != nil {
		return English, fmt.Errorf(`"lang" in the notebook's metadata: %w`, err)
	}
	return language, nil
}
