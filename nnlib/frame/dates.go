package frame

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// gota has no type for dates, so a DataFrame holds them as text, in forms that sort rightly.
const (
	dayLayout    = time.DateOnly
	momentLayout = time.DateTime
	timeLayout   = time.TimeOnly
)

// dateLayouts gives each form the number format that shows it in a workbook.
var dateLayouts = []struct{ layout, format string }{
	{dayLayout, "yyyy-mm-dd"}, {momentLayout, "yyyy-mm-dd hh:mm:ss"}, {timeLayout, "hh:mm:ss"},
}

// parseDate also reads the other forms that cannot be mistaken, since the year comes first.
// The layout is "" for text that is no date.
func parseDate(text string) (moment time.Time, layout string) {
	if len(text) < len(timeLayout) || text[0] > '9' {
		return moment, ""
	}
	for _, layout := range []string{
		dayLayout, momentLayout, timeLayout, "2006-01-02 15:04", "2006-01-02T15:04:05", time.RFC3339, "2006/1/2",
		"2006/1/2 15:04", "2006/1/2 15:04:05",
	} {
		if moment, err := time.Parse(layout, text); err == nil {
			return moment, layout
		}
	}
	return moment, ""
}

func isDate(text string) bool {
	_, layout := parseDate(text)
	return layout != ""
}

// A workbook stores a date as its serial number: the days since the end of 1899 or, as old Macs did, since 1904.
const (
	secondsPerDay  = 24 * 60 * 60
	days1900To1904 = 1462
	days1900To1970 = 25569
)

// serialOf returns the serial number of a date, or a time as a share of the day.
func serialOf(text string) float64 {
	moment, layout := parseDate(text)
	if layout == timeLayout {
		return moment.Sub(moment.Truncate(24*time.Hour)).Seconds() / secondsPerDay
	}
	return float64(moment.Unix()+days1900To1970*secondsPerDay) / secondsPerDay
}

// dateText writes a serial number in a layout, and with its time of day if it has one.
// It returns "" for a number that programs do not agree on: they part before March 1900.
func dateText(serial float64, layout string, from1904 bool) string {
	const firstAgreed, lastDay = 61, 2958465
	if serial < 0 || serial > lastDay {
		return ""
	}
	seconds := int64(math.Round(serial * secondsPerDay))
	if layout == timeLayout { // of day, or a duration of any length
		return fmt.Sprintf("%02d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	if from1904 {
		seconds += days1900To1904 * secondsPerDay
	} else if serial < firstAgreed {
		return ""
	}
	if seconds%secondsPerDay != 0 {
		layout = momentLayout
	}
	return time.Unix(seconds-days1900To1970*secondsPerDay, 0).UTC().Format(layout)
}

// literals matches the parts of a number format that stand for themselves, or set a colour or a locale.
var literals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].|(?i:general|am/pm)`)

// layoutOf returns the layout for the cells of a style, or "" if it does not show a date or a time.
func layoutOf(style *excelize.Style) string {
	if style.CustomNumFmt != nil {
		format := strings.ToLower(literals.ReplaceAllString(*style.CustomNumFmt, ""))
		hasTime := strings.ContainsAny(format, "hs") || strings.Contains(format, ":m")
		hasDay := strings.ContainsAny(format, "yd") || !hasTime && strings.Contains(format, "m")
		switch {
		case hasDay && hasTime:
			return momentLayout
		case hasDay:
			return dayLayout
		case hasTime:
			return timeLayout
		}
		return ""
	}
	switch id := style.NumFmt; { // those from 27 on are East Asian
	case id == 22:
		return momentLayout
	case id >= 18 && id <= 21, id >= 32 && id <= 35, id >= 45 && id <= 47:
		return timeLayout
	case id >= 14 && id <= 17, id >= 27 && id <= 36, id >= 50 && id <= 58:
		return dayLayout
	}
	return ""
}
