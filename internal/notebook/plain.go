package notebook

import (
	"cmp"
	"regexp"
	"strings"
)

var terminalCodes = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)

// Plain returns the text of an output without colours, and with only the last state of a progress line.
func (o Output) Plain() string {
	text := cmp.Or(o.Text, o.Data.Text("text/plain"), strings.Join(o.Traceback, "\n"), o.ErrorValue, o.ErrorName)
	lines := strings.Split(terminalCodes.ReplaceAllString(text, ""), "\n")
	for i, line := range lines {
		line = strings.TrimRight(line, "\r")
		var shown []rune
		for _, r := range line[strings.LastIndexByte(line, '\r')+1:] {
			if r == '\b' {
				shown = shown[:max(0, len(shown)-1)]
			} else {
				shown = append(shown, r)
			}
		}
		lines[i] = string(shown)
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}
