package frame

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"gonum.org/v1/gonum/floats"

	"github.com/nnlab-go/nnlab/internal/base/exact"
)

var optionCall = regexp.MustCompile(`( and )?frame\.(\w+)\(([^)]*)\)`)

// remedies returns each set of options that an error offers, as a reader would copy them.
func remedies(t *testing.T, err error) (offered [][]Option) {
	t.Helper()
	if err == nil {
		t.Fatal("there is no error")
	}
	for _, call := range optionCall.FindAllStringSubmatch(err.Error(), -1) {
		text, _ := strconv.Unquote(call[3])
		var rows []int
		for number := range strings.SplitSeq(call[3], ", ") {
			n, _ := strconv.Atoi(number)
			rows = append(rows, n)
		}
		char := []rune(text + " ")[0]
		option, known := map[string]Option{
			"DataFrom": DataFrom(rows[0]), "DataTo": DataTo(rows[0]), "Header": Header(rows[0]), "Skip": Skip(rows...),
			"Decimal": Decimal(char), "Separator": Separator(char), "Text": Text(text), "Encoding": Encoding(text),
		}[call[2]]
		if !known {
			t.Fatalf("there is no option %s", call[0])
		}
		if call[1] == "" {
			offered = append(offered, nil)
		}
		offered[len(offered)-1] = append(offered[len(offered)-1], option)
	}
	if offered == nil {
		t.Fatalf("no remedy in: %v", err)
	}
	return offered
}

func TestEachRemedyGivesItsTable(t *testing.T) {
	// A file, and then the table that each remedy must give, in the order of the message.
	for _, c := range [][]string{
		// A name alone, and arithmetic that may be chance.
		{"k,x\na,1\nb,5\nTotal,9\n", "k string a|b; x int 1|5", "k string a|b|Total; x int 1|5|9"},
		{"k,x\nTotal,99\na,1\nb,5\n", "k string a|b; x int 1|5", "k string Total|a|b; x int 99|1|5"},
		{"k,x\na,70\nb,85\n總分,99\n及格率,0.5\n", "k string a|b; x int 70|85", "k string a|b|總分|及格率; x float 70|85|99|0.5"},
		{"x,k\n90,good\n50,poor\n70,average\n", "x int 90|50; k string good|poor",
			"x int 90|50|70; k string good|poor|average"},
		{"x,y\n1,2\n3,4\n5,6\n7,8\n16,20\n", "x int 1|3|5|7; y int 2|4|6|8", "x int 1|3|5|7|16; y int 2|4|6|8|20"},
		{"k,x\na,1\nb,5\n小計,7\nc,4\nd,9\n小計,2\n", "k string a|b|c|d; x int 1|5|4|9",
			"k string a|b|小計|c|d|小計; x int 1|5|7|4|9|2"},
		{"x,y,z\n4.1,7.7,2.2\n5.8,6.1,3.9\n5.3,7.4,2.4\n4.8,6.8,3.5\n5.0,7.0,3.0\n",
			"x float 4.1|5.8|5.3|4.8; y float 7.7|6.1|7.4|6.8; z float 2.2|3.9|2.4|3.5",
			"x float 4.1|5.8|5.3|4.8|5; y float 7.7|6.1|7.4|6.8|7; z float 2.2|3.9|2.4|3.5|3"},
		// Sure totals stay out under both remedies.
		{"k,x\nAverage,31\na,10\nb,57\nTotal,98\n", "k string a|b; x int 10|57", "k string Average|a|b; x int 31|10|57"},
		// A sample that the total does not count.
		{"k,x\na,110\nb,157\nTotal,267\nc,120\n", "k string a|b; x int 110|157", "k string a|b|c; x int 110|157|120"},
		{"k,x\na,110\nb,157\nc,120\nTotal,267\n", "k string a|b; x int 110|157", "k string a|b|c; x int 110|157|120"},
		// A note or a sample.
		{"k,x,y\nA,1,2\nB,3,7\nMary Jane Smith,,\n", "k string A|B; x int 1|3; y int 2|7",
			"k string A|B|Mary Jane Smith; x int 1|3|; y int 2|7|"},
		{"k,x,y,z\nA,1,2,3\nB,3,7,1\n\nZed,9,,\n", "k string A|B; x int 1|3; y int 2|7; z int 3|1",
			"k string A|B|Zed; x int 1|3|9; y int 2|7|; z int 3|1|"},
		{"k,x,y\nA,1,2\nB,3,7\nCompiled by Ann\n", "k string A|B; x int 1|3; y int 2|7"},
		// Names or data.
		{"land,2019,2020\na,1,2\n", "land string a; 2019 int 1; 2020 int 2",
			"x1 string land|a; x2 int 2019|1; x3 int 2020|2"},
		{"400,410,420,class\n405,399,431,a\n", "400 int 405; 410 int 399; 420 int 431; class string a",
			"x1 int 400|405; x2 int 410|399; x3 int 420|431; x4 string class|a"},
		// Numbers.
		{"x\n1,5\n2,5\n", "x1 int 1|2; x2 int 5|5", "x float 1.5|2.5"},
		{"x\ty\n1.250\t1\n980\t2\n", "x float 1.25|980; y int 1|2", "x float 1250|980; y int 1|2",
			"x string 1.250|980; y int 1|2"},
		{"x\n1.250\n80\n", "x float 1.25|80", "x float 1250|80", "x string 1.250|80"},
		{encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), clean), cleanTable},
	} {
		t.Run(c[0], func(t *testing.T) {
			_, err := readText(c[0])
			offered := remedies(t, err)
			if len(offered) != len(c)-1 {
				t.Fatalf("want %d remedies in: %v", len(c)-1, err)
			}
			for i, options := range offered {
				wantTable(t, mustRead(t, c[0], options...), c[i+1])
			}
		})
	}
}

