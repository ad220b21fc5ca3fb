package frame

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// separators lists what can stand between cells. The earlier wins a tie.
const separators = "\t;,|"

// source is a file as text. It is cut into cells here and not by encoding/csv,
// which alone takes longer than all of Read may, and cannot share a file between threads.
type source struct {
	text      string
	separator byte
	skipped   int  // rows before the text
	workbook  bool // so its rows may stop short, and its points are decimal points
	widest    int  // of a workbook's rows
}

// record locates a row that is not empty.
type record struct {
	start, end uint32 // in the text
	row        int32  // as a spreadsheet numbers it
}

func (src source) line(r record) string { return src.text[r.start:r.end] }

// records finds the first rows that are not empty, at most limit of them.
func (src source) records(limit int) ([]record, error) {
	var found []record
	if limit > sampleRows {
		found = make([]record, 0, min(limit, strings.Count(src.text, "\n")+1))
	}
	for start, row := 0, src.skipped+1; start < len(src.text) && len(found) < limit; row++ {
		if src.text[start] == '\n' {
			start++
			continue
		}
		length, closed := src.recordLength(src.text[start:])
		if !closed {
			return found, fmt.Errorf(`row %d opens a quotation mark that is not closed: remove it, or write the cell as "a ""quoted"" word"`, row)
		}
		if !src.isEmpty(src.text[start : start+length]) {
			found = append(found, record{uint32(start), uint32(start + length), int32(row)})
		}
		start += length + 1
	}
	return found, nil
}

// recordLength measures the first row of text, which may have line ends within quotes.
func (src source) recordLength(text string) (length int, closed bool) {
	line, _, _ := strings.Cut(text, "\n")
	if strings.IndexByte(line, '"') < 0 {
		return len(line), true
	}
	// A quotation mark straight after a word cannot open a cell, so none is left open.
	if last := strings.LastIndexByte(line, '"'); last > 0 && !strings.Contains(separators+`" `, line[last-1:last]) {
		return len(line), true
	}
	for {
		_, n, ok := src.cell(text[length:])
		length += n
		if !ok || length == len(text) || text[length] == '\n' {
			return length, ok
		}
		length++
	}
}

func (src source) isEmpty(line string) bool {
	for _, r := range line {
		if r != rune(src.separator) && r != '"' && !isPadding(r) {
			return false
		}
	}
	return !strings.Contains(line, `"`) || !slices.ContainsFunc(src.cells(line), isFilled)
}

// cell reads the first cell of text, which takes n bytes. It fails on a quote that is left open.
func (src source) cell(text string) (cell string, n int, ok bool) {
	for n < len(text) && text[n] == ' ' {
		n++
	}
	if n < len(text) && text[n] == '"' {
		open := n + 1
		length := quotedLength(text[open:])
		if length < 0 {
			return "", len(text), false
		}
		cell = text[open : open+length]
		end := open + length + 1
		if after := src.bareLength(text[end:]); trim(text[end:end+after]) == "" {
			return trim(strings.ReplaceAll(cell, `""`, `"`)), end + after, true
		}
		if strings.Contains(cell, "\n") {
			return "", len(text), false
		}
		// The marks belong to the cell, as in: "big" dog.
	}
	n = src.bareLength(text)
	return trim(text[:n]), n, true
}

func (src source) bareLength(text string) int {
	for i := range len(text) {
		if text[i] == src.separator || text[i] == '\n' {
			return i
		}
	}
	return len(text)
}

// quotedLength finds the first quotation mark that is not doubled, or returns -1.
func quotedLength(text string) int {
	for at := 0; ; at += 2 {
		next := strings.IndexByte(text[at:], '"')
		if next < 0 {
			return -1
		}
		if at += next; !strings.HasPrefix(text[at:], `""`) {
			return at
		}
	}
}

// cells cuts up a row. It stops just past the limit on columns.
func (src source) cells(line string) (cells []string) {
	for at := 0; at <= len(line) && len(cells) <= mostColumns; {
		cell, n, _ := src.cell(line[at:])
		cells, at = append(cells, cell), at+n+1
	}
	return cells
}

// swallowsRows reports whether two stray quotation marks, such as ditto marks,
// have joined lines that are each a whole row with numbers in it.
func (src source) swallowsRows(line string, width int) bool {
	if src.workbook || width < 2 || strings.IndexByte(line, '\n') < 0 {
		return false
	}
	for part := range strings.SplitSeq(line, "\n") {
		cells := strings.Split(part, string(src.separator))
		if len(cells) != width || !slices.ContainsFunc(cells, isNumber) {
			return false
		}
	}
	return true
}

func trim(cell string) string { return strings.TrimFunc(cell, isPadding) }

func isPadding(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }

// separate settles the separator: the given one, or that of a sep= line, or the one that fits best.
func separate(text string, given byte) source {
	src := source{text: text, separator: ','}
	first, rest, _ := strings.Cut(text, "\n")
	first = strings.Trim(first, `" `)
	stated := len(first) > 4 && strings.EqualFold(first[:4], "sep=") && strings.Trim(first[4:], separators) == ""
	if stated {
		src = source{text: rest, separator: first[4], skipped: 1}
	}
	if given != 0 {
		src.separator = given
	} else if !stated {
		best := 0.0
		for _, separator := range []byte(separators) {
			if fit := (source{text: text, separator: separator}).fit(); fit > best {
				best, src.separator = fit, separator
			}
		}
	}
	return src
}

// fit scores a separator by the rows that it cuts to one width, and by how much of them is numbers.
func (src source) fit() (best float64) {
	sample, _ := src.sample() // a fault in the quotes only shortens the sample
	scores := map[int]float64{}
	cut := 0
	for _, r := range sample {
		if width := len(r.cells); width > 1 {
			cut++
			scores[width] += 1 + float64(count(r.cells, isNumber))/float64(width)
			best = max(best, scores[width])
		}
	}
	if src.separator != ',' && cut < 2 && len(sample) > 2 {
		return 0 // a stray character in a file of one column
	}
	return best
}

// The layout of a file is judged from its first rows.
const (
	sampleRows  = 200
	sampleCells = 20_000 // cuts the sample of a wide table short
)

type sampleRow struct {
	row   int
	cells []string
}

func (src source) sample() ([]sampleRow, error) {
	records, err := src.records(sampleRows)
	var sample []sampleRow
	cells := 0
	for i, r := range records {
		if cells > sampleCells && i >= 12 {
			break
		}
		sample = append(sample, sampleRow{int(r.row), src.cells(src.line(r))})
		cells += len(sample[i].cells)
	}
	return sample, err
}

func count(cells []string, is func(string) bool) (n int) {
	for _, cell := range cells {
		if is(cell) {
			n++
		}
	}
	return n
}
