package frame

import (
	"slices"
	"strconv"
	"strings"
)

// pandas and R write the row numbers as a first column with no name. Taken for a
// feature, it would swamp the distances and, in sorted data, give the class away.

// unnamed starts the name that pandas gives to such a column when it reads one back.
const unnamed = "Unnamed: "

// findRowNumbers notes the first columns that have no name and count the rows, which are
// left out. Row numbers that were filtered or shuffled tell something, so they stay.
func (t *table) findRowNumbers() {
	for c := 0; t.header != 0 && c < extent(t.names)-1; c++ {
		if (c > 0 || t.names[c] != "") && !strings.HasPrefix(t.names[c], unnamed) {
			return
		}
		if whole, counting := t.rowNumbersIn(c); !counting {
			if whole && t.names[c] == "" {
				t.names[c] = unnamed + "0"
				for slices.Contains(t.names[1:], t.names[c]) {
					t.names[c] += ".1"
				}
			}
			return
		}
		t.counters++
	}
}

// rowNumbersIn reports whether column c has only whole numbers, and whether they count up from 0 or 1.
func (t *table) rowNumbersIn(c int) (whole, counting bool) {
	first, counting := 0, true
	for i, r := range t.records {
		cell, line := "", t.line(r)
		for range c + 1 {
			var n int
			cell, n, _ = t.cell(line)
			line = line[min(n+1, len(line)):]
		}
		number, err := strconv.Atoi(cell)
		if err != nil {
			return false, false
		}
		if i == 0 {
			first = number
		}
		counting = counting && number == first+i
	}
	return true, counting && (first == 0 || first == 1)
}
