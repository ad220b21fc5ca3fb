package exercise

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A row is one step of a student's answer.
type row struct {
	numbers []float64
	unread  string // the first thing in it that is no number, name or bracket
}

var (
	rowLabel = regexp.MustCompile(`^\s*(?i:step|epoch|sample|row)\s*\d+\s*[:.]?\s|^\s*(?i:unit|單元|单元)\s*\d+\s*:|` +
		`^\s*(?:第\s*\d+\s*[步個个列行]|(?:步驟|步骤|樣本|样本|學習循環|训练轮次)\s*\d+)`)
	// A name, such as w1 or w_{1}; a number or a fraction; or anything else but punctuation.
	token = regexp.MustCompile(`[\p{Latin}\p{Greek}][\p{Latin}\p{Greek}\d₀-₉_{}']*|` +
		`(-?(?:\d+(?:\.\d+)?|\.\d+))(?:\s*/\s*(\d+(?:\.\d+)?))?|([^\pL\s\pZ()\[\]{},;:=.←→≈、。])`)
)

// read takes the numbers out of a text, a row from each line.
func (p *Problem) read(text string) (rows []row) {
	for line := range strings.Lines(strings.Map(narrow, text)) {
		if line, _, _ = strings.Cut(line, "//"); strings.TrimSpace(line) == "" {
			continue
		}
		s := p.steps[min(len(rows), len(p.steps)-1)]
		// A label is dropped unless its number is needed, as in "unit 2: (1, 0)".
		r := s.read(line)
		if len(r.numbers) > s.length() {
			r = s.read(rowLabel.ReplaceAllString(line, ""))
		}
		rows = append(rows, r)
	}
	return rows
}

func (s step) read(line string) (r row) {
	for _, parts := range token.FindAllStringSubmatch(line, -1) {
		number, divisor, other := parts[1], parts[2], parts[3]
		switch {
		case other != "":
			return row{unread: other}
		case s.isPattern(parts[0]):
			for _, digit := range number {
				r.numbers = append(r.numbers, float64(digit-'0'))
			}
		case number != "":
			v, _ := strconv.ParseFloat(number, 64) // it is well formed, and an overflow gives ±Inf
			if d, err := strconv.ParseFloat(divisor, 64); err == nil {
				v /= d
			}
			r.numbers = append(r.numbers, v)
		}
	}
	return r
}

// isPattern reports whether a word is a binary vector written without commas, as 110100.
func (s step) isPattern(word string) bool {
	return strings.Trim(word, "01") == "" &&
		slices.ContainsFunc(s.quantities, func(q quantity) bool { return q.like == bit && len(q.values) == len(word) })
}

// narrow turns what a Chinese keyboard or a copied formula gives into ASCII.
func narrow(r rune) rune {
	switch {
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case r == '−' || r == '–':
		return '-'
	}
	return r
}
