package markup

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Markdown takes ** between a mark of punctuation and a letter, as in **注意：**考試, for asterisks.
// Chinese has no space to put there, so while it is parsed they get a letter on each side.
const letterLike = "\uF8F2"

var stars = regexp.MustCompile(`\*+`)

func cushionStars(text string) string {
	var cushioned strings.Builder
	done := 0
	for _, at := range stars.FindAllStringIndex(text, -1) {
		before, _ := utf8.DecodeLastRuneInString(text[:at[0]])
		after, _ := utf8.DecodeRuneInString(text[at[1]:])
		within := at[0] > 0 && at[1] < len(text) && before != '\\' && !unicode.IsSpace(before) && !unicode.IsSpace(after)
		if within && (isWide(before) || isWide(after)) {
			cushioned.WriteString(text[done:at[0]] + letterLike + text[at[0]:at[1]] + letterLike)
			done = at[1]
		}
	}
	return cushioned.String() + text[done:]
}

func isWide(r rune) bool {
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}
