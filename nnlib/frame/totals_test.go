package frame

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/nnlab-go/nnlab/internal/base/exact"
)

// marks is a table of students' marks, by column.
type marks [][]float64

func randomMarks(r *rand.Rand, students, subjects, decimals int) marks {
	m := make(marks, subjects)
	for range students {
		talent := exact.Normal(r)
		for c := range m {
			m[c] = append(m[c], rounded(min(100, 65+10*talent+10*exact.Normal(r)), decimals))
		}
	}
	return m
}

func rounded(v float64, decimals int) float64 {
	return math.Round(v*math.Pow10(decimals)) / math.Pow10(decimals)
}

func (m marks) header() string {
	return m.line("name", func(c int) string { return fmt.Sprint("test ", c+1) })
}

func (m marks) line(name string, cell func(c int) string) string {
	for c := range m {
		name += "," + cell(c)
	}
	return name + "\n"
}

func (m marks) rows(from, to int) (text string) {
	for i := from; i < to; i++ {
		text += m.line(fmt.Sprint("student ", i+1), func(c int) string { return formatNumber(m[c][i]) })
	}
	return text
}

func (m marks) summary(name string, of func([]float64) float64, from, to int) string {
	return m.line(name, func(c int) string { return formatNumber(rounded(of(m[c][from:to]), 2)) })
}

func meanOf(v []float64) float64      { return stat.Mean(v, nil) }
func deviationOf(v []float64) float64 { return stat.StdDev(v, nil) }
func countOf(v []float64) float64     { return float64(len(v)) }

func medianOf(v []float64) float64 {
	v = slices.Sorted(slices.Values(v))
	return (v[len(v)/2] + v[(len(v)-1)/2]) / 2
}

func passRateOf(v []float64) float64 {
	return countOf(slices.DeleteFunc(slices.Clone(v), func(mark float64) bool { return mark < 60 })) / countOf(v)
}

func TestSummariesOfAClassAreLeftOut(t *testing.T) {
	m := randomMarks(exact.Rand(1), 36, 4, 0)
	all := func(name string, of func([]float64) float64) string { return m.summary(name, of, 0, 36) }
	groups := func(line func(rows string, from, to int) string) (text string) {
		for _, group := range [][2]int{{0, 12}, {12, 13}, {13, 30}, {30, 36}} {
			text += line(m.rows(group[0], group[1]), group[0], group[1])
		}
		return text
	}
	under := func(name string, of func([]float64) float64) string {
		return groups(func(rows string, from, to int) string { return rows + m.summary(name, of, from, to) })
	}
	students := m.rows(0, 36)
	want := describe(mustRead(t, m.header()+students))
	for name, text := range map[string]string{
		"total, pass rate":     students + all("Total", floats.Sum) + all("Pass rate", passRateOf),
		"pass rate, total":     students + all("Pass rate", passRateOf) + all("Total", floats.Sum),
		"pass rate as text":    students + all("Total", floats.Sum) + "Pass rate,83%,61%,70%,75%\n",
		"a short row":          students + all("Total", floats.Sum) + "Pass rate,0.72\n",
		"總分, 平均分":              students + all("總分", floats.Sum) + all("平均分", meanOf),
		"合計, 人數":               students + all("合計", floats.Sum) + all("人數", countOf),
		"mean, extremes":       students + all("Average", meanOf) + all("Highest", floats.Max) + all("Lowest", floats.Min),
		"extremes, mean":       students + all("Bester", floats.Max) + all("Letzter", floats.Min) + all("Ø", meanOf),
		"means, any name":      students + all("Moyenne", meanOf),
		"means, no name":       students + all("", meanOf),
		"means, set apart":     students + "\nSummary,,,,\n" + all("평균", meanOf) + "\nSource: the office\n",
		"mean, median":         students + all("Mittel", meanOf) + all("Zentralwert", medianOf),
		"means on top":         all("Klasse", meanOf) + students,
		"totals at both ends":  all("Keskiarvo", meanOf) + students + all("Keskiarvo", meanOf),
		"a mean for each":      under("Moyenne", meanOf),
		"subtotals, and total": under("Zwischensumme", floats.Sum) + all("Insgesamt", floats.Sum),
		"subtotals above": groups(func(rows string, from, to int) string {
			return m.summary("Osztály", floats.Sum, from, to) + rows
		}),
		"three rows for each": m.rows(0, 20) + m.summary("↑", floats.Max, 0, 20) + m.summary("↓", floats.Min, 0, 20) +
			m.summary("μ", meanOf, 0, 20) + m.rows(20, 36) + m.summary("↑", floats.Max, 20, 36) +
			m.summary("↓", floats.Min, 20, 36) + m.summary("μ", meanOf, 20, 36),
	} {
		t.Run(name, func(t *testing.T) { wantTable(t, mustRead(t, m.header()+text), want) })
	}
}

