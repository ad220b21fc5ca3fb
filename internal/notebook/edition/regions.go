package edition

import (
	"fmt"
	"regexp"
	"strings"
)

// A region is a part of a cell between two lines that mark it for nbgrader.
type region struct {
	name         string
	begins, ends *regexp.Regexp
}

var (
	solutionRegion  = newRegion("SOLUTION")
	lecturerRegions = []region{newRegion("HIDDEN TESTS"), newRegion("MARK SCHEME")}
)

func newRegion(name string) region {
	// nbgrader finds the capitals anywhere on a line. In backticks they are only spoken of.
	marker := func(word string) *regexp.Regexp {
		return regexp.MustCompile("(?m)^[^`\\n]*" + word + " " + name + `|^\W*(?i:` + word + " +" + name + `)\W*$`)
	}
	return region{name: name, begins: marker("BEGIN"), ends: marker("END")}
}

// replace puts a line, or with "" nothing, in the place of each such region of source.
func (r region) replace(source, with string) (string, error) {
	var kept strings.Builder
	inside := false
	for line := range strings.Lines(source) {
		switch begins, ends := r.begins.MatchString(line), r.ends.MatchString(line); {
		case begins && inside, ends && !begins && !inside:
			return "", fmt.Errorf("its lines BEGIN %s and END %[1]s do not come in pairs", r.name)
		case begins:
			inside = !ends
			if with != "" {
				kept.WriteString(line[:len(line)-len(strings.TrimLeft(line, " \t"))] + with + "\n")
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
