package frame

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// unitPattern matches anything in brackets, and common units with their products and ratios.
var unitPattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		metric = `[pnμumcdhkMG]?(m|g|s|l|L|Hz|Pa|N|J|W|Wh|V|A|Ω|mol|bar|cal|B)`
		named  = `(?i:(milli|centi|kilo)?(met(er|re)|gram|lit(er|re)|second)s?|` +
			`(sec|min|minute|h|hr|hour|day|week|month|yr|year|deg|degree|rad|` +
			`lb|oz|pound|mile|count|point|pixel|unit|score|dollar|euro)s?|` +
			`in|inch|inches|ft|feet|px|ppm|ppb|rpm|bpm|mph|kph|db|mmhg|psi|percent|usd|eur|gbp|twd|cny|jpy)`
		symbol  = `[%‰$€£¥KCF]|°[CF]?|NT\$`
		chinese = `公分|公尺|公里|公斤|公克|公升|毫米|厘米|毫升|毫克|千克|米|克|秒|分鐘|分钟|分|小時|小时|天|年|歲|岁|元|度|個|个|次|人|單位|单位`
		one     = `(` + metric + `|` + named + `|` + symbol + `|` + chinese + `)(\^?[-−]?[1-3])?`
	)
	return regexp.MustCompile(`^(\(.*\)|\[.*\]|(in |1/)?` + one + `([/·* ]` + one + `)*)[.:]?$`)
})

func isUnit(cell string) bool { return unitPattern().MatchString(norm.NFKC.String(cell)) }

// isUnits reports whether row i gives the units of the row above. A row that only
// may do so stays in the data, where Dataset will name it.
func (t top) isUnits(i int) bool {
	if i >= len(t.rows)-1 {
		return false
	}
	if cells := t.rows[i].cells; count(cells, isFilled) > 1 && strings.Trim(strings.Join(cells, ""), "-–—") == "" {
		return true // dashes alone: no column has a unit
	}
	measures, others := t.split(i)
	words := count(measures, isWord)
	if words == 0 || slices.ContainsFunc(measures, isNumber) {
		return false
	}
	// A label beside them makes it a row of data, unless several units say otherwise.
	units := count(measures, isUnit)
	labeled := slices.ContainsFunc(others, func(cell string) bool {
		return isNumber(cell) || isWord(cell) && !isUnit(cell)
	})
	return 2*units >= words && (!labeled || units > 1)
}