func TestEachEncodingThatIsOfferedWorks(t *testing.T) {
	for i, text := range []string{
		encoded(traditionalchinese.Big5, "x\n1°\n"), encoded(simplifiedchinese.GBK, "x\n1°\n"),
		encoded(charmap.Windows1252, "x\n1°\n"),
	} {
		_, err := readText(text)
		wantTable(t, mustRead(t, text, remedies(t, err)[i]...), "x string 1°")
	}
}

func TestTextKeepsTheSpellingThatDatasetAsksFor(t *testing.T) {
	const text = "x,k\n1,1.10\n5,1.20\n"
	for want, c := range map[string]Columns{
		"x float 1|5; class string 1.10|1.20":             {Label: "k"},
		"name string 1.10|1.20; x float 1|5":              {Name: "k"},
		"x float 1|5; k=1.10 float 1|0; k=1.20 float 0|1": {Categories: []string{"k"}},
	} {
		_, err := Dataset(mustRead(t, text), c)
		ds, _ := Dataset(mustRead(t, text, remedies(t, err)[0]...), c)
		wantTable(t, FromDataset(ds), want)
	}
}

func TestSamplesFarBelowATotalAreNotItsFoot(t *testing.T) {
	m := randomMarks(exact.Rand(1), 40, 3, 0)
	text := m.header() + m.rows(0, 20) + m.summary("Σ", floats.Sum, 0, 20) + m.rows(20, 40)
	_, err := readText(text)
	for i, samples := range []int{20, 40} {
		wantTable(t, mustRead(t, text, remedies(t, err)[i]...), describe(mustRead(t, m.header()+m.rows(0, samples))))
	}
}

func TestRatesAloneAreQuestioned(t *testing.T) {
	m := randomMarks(exact.Rand(1), 36, 3, 0)
	text := m.header() + m.rows(0, 36) + m.summary("及格率", passRateOf, 0, 36)
	_, err := readText(text)
	for i, samples := range []int{36, 37} {
		if got := mustRead(t, text, remedies(t, err)[i]...).Nrow(); got != samples {
			t.Errorf("remedy %d gives %d rows", i+1, got)
		}
	}
}

func TestOtherStatisticsAloneAreQuestioned(t *testing.T) {
	m := randomMarks(exact.Rand(1), 36, 4, 0)
	for _, of := range []func([]float64) float64{deviationOf, medianOf, floats.Max, floats.Min} {
		text := m.header() + m.rows(0, 36) + m.summary("其他", of, 0, 36)
		_, err := readText(text)
		for i, samples := range []int{36, 37} {
			if got := mustRead(t, text, remedies(t, err)[i]...).Nrow(); got != samples {
				t.Errorf("remedy %d gives %d rows after: %v", i+1, got, err)
			}
		}
	}
}

// printed returns what work writes to standard output and to standard error.
func printed(t *testing.T, work func()) (stdout, stderr string) {
	t.Helper()
	capture := func(stream **os.File, into *string) (restore func()) {
		file, err := os.Create(filepath.Join(t.TempDir(), "stream"))
		if err != nil {
			t.Fatal(err)
		}
		original := *stream
		*stream = file
		return func() {
			*stream = original
			file.Close()
			text, _ := os.ReadFile(file.Name())
			*into = string(text)
		}
	}
	defer capture(&os.Stdout, &stdout)()
	defer capture(&os.Stderr, &stderr)()
	told.Clear()
	work()
	return
}

func TestTheReaderSaysWhatItLeftOut(t *testing.T) {
	const (
		text   = "Notes\n\nk,x\n,cm\na,110\nb,157\nTotal,267\nMean,133.5\n\nSource: the lab\n"
		report = "Rows left out of t.csv: 1, 4 (above the data), 7–8 (totals), 10 (notes).\n"
	)
	for _, c := range []struct {
		text, pipe, stdout, stderr string
		opts                       []Option
	}{
		{text: text, pipe: "a cell's", stdout: report},
		{text: text, stderr: report},
		{text: "1 2\n#3 4\n5 6\n", stderr: "Rows left out of t.csv: 2 (comments).\n"},
		{text: text, opts: []Option{DataFrom(5), DataTo(6)}},
		{text: clean},
	} {
		t.Setenv("GONB_PIPE", c.pipe)
		stdout, stderr := printed(t, func() {
			mustRead(t, c.text, c.opts...)
			mustRead(t, c.text, c.opts...)
		})
		if stdout != c.stdout || stderr != c.stderr {
			t.Errorf("%q gives %q on standard output and %q on standard error", c.text, stdout, stderr)
		}
	}
}
