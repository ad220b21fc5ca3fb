// Package simplified turns Taiwan's Chinese into the mainland's, with OpenCC's dictionaries and a glossary.
package simplified

import (
	"embed"
	"maps"
	"slices"
	"strings"
	"sync"
)

//go:embed glossary.txt opencc/*.txt
var dictionaries embed.FS

// Convert writes text in simplified characters, with the mainland's terms and quotation marks.
// It changes nothing but Chinese.
func Convert(text string) string { return characters().Replace(terms().Replace(text)) }

// The two stages of OpenCC's conversion tw2sp, with the glossary before them.
var (
	terms      = stage("glossary", "opencc/TWPhrasesRev", "opencc/TWVariantsRevPhrases", "opencc/TWVariantsRev")
	characters = stage("opencc/TSPhrases", "opencc/TSCharacters")
)

// stage replaces the longest match of the first dictionary that has one.
func stage(names ...string) func() *strings.Replacer {
	return sync.OnceValue(func() *strings.Replacer {
		var pairs []string
		for _, name := range names {
			words := read(name)
			longestFirst := func(a, b string) int { return len(b) - len(a) }
			for _, word := range slices.SortedFunc(maps.Keys(words), longestFirst) {
				pairs = append(pairs, word, words[word])
			}
		}
		return strings.NewReplacer(pairs...)
	})
}

// read returns a dictionary. A line has a word and its renderings, the usual one first.
func read(name string) map[string]string {
	content, err := dictionaries.ReadFile(name + ".txt")
	if err != nil {
		panic(err) // it is embedded
	}
	words := map[string]string{}
	for line := range strings.Lines(string(content)) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[0] != "#" {
			words[fields[0]] = fields[1]
		}
	}
	return words
}
