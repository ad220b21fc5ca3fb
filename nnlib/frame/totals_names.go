package frame

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A name adds to the evidence of a row's arithmetic, and is by itself a reason to ask. It never drops a row.
var (
	sumName = regexp.MustCompile(
		`^(?i:(grand |overall |sub-? ?)?(totals?|sums?|summe|gesamt))([ .:(].*)?$|([合總总小共] *[計计]|[總总][和分])[:：]?$`)
	meanName = regexp.MustCompile(`^(?i:(grand |overall )?(means?|averages?|avg))([ .:(].*)?$|平均[值數数分]?[:：]?$`)
)

// nameEvidence returns the bits that the name of row i adds. A word for the mean may also be a grade.
func (g *grid) nameEvidence(i int) float64 {
	switch name := g.names[g.place(i)]; {
	case name == "":
		return 0
	case sumName.MatchString(name):
		return strong - 1
	}
	return weak + 2
}

// knownNames returns the cells of these columns that say Total, Mean or the like, by the place of their rows.
func knownNames(columns [][]string) map[int]string {
	names := map[int]string{}
	for _, texts := range columns {
		places := map[string][]int{}
		for i, text := range texts {
			if mayBeKnown(text) && (places[text] != nil || sumName.MatchString(text) || meanName.MatchString(text)) {
				places[text] = append(places[text], i)
			}
		}
		for name, rows := range places {
			if meanName.MatchString(name) && isClass(rows) {
				continue
			}
			for _, i := range rows {
				names[i] = name
			}
		}
	}
	return names
}

// mayBeKnown spares most texts the patterns, which are slow.
func mayBeKnown(text string) bool {
	if len(text) < 3 {
		return false
	}
	switch string([]byte{text[0] | 0x20, text[1] | 0x20, text[2] | 0x20}) { // in lower case
	case "gra", "ove", "sub", "tot", "sum", "ges", "mea", "ave", "avg":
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

// findNames returns the rows that are called totals though their numbers do not show it, with the foot below them.
func (g *grid) findNames(firstIsSample bool) (f finding) {
	uses := map[string]int{}
	for _, name := range g.names {
		uses[name]++
	}
	for _, i := range slices.Sorted(maps.Keys(g.names)) {
		name := g.names[i]
		isSum := sumName.MatchString(name)
		if g.len() == 1 || i == 0 && firstIsSample || !isSum && uses[name] > 1 {
			continue
		}
		if i > 0 && g.len()-i <= longestFoot {
			samples := g.newBlock()
			samples.add(0, i)
			if foot := samples.weighFoot(i + 1); len(foot.strays) == 0 {
				return finding{rows: g.include(f.rows, i, g.len()), bits: weak}
			}
		}
		if i == 0 || isSum && !strings.Contains(name, " ") { // not a title such as "Total Recall"
			f = finding{rows: g.include(f.rows, i, i+1), bits: weak}
		}
	}
	return f
}