// Among so many groups, some have a sample that is by chance the mean of those above it.
func TestManySubtotalsAreLeftOut(t *testing.T) {
	const students = 5000
	m := randomMarks(exact.Rand(1), students, 2, 0)
	var text strings.Builder
	for from := 0; from < students; from += 10 {
		text.WriteString(m.rows(from, from+10) + m.summary("Σ", floats.Sum, from, from+10))
	}
	if got := mustRead(t, m.header()+text.String()).Nrow(); got != students {
		t.Errorf("%d rows, want %d", got, students)
	}
}

func TestASampleThatTheTotalCountsIsNotQuestioned(t *testing.T) {
	m := randomMarks(exact.Rand(1), 36, 3, 0)
	for c := range m {
		m[c] = append(m[c], math.Round(meanOf(m[c])))
	}
	if got := mustRead(t, m.header()+m.rows(0, 37)+m.summary("Σ", floats.Sum, 0, 37)).Nrow(); got != 37 {
		t.Errorf("%d rows, want 37", got)
	}
}

// summarized returns a random table, and the same with summaries under it or under each of its groups.
func summarized(r *rand.Rand) (plain, full string) {
	n := 12 + r.IntN(60)
	m := randomMarks(r, n, 2+r.IntN(6), r.IntN(2))
	name := func() string {
		return []string{"", "Total", "平均分", "Gesamt", "итого", "all", "계"}[r.IntN(7)]
	}
	main := []func([]float64) float64{floats.Sum, meanOf}[r.IntN(2)]
	foot := []string{m.summary(name(), main, 0, n)}
	for _, of := range []func([]float64) float64{floats.Max, floats.Min, medianOf, deviationOf, countOf, passRateOf} {
		if r.IntN(4) == 0 {
			foot = append(foot, m.summary("other", of, 0, n))
		}
	}
	r.Shuffle(len(foot), func(i, j int) { foot[i], foot[j] = foot[j], foot[i] })
	full = m.rows(0, n)
	if r.IntN(3) == 0 {
		full = ""
		for _, group := range [][2]int{{0, n / 3}, {n / 3, n - 4}, {n - 4, n}} {
			full += m.rows(group[0], group[1]) + m.summary(name(), main, group[0], group[1])
		}
		foot = foot[:len(foot)*r.IntN(2)]
	}
	return m.header() + m.rows(0, n), m.header() + full + strings.Join(foot, "")
}

func TestRandomSummariesNeverBecomeSamples(t *testing.T) {
	const tables = 300
	r := exact.Rand(1)
	stopped := 0
	for range tables {
		plain, full := summarized(r)
		df, err := readText(full)
		if err != nil {
			stopped++
			df, _ = readText(full, remedies(t, err)[0]...)
		}
		if want, _ := readText(plain, DataTo(math.MaxInt)); describe(df) != describe(want) {
			t.Errorf("%d rows, want %d, after the error %v, in\n%s", df.Nrow(), want.Nrow(), err, full)
		}
	}
	if stopped > tables/10 {
		t.Errorf("%d of %d tables needed an option", stopped, tables)
	}
}

// plainTable returns a random table with no summary, and how many samples it has.
func plainTable(r *rand.Rand) (text string, samples int) {
	samples = 2 + r.IntN([]int{6, 40, 300}[r.IntN(3)])
	columns := make([]func(i int) float64, 1+r.IntN(8))
	kinds := []func(i int) float64{
		func(int) float64 { return float64(r.IntN(2)) },
		func(int) float64 { return float64(1 + r.IntN(5)) },
		func(int) float64 { return float64(10 * r.IntN(11)) },
		func(int) float64 { return float64(r.IntN(101)) },
		func(int) float64 { return rounded(exact.Normal(r), 2) },
		func(int) float64 { return rounded(5+exact.Normal(r), 1) },
		func(int) float64 { return math.Round(exact.Exp(2 * exact.Normal(r))) },
		func(i int) float64 { return float64(i) },
		func(i int) float64 { return rounded(2.54*float64(i+1), 2) },
		func(int) float64 { return 1 },
	}
	kind := r.IntN(len(kinds))
	mixed := r.IntN(2) == 0
	for c := range columns {
		if mixed {
			kind = r.IntN(len(kinds))
		}
		columns[c] = kinds[kind]
	}
	m := make(marks, len(columns))
	for c, value := range columns {
		for i := range samples {
			m[c] = append(m[c], value(i))
		}
	}
	if r.IntN(4) == 0 {
		slices.Sort(m[0])
	}
	return m.header() + m.rows(0, samples), samples
}

