package frame

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// separators lists what can stand between cells, besides runs of spaces. The earlier wins a tie.
const separators = "\t;,|"

// separate settles the separator: the given one, or that of a sep= line, or the one that fits best.
func separate(text string, given rune) source {
	src := source{text: text, separator: given}
	first, rest, _ := strings.Cut(text, "\n")
	first = strings.Trim(first, `" `)
	if len(first) > 4 && strings.EqualFold(first[:4], "sep=") && strings.Trim(first[4:], separators) == "" {
		src.text, src.skipped = rest, 1
		if given == 0 {
			src.separator = rune(first[4])
		}
	}
	if src.separator == 0 {
		src.separator = guessSeparator(text)
	}
	if src.separator == ' ' {
		return spaced(src)
	}
	return src
}

func guessSeparator(text string) rune {
	const enough = 4 << 20 // bytes; a wrong separator and a quotation mark can make one cell of a whole file
	text = text[:min(len(text), enough)]
	best, chosen := fit{}, ','
	for _, separator := range separators {
		if f := (source{text: text, separator: separator}).fit(); f.score > best.score {
			best, chosen = f, separator
		}
	}
	// Names and titles have spaces too, so spaces must do better than the others, and must part numbers.
	bySpaces := source{text: strings.ReplaceAll(text, "\t", " "), separator: ' '}.fit()
	if bySpaces.rows > best.rows && 2*bySpaces.numbered >= bySpaces.rows && bySpaces.numbered > 0 {
		return ' '
	}
	return chosen
}

// fit describes the largest set of rows that a separator cuts to one width.
type fit struct {
	width, rows int
	numbered    int     // the rows with a number in them
	score       float64 // 1 for each row, and up to 1 more as its cells are numbers
}

func (src source) fit() (best fit) {
	sample, _ := src.sample() // a fault in the quotes only shortens the sample
	byWidth := map[int]fit{}
	cut := 0
	for _, r := range sample {
		cells := r.cells
		if src.separator == ' ' {
			cells = cells[:extent(cells)]
		}
		if len(cells) < 2 || slices.ContainsFunc(cells, src.isUncut) {
			continue
		}
		cut++
		f, numbers := byWidth[len(cells)], count(cells, isNumber)
		f.width = len(cells)
		f.rows++
		f.numbered += min(numbers, 1)
		f.score += 1 + float64(numbers)/float64(len(cells))
		if byWidth[f.width] = f; f.score > best.score {
			best = f
		}
	}
	if src.separator != ',' && cut < 2 && len(sample) > 2 {
		return fit{} // a stray character in a file of one column
	}
	return best
}

// isUncut recognises a cell that is plainly several, which tells against spaces, or against tabs alone.
func (src source) isUncut(cell string) bool {
	switch src.separator {
	case ' ':
		return strings.ContainsAny(cell, separators) && !strings.Contains(cell, " ") && isWord(cell)
	case '\t':
		return strings.Contains(cell, ".") && count(strings.Fields(cell), isNumber) > 2
	}
	return false
}

// somPakHeader matches the first line of SOM_PAK's files: how many numbers a row has and, for a map, its shape.
var somPakHeader = regexp.MustCompile(`^ *([1-9]\d*)( +(hexa|rect) .*)? *$`)

// spaced prepares a file whose cells are parted by runs of spaces and tabs. It blanks the lines
// that are not part of the table, since their words would pass for cells.
func spaced(src source) source {
	src.text = strings.ReplaceAll(src.text, "\t", " ")
	width := src.fit().width
	lines := strings.Split(src.text, "\n")
	begun := false
	for i, line := range lines {
		comment, isComment := strings.CutPrefix(strings.TrimSpace(line), "#")
		switch {
		case isComment:
			lines[i] = ""
			if !begun && len(strings.Fields(comment)) == width && src.dimension == 0 {
				lines[i] = comment // NumPy and gnuplot put the header in a comment
			}
		case strings.TrimSpace(line) == "":
		case !begun && src.dimension == 0 && somPakHeader.MatchString(line) && statesWidth(line, width):
			src.dimension, _ = strconv.Atoi(strings.Fields(line)[0]) // it is at most width
			lines[i] = ""
		default:
			lines[i], begun = strings.TrimSpace(line), true
		}
	}
	src.text = strings.Join(lines, "\n")
	return src
}

// statesWidth reports whether a line starts with a number that suits rows of that width, which may end in labels.
func statesWidth(line string, width int) bool {
	n, err := strconv.Atoi(strings.Fields(line)[0])
	return err == nil && n <= width && width > 1
}
