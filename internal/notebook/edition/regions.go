package edition

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A region is a part of a cell between two lines that mark it for nbgrader.
type region struct {
	name       string
	begin, end marker
}

var (
	solutionRegion  = newRegion("SOLUTION")
	lecturerRegions = []region{newRegion("HIDDEN TESTS"), newRegion("MARK SCHEME")}
)

func newRegion(name string) region {
	return region{name: name, begin: newMarker("BEGIN " + name), end: newMarker("END " + name)}
}

// A marker finds the words that begin or end a region.
type marker struct{ pattern *regexp.Regexp }

// newMarker finds words anywhere on a line if they are in capitals, as nbgrader does.
// In another case they must be all of the line, or all of a comment at its end.
func newMarker(words string) marker {
	words = strings.ReplaceAll(words, " ", `[ \t_-]+`)
	return marker{regexp.MustCompile(words + `|(^|//|/\*|#|<!--)\W*(?i:` + words + `)\W*$`)}
}

var codeSpan = regexp.MustCompile("`[^`]*`")

// isOn reports whether the line has the marker. One that stands between backticks is only spoken of.
func (m marker) isOn(line string) bool {
	// With an odd number of backticks, a raw string starts or ends here, and they do not pair up.
	if strings.Count(line, "`")%2 == 0 {
		line = codeSpan.ReplaceAllString(line, "code")
	}
	return m.pattern.MatchString(line)
}

// isIn reports whether such a region begins in source.
func (r region) isIn(source string) bool {
	return slices.ContainsFunc(strings.Split(source, "\n"), r.begin.isOn)
}

// replace puts a line, or with "" nothing, in the place of each such region of source.
func (r region) replace(source, with string) (string, error) {
	var kept strings.Builder
	inside := false
	for line := range strings.Lines(source) {
		switch begins, ends := r.begin.isOn(line), r.end.isOn(line); {
		case begins && inside, ends && !begins && !inside:
			return "", fmt.Errorf("its lines BEGIN %s and END %[1]s do not come in pairs", r.name)
		case begins:
			inside = !ends
			if with != "" {
				indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
				kept.WriteString(indent + with + "\n")
			}
		case ends:
			inside = false
		case !inside:
			kept.WriteString(line)
		}
	}
	if inside {
		return "", fmt.Errorf("it has BEGIN %s and no END %[1]s", r.name)
	}
	if kept.String() == source {
		return source, nil
	}
	return strings.TrimRight(kept.String(), "\n"), nil
}

// hasRegion reports whether a region of any kind begins in source.
func hasRegion(source string) bool {
	return solutionRegion.isIn(source) ||
		slices.ContainsFunc(lecturerRegions, func(r region) bool { return r.isIn(source) })
}