// Chance gives a few plain tables weak evidence, which stops the reader. It must give none strong evidence.
func TestRandomPlainTablesComeBackWhole(t *testing.T) {
	const tables = 1000
	r := exact.Rand(1)
	stopped := 0
	for range tables {
		text, samples := plainTable(r)
		df, err := readText(text)
		if err != nil {
			stopped++
			offered := remedies(t, err)
			df, _ = readText(text, offered[len(offered)-1]...)
		}
		if df.Nrow() != samples {
			t.Errorf("%d rows, want %d, after the error %v, in\n%s", df.Nrow(), samples, err, text)
		}
	}
	if stopped > tables/500 {
		t.Errorf("%d of %d plain tables needed an option", stopped, tables)
	}
}

// A long column has many rows that sum up a few above them by chance, which must not add up to evidence.
func TestLongColumnsComeBackWhole(t *testing.T) {
	r := exact.Rand(1)
	for range 100 {
		cells := make([]string, 300)
		for i := range cells {
			cells[i] = strconv.Itoa(r.IntN(101))
		}
		if got := mustRead(t, strings.Join(cells, "\n")).Nrow(); got != len(cells) {
			t.Errorf("%d rows, want %d", got, len(cells))
		}
	}
}

func TestTruthTablesAndGridsComeBackWhole(t *testing.T) {
	check := func(rows [][]float64) {
		t.Helper()
		for range 2 {
			var lines []string
			for _, row := range rows {
				lines = append(lines, strings.ReplaceAll(strings.Trim(fmt.Sprint(row), "[]"), " ", ","))
			}
			text := strings.Repeat("x,", len(rows[0])-1) + "y\n" + strings.Join(lines, "\n")
			if df, err := readText(text); df.Nrow() != len(rows) {
				t.Fatalf("%d rows and the error %v, in\n%s", df.Nrow(), err, text)
			}
			slices.Reverse(rows)
		}
	}
	r := exact.Rand(1)
	for _, levels := range [][]float64{{0, 1}, {-1, 1}, {0.1, 0.9}, {-1, 0, 1}, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}} {
		for inputs := 1; math.Pow(countOf(levels), float64(inputs)) <= 128; inputs++ {
			for outputs := range 12 {
				var rows [][]float64
				for i := range int(math.Pow(countOf(levels), float64(inputs))) {
					var row []float64
					for _, digit := range fmt.Sprintf("%0*s", inputs, strconv.FormatInt(int64(i), len(levels))) {
						row = append(row, levels[digit-'0'])
					}
					row = append(row, []float64{slices.Max(row), slices.Min(row), floats.Sum(row)}[outputs%3])
					for range outputs / 3 * 4 {
						row = append(row, levels[r.IntN(len(levels))])
					}
					rows = append(rows, row)
				}
				check(rows)
			}
		}
	}
	for size := 3; size <= 20; size++ {
		products := make([][]float64, size)
		oneHot := make([][]float64, size)
		for i := range size {
			oneHot[i] = make([]float64, size)
			oneHot[i][i] = 1
			for j := range 20 {
				products[i] = append(products[i], float64((i+1)*(j+1)))
			}
		}
		check(products)
		check(append(oneHot, slices.Repeat([]float64{1}, size)))
	}
}

func TestASampleFilledWithMeansIsNotDropped(t *testing.T) {
	m := randomMarks(exact.Rand(1), 36, 4, 0)
	for filled := 1; filled < len(m); filled++ {
		text := m.header() + m.rows(0, 36) + m.line("late", func(c int) string {
			if c < filled {
				return formatNumber(meanOf(m[c]))
			}
			return "48"
		})
		if df, err := readText(text); df.Nrow() != 37 && (err == nil || 2*filled <= len(m)) {
			t.Errorf("with %d means there are %d rows, and the error %v", filled, df.Nrow(), err)
		}
	}
}

func TestNumbersOfEverySizeAreWeighed(t *testing.T) {
	for _, column := range []string{"1e+20 5e-324 2e+20 1e+20 4e+20", "1.7e+308 1.6e+308 -1.7e+308 0 1e+308 5e-324"} {
		cells := strings.Fields(column)
		df, err := readText("x\n" + strings.Join(cells, "\n"))
		if err != nil {
			remedies(t, err)
		} else if df.Nrow() < len(cells)-1 {
			t.Errorf("%s gives %d rows", column, df.Nrow())
		}
	}
	if got := mustRead(t, "x\n1e+200\n9e+200\n4e+200\n9e+200\n").Nrow(); got != 4 {
		t.Errorf("numbers whose squares overflow give %d rows", got)
	}
}
