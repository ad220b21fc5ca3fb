package frame

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gota/gota/dataframe"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/data"
)

func readText(text string, opts ...Option) (dataframe.DataFrame, error) {
	return ReadFS(fstest.MapFS{"t.csv": {Data: []byte(text)}}, "t.csv", opts...)
}

func mustRead(t *testing.T, text string, opts ...Option) dataframe.DataFrame {
	t.Helper()
	df, err := readText(text, opts...)
	if err != nil {
		t.Fatal(err)
	}
	return df
}

// describe writes a DataFrame by columns, as in "x float 1.5|2; kind string a|b".
func describe(df dataframe.DataFrame) string {
	all, err := fields(df)
	if err != nil {
		return err.Error()
	}
	var columns []string
	for _, f := range all {
		cells := make([]string, df.Nrow())
		for i := range cells {
			cells[i] = f.text(i)
		}
		columns = append(columns, fmt.Sprint(f.name, " ", f.kind, " ", strings.Join(cells, "|")))
	}
	return strings.Join(columns, "; ")
}

func wantTable(t *testing.T, df dataframe.DataFrame, want string) {
	t.Helper()
	if got := describe(df); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("want an error with %q, got: %v", part, err)
		}
	}
}

func encoded(enc encoding.Encoding, text string) string {
	text, _ = enc.NewEncoder().String(text)
	return text
}

const (
	clean      = "length,mass,kind\n1.5,20,a\n-2.25,3,b\n4,1500,a\n"
	cleanTable = "length float 1.5|-2.25|4; mass int 20|3|1500; kind string a|b|a"
)

func swap(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }

var untidy = map[string]string{
	"clean":                  clean,
	"semicolons":             swap(",", ";"),
	"tabs":                   swap(",", "\t"),
	"bars":                   swap(",", "|"),
	"decimal commas":         swap(",", ";", ".", ","),
	"tabs, decimal commas":   swap(",", "\t", ".", ","),
	"quoted decimal comma":   swap("1.5", `"1,5"`, "-2.25", `"-2,25"`),
	"sep line":               "sep=;\r\n" + swap(",", ";"),
	"quoted sep line":        "\ufeff\"sep=,\"\n" + clean,
	"Windows line ends":      swap("\n", "\r\n"),
	"old Mac line ends":      swap("\n", "\r"),
	"doubled line ends":      swap("\n", "\r\r\n"),
	"no last line end":       strings.TrimSpace(clean),
	"spaces":                 swap(",", " ,\u00a0 ", "\n", "\u3000\n "),
	"all quoted":             `"` + strings.TrimSuffix(swap(",", `", "`, "\n", "\"\n\""), `"`),
	"empty rows":             "\n,,\n" + swap("\n", "\n \n,,\n\"\",\"\",\"\"\n"),
	"trailing separator":     swap("\n", ",\n"),
	"trailing on data":       swap("a\n", "a,\n", "b\n", "b,,\n"),
	"trailing on header":     swap("kind", "kind,"),
	"empty first column":     "," + swap("\n", "\n,"),
	"title":                  "Field notes\n" + clean,
	"padded title":           "Field notes,,\n,,\n" + clean,
	"title with a comma":     "Field notes, spring\n" + clean,
	"title, other commas":    "Notes, spring, site 2\n" + swap(",", ";", ".", ","),
	"wide title, set off":    "Notes, spring, north\n\n" + clean,
	"year as title":          "2024,,\n" + clean,
	"export details":         "Exported by,scales\nRows,3,\nDate:,2024-01-05\n\n" + clean,
	"comments":               "# made by hand, in spring, twice\n" + clean,
	"group names":            "measures,,notes\n" + clean,
	"units":                  swap("kind\n", "kind\ncm,kg,\n"),
	"units in brackets":      swap("kind\n", "kind\n(cubits),[stone],-\n"),
	"units of all columns":   swap("kind\n", "kind\nµm/s²,°C,text\n"),
	"no units":               swap("kind\n", "kind\n-,-,\n"),
	"Chinese units":          swap("kind\n", "kind\n公分,公克,\n"),
	"title and units":        "Notes\n\n" + swap("kind\n", "kind\ncm,%,\n"),
	"full-width digits":      swap("1.5", "１．５", "-2.25", "－２.２５", "20", "２０"),
	"minus sign":             swap("-", "−"),
	"exponents":              swap("1.5", "15E-1", ",4,", ",4e0,"),
	"pandas index":           ",length,mass,kind\n0,1.5,20,a\n1,-2.25,3,b\n2,4.0,1500,a\n",
	"pandas index, twice":    ",Unnamed: 0,length,mass,kind\n0,0,1.5,20,a\n1,1,-2.25,3,b\n2,2,4.0,1500,a\n",
	"R row names":            `"";"length";"mass";"kind"` + "\n\"1\";1,5;20;a\n\"2\";-2,25;3;b\n\"3\";4;1500;a\n",
	"full-width commas":      swap(",", "，"),
	"some full-width commas": swap(",a", "，a"),
	"full-width semicolons":  swap(",", "；"),
	"full-width spaces":      swap(",", "\u3000\u3000"),
	"runs of spaces":         "  " + swap(",", "   ", "\n", " \n  "),
	"doubled tabs":           swap(",20,", "\t\t20\t", ",", "\t"),
	"spaces and a tab":       swap(",a", "\t\"a\"", ",b", "\t\"b\"", ",", "  "),
	"spaces, decimal commas": swap(",", " ", ".", ","),
	"NumPy":                  "# made in the spring of 2024\n# " + swap(",", " ") + "# the end\n",
	"R write.table": "\"length\" \"mass\" \"kind\"\n" +
		"\"1\" 1.5 20 \"a\"\n\"2\" -2.25 3 \"b\"\n\"3\" 4 1500 \"a\"\n",
	"source":           clean + "Source: the lab\n",
	"padded notes":     clean + ",,\nWeighed by Ann,,\n資料來源：內政部,,\n",
	"note with commas": clean + "Source: Smith, Jones, 2020\n",
	"totals":           clean + "3.25,1523,Total\n",
	"totals and notes": clean + "\n3.25,1523,合計\n1.08,508,Mean\n3.1,859,SD\n\n* in grams\n",
	"totals first":     swap("kind\n", "kind\n3.25,1523,總計\n"),
	"UTF-8 mark":       "\ufeff" + clean,
	"UTF-16LE":         encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), swap(",", "\t", "\n", "\r\n")),
	"UTF-16BE":         encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), clean),
}

