package rehearsal

import (
	"slices"
	"strings"
	"testing"
)

func TestWhatCodeNames(t *testing.T) {
	files := []string{"a.csv", "exam marks.csv", "marks.csv", "sets/a.csv", "sets/b.txt", "sets/deep/c.csv", "y1.csv"}
	for code, want := range map[string]string{
		`read("a.csv")`:                          "a.csv",
		`read("./sets/../a.csv")`:                "a.csv",
		"read(`exam marks.csv`)":                 "exam marks.csv",
		`read("sets")`:                           "sets/a.csv sets/b.txt sets/deep/c.csv",
		`read("", ".", "./", "..", "/", "a")`:    "",
		`print("see marks.csv") // "a.csv"`:      "",
		`read("*.csv")`:                          "",
		`read("sets" + "/a.csv")`:                "sets/a.csv",
		`read(filepath.Join("sets", "a.csv"))`:   "sets/a.csv",
		`read(filepath.Join("sets", x))`:         "sets/a.csv sets/b.txt",
		`read(filepath.Join(x, "a.csv"))`:        "sets/a.csv",
		`read("y" + x + ".csv")`:                 "y1.csv",
		`read(fmt.Sprintf("y%02d.csv", x))`:      "y1.csv",
		`read(x + ".csv")`:                       "",
		`read(x + "/" + y + ".csv")`:             "",
		`print(x + " " + y, "m" + x, x + "v")`:   "",
		`print(fmt.Sprintf("%d.%d", x, y))`:      "",
		`read(x + f("a.csv"))`:                   "a.csv",
		`filepath.Glob("sets/*.csv")`:            "sets/a.csv",
		`filepath.Glob("[ay]*.csv")`:             "a.csv y1.csv",
		`filepath.Glob(x)`:                       "",
		`fs.Glob(d, filepath.Join("sets", "*"))`: "sets/a.csv sets/b.txt",
		`read(prefix + x + ".csv")`:              "y1.csv",
		`p := "y"; read(p + x + ".csv")`:         "y1.csv",
		`p := "y"; p = x; read(p + ".csv")`:      "",
		"!cat a.csv 'exam marks.csv' | wc":       "a.csv exam marks.csv",
		"!wc sets/*.csv *":                       "sets/a.csv",
	} {
		source := "%%\n" + code
		named := newNameReader(true, []string{`const prefix = "y"`, source}).read(source)
		got := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !named.match(file) })
		if strings.Join(got, " ") != want {
			t.Errorf("%s names %q, want %s", code, got, want)
		}
	}
}

func TestWhatCodeWrites(t *testing.T) {
	for code, want := range map[string]bool{
		`os.WriteFile("a.csv", nil, 0)`:             true,
		`const out = "a.csv"; nnlib.Save(out, m)`:   true,
		`frame.Write("b.csv", frame.Read("a.csv"))`: false,
		"!echo 7 > a.csv":                           true,
		"!cat a.csv > b.csv":                        false,
	} {
		if got := newNameReader(true, nil).read("%%\n" + code).targets().match("a.csv"); got != want {
			t.Errorf("%s writes a.csv: %v", code, got)
		}
	}
}
