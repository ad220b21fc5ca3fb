package frame

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A name adds to the evidence of a sum or a mean, and is by itself cause to ask. It never drops a row.
var (
	// sumName matches what only a row of totals is called.
	sumName = regexp.MustCompile(
		`^(?i:(grand |overall |sub-? ?)?(totals?|sums?|summe|gesamt))( ?[.:(].*)?$|([合總总小共] *[計计]|[總总][和分])[:：]?$`)
	// likelyName matches what a sample may be called too, such as the grade "average" or the film "Total Recall".
	likelyName = regexp.MustCompile(
		`^(?i:(grand |overall )?(totals?|sums?|means?|medians?|averages?|avg))([ .:(].*)?$|平均[值數数分]?[:：]?$`)
)

// addNames records the evidence of each cell of a column that says Total, Mean or the like.
func (g *grid) addNames(texts []string) {
	places := map[string][]int{}
	for i, text := range texts {
		if mayBeKnown(text) && (places[text] != nil || sumName.MatchString(text) || likelyName.MatchString(text)) {
			places[text] = append(places[text], i)
		}
	}
	for name, rows := range places {
		bits := weak
		if sumName.MatchString(name) {
			bits = strong
		} else if isClass(rows) {
			continue
		}
		for _, i := range rows {
			g.names[g.numbers[i]] = max(g.names[g.numbers[i]], bits)
		}
	}
}

// mayBeKnown spares most texts the patterns, which are slow.
func mayBeKnown(text string) bool {
	if len(text) < 3 {
		return false
	}
	switch string([]byte{text[0] | 0x20, text[1] | 0x20, text[2] | 0x20}) { // in lower case
	case "gra", "ove", "sub", "tot", "sum", "ges", "mea", "med", "ave", "avg":
		return true
	}
	return utf8.RuneCountInString(text) < len(text) && strings.ContainsAny(text, "計计總总均")
}

// isClass reports whether rows with one label come too close to each be the mean of a group.
func isClass(places []int) bool {
	for k := 1; k < len(places); k++ {
		if places[k]-places[k-1] < 3 {
			return true
		}
	}
	return false
}

// isNamedAsFoot reports whether the name of row i is by itself cause to ask if the samples end above it.
func (g *grid) isNamedAsFoot(i int) bool {
	bits := g.names[g.numbers[i]]
	return bits == strong || bits == weak && i == g.len()-1
}

// withSumNames adds to a doubtful finding each row that is called a sum, whatever its numbers.
func (g *grid) withSumNames(f finding) finding {
	isSum := func(number int) bool { return g.names[number] == strong }
	f.strays = slices.DeleteFunc(f.strays, isSum)
	f.rows = slices.DeleteFunc(f.rows, isSum)
	for number := range g.names {
		if isSum(number) {
			f.rows = append(f.rows, number)
		}
	}
	return f
}