func TestUntidyFilesReadAsTheCleanOne(t *testing.T) {
	for name, text := range untidy {
		t.Run(name, func(t *testing.T) { wantTable(t, mustRead(t, text), cleanTable) })
	}
}

func TestReadGives(t *testing.T) {
	for _, c := range []struct {
		text, want string
		opts       []Option
	}{
		// No header.
		{"1,2,a\n3,4,b\n", "x1 int 1|3; x2 int 2|4; x3 string a|b", nil},
		{"1,5;2,5\n3,5;4,5\n", "x1 float 1.5|3.5; x2 float 2.5|4.5", nil},
		{"1,2,x;y\n3,4,u;v\n", "x1 int 1|3; x2 int 2|4; x3 string x;y|u;v", nil},
		{"a,1\nb,2\n", "x1 string a|b; x2 int 1|2", nil},
		{"Notes\n1,2,3\n4,5,6\n", "x1 int 1|4; x2 int 2|5; x3 int 3|6", nil},
		{"?,,a\n1,2,b\n3,4,c\n", "x1 string ?|1|3; x2 int |2|4; x3 string a|b|c", nil},
		{"1,a\n2,b\n?,c\n?,d\n", "x1 string 1|2|?|?; x2 string a|b|c|d", nil},
		{"x\n-\n1\n", "x string -|1", nil},
		{"x,k\n,\",\"\n1,a\n", "x int |1; k string ,|a", nil},
		{"7\n", "x1 int 7", nil},
		// Rows below the header are data, however bad.
		{"x,y,k\n,,a\nNA,NA,b\n1,2,c\n3,4,d\n", "x string |NA|1|3; y string |NA|2|4; k string a|b|c|d", nil},
		{"x,k\noops,a\n1,b\n", "x string oops|1; k string a|b", nil},
		{"x,k\nm,a\n1,b\n", "x string m|1; k string a|b", nil},
		{"x,y\nabc,def\n1,2\n3,4\n", "x string abc|1|3; y string def|2|4", nil},
		{"x,y\n5cm,6cm\n1,2\n3,4\n", "x string 5cm|1|3; y string 6cm|2|4", nil},
		// Headers.
		{"m,s\n1,2\n", "m int 1; s int 2", nil},
		{",v\n7,5\n2,6\n", "Unnamed: 0 int 7|2; v int 5|6", nil},
		{",Unnamed: 0,v\n7,7,5\n2,2,6\n", "Unnamed: 0.1 int 7|2; Unnamed: 0 int 7|2; v int 5|6", nil},
		{",v\n0.5,5\n1,6\n", "x1 float 0.5|1; v int 5|6", nil},
		{",v\n0,5\n1,6\n", "x1 string 0|1; v int 5|6", []Option{Text("x1")}},
		{",0,1\n0,.5,.3\n1,.2,.1\n", "0 float 0.5|0.2; 1 float 0.3|0.1", []Option{Header(1)}},
		{"0,1,a\n1,0,a\n1,1,b\n", "x1 int 0|1|1; x2 int 1|0|1; x3 string a|a|b", nil},
		{",x,y\nAnn,sick,late\nBob,3,4\nCy,4,5\n", "x1 string Ann|Bob|Cy; x string sick|3|4; y string late|4|5", nil},
		{"k,x\n\nAnn,sick\n\nBob,3\n\nCy,4\n", "k string Ann|Bob|Cy; x string sick|3|4", nil},
		{"k\n1 2\n3 4\n", "k string 1 2|3 4", []Option{Separator(',')}},
		{"#,v\n1,5\n2,6\n", "# int 1|2; v int 5|6", nil},
		{"# x,y,z\n1,2,3\n", "# x int 1; y int 2; z int 3", nil},
		{"\"body\nmass\",k\n1,a\n", "body mass int 1; k string a", nil},
		{"id,2019,2020\n1,5,7\n2,6,9\n", "id int 1|2; 2019 int 5|6; 2020 int 7|9", nil},
		{"Pets\nname,kind\nRex,dog\n", "name string Rex; kind string dog", nil},
		{"name;a,b\nRex;c,d\n", "name string Rex; a,b string c,d", nil},
		{"k\na;b\nc\nd\n", "k string a;b|c|d", nil},
		{"x,y\n1,\n2,\n", "x int 1|2; y float |", nil},
		{"x,x,k,x (1)\n1,2,a,3\n", "x (2) int 1; x (3) int 2; k string a; x (1) int 3", nil},
		{"len,kind\n\nl.71,a\n1.5,b\n2,c\n", "len string l.71|1.5|2; kind string a|b|c", nil},
		{"len,kind\n\nshort,a\n1.5,a\n2,b\n", "len string short|1.5|2; kind string a|a|b", nil},
		{"Kind,Sepal,,Petal,\n,len,wid,len,wid\na,1,2,3,4\nb,5,6,7,8\n",
			"Kind string a|b; Sepal len int 1|5; Sepal wid int 2|6; Petal len int 3|7; Petal wid int 4|8", nil},
		{"Town,People,\n,2019,2020\na,1,2\nb,5,6\n", "Town string a|b; People 2019 int 1|5; People 2020 int 2|6", nil},
		// The last rows are data unless they plainly are not.
		{"k,x,y\nAnn,1,2\nBob,3,4\nCy,,\n", "k string Ann|Bob|Cy; x int 1|3|; y int 2|4|", nil},
		{"k,x,y\nAnn,1,2\nBob,3,4\n\nthe lab,,\n", "k string Ann|Bob; x int 1|3; y int 2|4", nil},
		{"x,y\n1,2\n3,4\n,l.71\n", "x int 1|3|; y string 2|4|l.71", nil},
		{"x,y\n1,2\nsee below,\n3,4\n5,6\n", "x string 1|see below|3|5; y int 2||4|6", nil},
		{"x,y\n0,0\n0,1\n1,0\n1,1\n", "x int 0|0|1|1; y int 0|1|0|1", nil},
		{"x,k\n1,poor\n2,average\n3,good\n2,average\n", "x int 1|2|3|2; k string poor|average|good|average", nil},
		{"no,x\n1,5\n2,7\nTotal,12\n", "no int 1|2; x int 5|7", nil},
		{"k,x\na,5\nb,7\nTotal,12\n", "k string a|b|Total; x int 5|7|12", []Option{DataTo(4)}},
		{"k,x\na,5\nb,7\nc,9\n", "k string a|b; x int 5|7", []Option{DataTo(3)}},
		{"k,x\nMax,5\nAnn,4\nBob,6\nMin,5\n", "k string Max|Ann|Bob|Min; x int 5|4|6|5", nil},
		{"k,x,y\nA,1,2\nB,3,4\nThe data are from the census.,,\n", "k string A|B; x int 1|3; y int 2|4", nil},
		{"name,age,kg\nA,1,2\nB,3,4\nSome,,\n,more notes,\n", "name string A|B; age int 1|3; kg int 2|4", nil},
		{"k,x,y\nA,1,2\nB,3,4\nCy,,\nSource: us,,\n", "k string A|B|Cy; x int 1|3|; y int 2|4|", nil},
		{"k,x,y\n#f00,1,2\n#0f0,3,4\n#00f,,\n", "k string #f00|#0f0|#00f; x int 1|3|; y int 2|4|", nil},
		{"k,x\na,1\nb,2\n小計,3\nc,4\nd,5\n小計,9\n", "k string a|b|c|d; x int 1|2|4|5", nil},
		{"k,x\nUp,4\nTotal Recall,6\nJaws,2\nBig,7\n", "k string Up|Total Recall|Jaws|Big; x int 4|6|2|7", nil},
		{"k,x\na,5\nb,7\nc,9\n", "k string a|c; x int 5|9", []Option{Skip(3)}},
		{"k;x\na;870\nb;851\nc;835\nd;840\ne;861\nAlle;4.257\n", "k string a|b|c|d|e; x int 870|851|835|840|861",
			[]Option{Decimal(',')}},
		{"k,x,rate\nA,1,.2\nB,3,.4\nTotal (2 towns),4,.35\n", "k string A|B; x int 1|3; rate float 0.2|0.4", nil},
		{"g,k,x\nN,A,1\nN,B,3\nN,全市合計,4\n", "g string N|N; k string A|B; x int 1|3", nil},
		// Spaces.
		{"red 1 2\n#ff0000 3 4\n# a b\nblue 5 6\n", "x1 string red|#ff0000|blue; x2 int 1|3|5; x3 int 2|4|6", nil},
		{"k x\n#000000 3\n#00ff00 5\n", "k string #000000|#00ff00; x int 3|5", nil},
		{"#1 2\n3 4\n#5 6\n7 8\n", "x1 int 3|7; x2 int 4|8", nil},
		{"0.5 1.25\t1\n0.7 2.5\t0\n", "x1 float 0.5|0.7; x2 float 1.25|2.5; x3 int 1|0", nil},
		{"5 12\ta\n7 2\tb\n", "x1 int 5|7; x2 int 12|2; x3 string a|b", nil},
		// Full-width separators.
		{"姓名，分數\n\"王，明\"，90\n李　華,85\n", "姓名 string 王，明|李\u3000華; 分數 int 90|85", nil},
		{"k x\n王\u3000明 90\n李\u3000華 85\n", "k string 王\u3000明|李\u3000華; x int 90|85", nil},
		{"x,k\n1,好，很好\n2,差，很差\n", "x int 1|2; k string 好，很好|差，很差", nil},
		{"3\n# a comment\n1 2 3\n4 x 6 b\n7 8 9\n", "x1 int 1|4|7; x2 int 2||8; x3 int 3|6|9; x4 string |b|", nil},
		{"2 hexa 1 2 bubble\n1.5 2\n3 4\n", "x1 float 1.5|3; x2 int 2|4", nil},
		{"x\ty\tz\n1\t\t3\n4\t5\t6\n", "x int 1|4; y int |5; z int 3|6", nil},
		{"name\nAnn Lee\nBob Wu\n", "name string Ann Lee|Bob Wu", nil},
		{"id,room\na,Room 5\nb,Room 6\n", "id string a|b; room string Room 5|Room 6", nil},
		{"room\tsize\nRoom 5\tA\nRoom 6\tB\n", "room string Room 5|Room 6; size string A|B", nil},
		// Labels stay as typed.
		{"x,k\n1,1E2\n2,3E4\n3,7\n", "x int 1|2|3; k string 1E2|3E4|7", nil},
		{"k,x\n1.1,5\n1.2,3\n1.10,4\n", "k string 1.1|1.2|1.10; x int 5|3|4", nil},
		{"x,k\n1,'-1'\n2,'1'\n", "x int 1|2; k string '-1'|'1'", nil},
		{"x,k\n1,01\n2,1\n3,0050\n4,NA\n5,true\n6,NaN\n", "x int 1|2|3|4|5|6; k string 01|1|0050|NA|true|NaN", nil},
		{"x,k\n1,12345678901234567\n", "x int 1; k string 12345678901234567", nil},
		{"x,k\n1,\"a, \"\"b\"\"\nc\"\n2,5\" disk\n", "x int 1|2; k string a, \"b\"\nc|5\" disk", nil},
		{"x,k\n1,e\u0301\n2,é\n3,Ａ\n", "x int 1|2|3; k string é|é|Ａ", nil},
		{"x,My Code\n1,1.10\n2,1.1\n", "x int 1|2; My Code string 1.10|1.1", []Option{Text("my_code")}},
		// Decimal marks and thousands.
		{"x,y\n08.5,1e2\n12.5,0.5\n10.0,1\n", "x float 8.5|12.5|10; y float 100|0.5|1", nil},
		{"x;y\n-08,5;1\n12,5;2\n", "x float -8.5|12.5; y int 1|2", nil},
		{"x,y\n1.5,1\n1.50,2\n1.5,4\n", "x float 1.5|1.5|1.5; y int 1|2|4", nil},
		{"x,y\n1.125,1\n980,2\n", "x float 1.125|980; y int 1|2", nil},
		{"x,y\n1.234,5.678\n", "x float 1.234; y float 5.678", nil},
		{"x;y\n1.234;0,5\n", "x float 1234; y float 0.5", nil},
		{"x;y\n1,234;0,5\n", "x float 1.234; y float 0.5", nil},
		{"x,y\n\"1,234\",0.5\n", "x float 1234; y float 0.5", nil},
		{"x;y;z\n1.234,5;1\u202f234,5;1'234\n", "x float 1234.5; y float 1234.5; z float 1234", nil},
		{"x,y\n\"1,234,567.5\",2\n", "x float 1234567.5; y int 2", nil},
		{"x;y\n1,5;1\n?;2\n", "x string 1.5|?; y int 1|2", nil},
		{"x;y\n1,5;1\n2.5;2\n", "x string 1,5|2.5; y int 1|2", nil},
		{"x;y\n1,234;2\n", "x float 1.234; y int 2", []Option{Decimal(',')}},
		{"x;y\n1,234;2\n", "x float 1234; y int 2", []Option{Decimal('.')}},
		// Options that settle a doubt.
		{"x\n1,5\n2,5\n", "x float 1.5|2.5", []Option{Separator(';')}},
		{"x\n1,5\n2,5\n", "x1 int 1|2; x2 int 5|5", []Option{Header(0)}},
		{"0,1,2\n5,3,1\n", "0 int 5; 1 int 3; 2 int 1", []Option{Header(1)}},
		{"a,b\nc,d\n", "x1 string a|c; x2 string b|d", []Option{Header(0)}},
		{"x,y\nfurlongs,stone\n1,2\n", "x int 1; y int 2", []Option{DataFrom(3)}},
		{"x,y\ncm,cm\n1,2\n", "x string cm|1; y string cm|2", []Option{DataFrom(2)}},
		{encoded(traditionalchinese.Big5, "長,類\n1,貓\n"), "長 int 1; 類 string 貓", []Option{Encoding("Big5")}},
		{encoded(simplifiedchinese.GBK, "长,类\n1,猫\n"), "长 int 1; 类 string 猫", []Option{Encoding("gbk")}},
		{encoded(charmap.Windows1252, "Größe\n1\n"), "Größe int 1", []Option{Encoding("windows-1252")}},
	} {
		t.Run(c.text, func(t *testing.T) { wantTable(t, mustRead(t, c.text, c.opts...), c.want) })
	}
}

