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
		src.text = rest
		src.before = 1
		if given == 0 {
			src.separator = rune(first[4])
		}
	}
	if src.separator == 0 {
		src.text, src.separator = guessWithWideForms(text)
	}
	if src.separator == ' ' {
		return spaced(src)
	}
	return src
}

// enoughText is how many bytes a separator is judged by. A wrong one and a quotation mark can make one cell of a file.
const enoughText = 4 << 20

// wideForms pairs what a Chinese keyboard types for a separator with that separator.
var wideForms = [][2]string{{"，", ","}, {"；", ";"}, {"\u3000", " "}}

// guessWithWideForms guesses the separator. Where full-width forms part the numbers,
// it returns the text with plain ones.
func guessWithWideForms(text string) (string, rune) {
	start := text[:min(len(text), enoughText)]
	separator, best := guessSeparator(start)
	for _, forms := range wideForms {
		if !strings.Contains(start, forms[0]) {
			continue
		}
		plain, f := guessSeparator(replaceUnquoted(start, forms[0], forms[1]))
		if string(plain) == forms[1] && f.beats(best) {
			return replaceUnquoted(text, forms[0], forms[1]), plain
		}
	}
	return text, separator
}

func replaceUnquoted(text, wide, plain string) string {
	parts := strings.Split(text, `"`)
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.ReplaceAll(parts[i], wide, plain)
	}
	return strings.Join(parts, `"`)
}

func guessSeparator(text string) (chosen rune, best fit) {
	chosen = ','
	for _, separator := range separators {
		if !strings.ContainsRune(text, separator) {
			continue
		}
		if f := (source{text: text, separator: separator}).fit(); f.score > best.score {
			best = f
			chosen = separator
		}
	}
	if !strings.ContainsAny(text, " \t") {
		return chosen, best
	}
	if bySpaces := (source{text: strings.ReplaceAll(text, "\t", " "), separator: ' '}).fit(); bySpaces.beats(best) {
		return ' ', bySpaces
	}
	return chosen, best
}

// beats is the test for a separator that names and titles have too, such as a space:
// it must do better than the other, and must part numbers.
func (f fit) beats(other fit) bool { return f.rows > other.rows && 2*f.numbered >= f.rows }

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
		f := byWidth[len(cells)]
		numbers := count(cells, isNumber)
		f.width = len(cells)
		f.rows++
		f.numbered += min(numbers, 1)
		f.score += 1 + float64(numbers)/float64(len(cells))
		byWidth[f.width] = f
		if f.score > best.score {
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
		if !strings.Contains(cell, " ") {
			return false
		}
		parts := strings.Fields(cell)
		numbers := count(parts, isNumber)
		// With a no-break space, 1 250 would be one number.
		return numbers > 2 && strings.Contains(cell, ".") ||
			numbers == len(parts) && !isNumber(strings.Join(parts, "\u00a0"))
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
	namesFirst := !slices.ContainsFunc(lines, func(line string) bool {
		first, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		return isNumber(first)
	})
	begun := false
	for i, line := range lines {
		comment, isComment := strings.CutPrefix(strings.TrimSpace(line), "#")
		if isComment && namesFirst && !strings.HasPrefix(comment, " ") { // #ff0000 3 4 is a sample
			cells := strings.Fields(line)
			isComment = len(cells) != width || !slices.ContainsFunc(cells, isNumber)
		}
		switch {
		case isComment && !begun && len(strings.Fields(comment)) == width && src.dimension == 0 &&
			count(strings.Fields(comment), isNumber) < width:
			lines[i] = comment // NumPy and gnuplot put the header in a comment
		case isComment:
			lines[i] = ""
			src.comments = append(src.comments, src.before+i+1)
		case strings.TrimSpace(line) == "":
		case !begun && src.dimension == 0 && somPakHeader.MatchString(line) && statesWidth(line, width):
			src.dimension, _ = strconv.Atoi(strings.Fields(line)[0]) // it is at most width
			lines[i] = ""
		default:
			lines[i] = strings.TrimSpace(line)
			begun = true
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
