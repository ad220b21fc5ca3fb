package lang

import (
	_ "embed"
	"strings"
	"sync"
)

var (
	//go:embed zh-TW.txt
	traditionalText string
	//go:embed zh-CN.txt
	simplifiedText string

	// A catalogue is read when it is first needed, so English costs nothing.
	catalogues = map[Language]func() map[Message]string{
		Traditional: sync.OnceValue(func() map[Message]string { return readCatalogue(traditionalText) }),
		Simplified:  sync.OnceValue(func() map[Message]string { return readCatalogue(simplifiedText) }),
	}
)

// Translate returns the message in the language, with its slots still empty. One that has no translation stays English.
func (l Language) Translate(m Message) string {
	if catalogue := catalogues[l]; catalogue != nil {
		if wording, found := catalogue()[m]; found {
			return wording
		}
	}
	return string(m)
}

// readCatalogue reads pairs of lines: a message after "- ", and its translation after "+ ". In both, ⏎ breaks the line.
func readCatalogue(text string) map[Message]string {
	catalogue := map[Message]string{}
	var latest Message
	for line := range strings.Lines(text) {
		mark, content := line[0], strings.ReplaceAll(strings.TrimSpace(line[1:]), "⏎", "\n")
		switch mark {
		case '-':
			latest = Message(content)
		case '+':
			catalogue[latest] = content
		}
	}
	return catalogue
}