func TestReadRefuses(t *testing.T) {
	for _, c := range []struct {
		text, want string
		opts       []Option
	}{
		{"", "t.csv: the file is empty", nil},
		{" \n,,\n", "empty", nil},
		{"x,y\n", "no rows of data", nil},
		{encoded(traditionalchinese.Big5, "x,k\n1,貓\n"), `line 2 is not UTF-8|Encoding("Big5")|GBK|windows-1252`, nil},
		{"\ufeffx,k\n1,\xe9\n", "line 2 is not UTF-8", nil},
		{"x\x00,\x00y\x00", "zero byte|Encoding", nil},
		{"x,k\n1,\xe9\n", "line 2 is not Big5", []Option{Encoding("Big5")}},
		{clean, `no encoding "big6"`, []Option{Encoding("big6")}},
		{"x;y\n1;2\n\n1,234;2\n", `row 4, column "x": "1,234" may be 1234 or 1.234|Decimal`, nil},
		{"x;y\n1.234;2\n", "may be 1.234 or 1234", nil},
		{"x,y\n1.234,\"0,5\"\n", "may be 1.234 or 1234", nil},
		{"x\n1,5\n2,5\n", "Header(0)|Separator", nil},
		{"x,y\n1,5,2,5\n3,5,4,5\n", "row 2|has 4 cells, but the header in row 1 has 2|decimal comma", nil},
		{"x,y,k\n1,2,a\n3,b\n4,5,c\n", "row 3|has 2 cells", nil},
		{"1,2\n3,4\n5,6,7\n8,9\n", "row 3|has 3 cells", nil},
		{"x,k\n1,\"big\" dog\n2,\"cat\"\n", "row 2 opens a quotation mark", nil},
		{"x,k\n1,\"a\n\nb\"\n\n2\n", "row 4 |has 1 cell", nil},
		{"x,y,k\n1,2,a\n3,4,b\nAnn\n", "row 4|has 1 cell", []Option{DataTo(4)}},
		{"x,k\n1,\"a\n2,b\n", "row 2 opens a quotation mark", nil},
		{"x,k\n1,\"a\n2,\"b\"\n", "row 2 opens a quotation mark", nil},
		{"x,k\n1,a\n2,\"\n3,\"\n", "row 3 joins", nil},
		{"4000,3998,3996\n.3,.2,.3\n.31,.3,.2\n.2,.3,.3\n.4,.3,.2\n", "Header(1)|Header(0)", nil},
		{clean + "9,9,Total\n", `row 5 ("9,9,Total") may be a summary`, nil},
		{"country,2019,2020\nA,1,2\nB,3,4\n", "Header(1)", nil},
		{"country,2010,2015,2022\nA,1500,2600,3100\nB,30,40,45\n", "Header(1)", nil},
		{"country,2019\nA,5\nB,7\n", "Header(1)", nil},
		{"400,410,420,class\n10,20,30,a\n20,30,40,b\n", "Header(1)", nil},
		{"532,633,class\n.1,.2,a\n.3,.1,b\n", "Header(1)", nil},
		{" 11 \n1  1\n1111\n1  1\n", "ReadBitmaps", nil},
		{"1 1\n1 1\n111\n", "ReadBitmaps", nil},
		{clean, "no row 0 to Skip", []Option{Skip(0)}},
		{"0,1,2\n0.5,3,1\n", "row 1|Header(1)|Header(0)", nil},
		{"0,1\n0.35,0.82\n0.33,-1.3\n", "Header(1)", nil},
		{",0,1\n0,0.35,0.82\n1,0.33,-1.3\n", "Header(1)", nil},
		{"0,1,kind\n5,3,a\n7,2,a\n", "Header(1)", nil},
		{"g,k,x\nN,A,1\nN,B,3\nN,Subtotal,4\nS,C,5\n", "row 4|seems to sum up|row 5", nil},
		{"x y z\n1 2 3\n4 5\n6 7 8\n", "row 3|has 2 cells|write NA", nil},
		{"land,2019,2020\na,5,7\nb,6,9\n", "Header(1)", nil},
		{"400,450,kind\n.1,.2,a\n.3,.1,a\n.2,.2,b\n.4,.3,b\n", "Header(1)", nil},
		{"1,oops,3\n4,5,6\n7,8,9\n", "Header(0)", nil},
		{"\xd0\xcf\x11\xe0rest", "save it as .xlsx", nil},
		{"PK\x03\x04rest", "damaged", nil},
		{clean, `no column "colour"|"length" "mass" "kind"`, []Option{Text("colour")}},
		{clean, "not a workbook", []Option{Sheet("Data")}},
		{clean, "Separator is '，'", []Option{Separator('，')}},
		{clean, "Decimal mark", []Option{Decimal(';')}},
		{clean, "cannot be row 9", []Option{Header(9)}},
		{clean, "no row -1", []Option{Header(-1)}},
		{clean, "after the Header", []Option{Header(2), DataFrom(2)}},
	} {
		t.Run(c.text, func(t *testing.T) {
			df, err := readText(c.text, c.opts...)
			wantError(t, err, strings.Split(c.want, "|")...)
			wantError(t, df.Err, "t.csv")
		})
	}
}

