package frame

import (
	"slices"
	"strings"

	"github.com/go-gota/gota/series"
)

// pandas and R write the row numbers as a first column with no name. Taken for a
// feature, it would swamp the distances and, in sorted data, give the class away.

// unnamed starts the name that pandas gives to such a column when it reads one back.
const unnamed = "Unnamed: "

// findRowNumbers returns how many of the first columns have no name and count the rows, and so
// are left out. Row numbers that were filtered or shuffled tell something, so they stay.
func (t *table) findRowNumbers(b body) (counters int) {
	for c := 0; t.header != 0 && c < extent(t.names)-1; c++ {
		nameless := c == 0 && t.names[c] == "" || strings.HasPrefix(t.names[c], unnamed)
		if !nameless || b.plans[c].kind != series.Int {
			break
		}
		if numbers := b.numbers[c]; counts(numbers) && (numbers[0] == 0 || numbers[0] == 1) {
			counters++
			continue
		}
		if t.names[c] == "" {
			t.names[c] = unnamed + "0"
			for slices.Contains(t.names[1:], t.names[c]) {
				t.names[c] += ".1"
			}
		}
		break
	}
	return counters
}