// The first rows suggest how to read a column, and the last must still be able to overrule them.
func TestLateRowsDecideToo(t *testing.T) {
	const rows = 60_000
	df := mustRead(t, "a;b;c;d;\n"+strings.Repeat("1;2;1,234;4;\n", rows)+"0,5;007;0,5;x;9\n")
	wantTable(t, df.Subset([]int{0, rows}), "a float 1|0.5; b string 2|007; c float 1.234|0.5; d string 4|x; x5 int |9")
	_, err := readText("a,b\n" + strings.Repeat("1,2\n", rows) + "1\n" + strings.Repeat("1,2,3\n", rows))
	wantError(t, err, "row 60002 ")
}

func TestCourseFilesReadWithAndWithoutTheirHeader(t *testing.T) {
	for name, want := range map[string]*mat.Dense{
		"iris": data.Iris().X, "wine": data.Wine().X, "digits": data.Digits().X, "animals": data.Animals().X,
	} {
		text, _ := data.Files.ReadFile(name + ".csv")
		_, body, _ := strings.Cut(string(text), "\n")
		for _, df := range []dataframe.DataFrame{mustRead(t, string(text)), mustRead(t, body)} {
			ds, err := Dataset(df, Columns{Label: df.Names()[df.Ncol()-1]})
			if err != nil || !mat.Equal(ds.X, want) {
				t.Errorf("%s differs: %v", name, err)
			}
		}
	}
	df, err := ReadFS(data.Files, "vowels.csv")
	if err != nil || !slices.Equal(df.Col("ipa").Records(), data.VowelIPA()) {
		t.Errorf("the vowels differ: %v", err)
	}
}

func TestLimits(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "huge.csv")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(path, mostBytes+1); err != nil {
		t.Fatal(err)
	}
	_, err := Read(path)
	wantError(t, err, "limit of 1 GiB")
	_, err = Read(dir)
	wantError(t, err, "folder")
	_, err = Read(filepath.Join(dir, "absent.csv"))
	wantError(t, err, "absent.csv")
	_, err = readText(strings.Repeat("1,", mostColumns) + "1\n")
	wantError(t, err, "100,000 columns")
	_, err = readText("a,b" + strings.Repeat(",", 10_000) + "\n" + strings.Repeat("1,2\n", 10_000))
	wantError(t, err, "100,000,000 cells")
}
