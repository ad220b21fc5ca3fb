package gocell

import (
	"fmt"
	"strings"
	"testing"
)

func describe(c *Cell) string {
	var parts []string
	for _, d := range c.Decls {
		parts = append(parts, fmt.Sprint(d.Kind, " ", d.Name, d.Uses))
	}
	return strings.Join(parts, "; ")
}

func TestDeclarations(t *testing.T) {
	for source, want := range map[string]string{
		"var a, b = f(x)\n%%\nlocal := 1":                   "var a[a b f x]; var b[a b f x]",
		"func (p *List[T]) Len(n int) { m := n + size }":    "func List.Len[List int size]",
		"const (\n\tA = iota + base\n\tB\n)":                "const A[A B base iota]; const B[A B base iota]",
		"var m = map[C]int{Red: 1}":                         "var m[C Red int m]",
		"var r = nnlib.KMeans{K: k}":                        "var r[k nnlib r]",
		"type T int\nimport \"math/rand/v2\"":               "type T[T int]; import rand[]",
		"package main\r\n!ls \\\r\n  -l\r\nfunc f() {}\r\n": "func f[f]",

		"func f(data data.T) { switch v := x.(type) { default: g(v, data) } }": "func f[data f g x]",
		"var r = nnlib.Custom{Rule: func(u U) { w := u; w.f = z }}":            "var r[U nnlib r z]",

		"%%bash\nvar x = 1": "",
	} {
		if c := Parse(source); describe(c) != want || c.Err != nil {
			t.Errorf("%q: got %q and %v, want %q", source, describe(c), c.Err, want)
		}
	}
}

func TestCommandsLeaveTheLinesInPlace(t *testing.T) {
	c := Parse("!echo \\\n hi\n//gonb:%rm x\nvar y = 2\n%% --who=me\nshow(y)")
	if got := fmt.Sprint(c.Commands[1].Fields(), c.Commands[2].Line, c.Uses); got != "[%rm x] 5 [main show y]" {
		t.Errorf("got %s", got)
	}
	call := c.Main.Body.List[0]
	if at := c.Position(call.Pos()); c.Text(call) != "show(y)" || at.Line != 6 || at.Column != 1 {
		t.Errorf("got %q at %v", c.Text(call), at)
	}
	if want := "\n\n\nvar y = 2\n\nshow(y)"; c.Code() != want {
		t.Errorf("got %q", c.Code())
	}
}

func TestAMistakeUnderMainSparesTheDeclarations(t *testing.T) {
	if c := Parse("var a = 1\n%%\nif a {{"); c.Err == nil || c.Broken || describe(c) != "var a[a]" {
		t.Errorf("got %v, %v, %s", c.Err, c.Broken, describe(c))
	}
	if c := Parse("func f() {\n%%\nf()"); c.Err == nil || !c.Broken || c.Decls[0].Name != "f" {
		t.Errorf("got %v, %v, %s", c.Err, c.Broken, describe(c))
	}
}

func TestWhatIsACommand(t *testing.T) {
	for source, want := range map[string]string{
		"var s = `\n!ls\n%env A b\n%%\n`":          "",
		"/*\n!ls\n%%\n*/":                          "",
		"%%\nif a &&\n!b {\n}":                     "%%",
		"var list = []bool{\n!a,\n// no\n!b,\n}":   "",
		"!echo `\n!echo '\nvar x = 1\n!  ls\n  %%": "!echo !echo ! %%",
		"%% Train (again)\nf()\n!ls":               "%% !ls",
		"%% n=3 --rate=0.5":                        "%%",

		"% test the model": "error at 1",
		"%compute it":      "error at 1",
		"%%\nf()\n%%\ng()": "%% error at 3",
		"%exec f\n%%":      "%exec error at 2",
		"%% f(1)":          "error at 1",
		"%%f(1)":           "error at 1",
		"%% x := 1":        "error at 1",
		"!\\\n":            "error at 1",
	} {
		c := Parse(source)
		var got []string
		for _, command := range c.Commands {
			got = append(got, command.Name())
		}
		if c.Err != nil {
			got = append(got, fmt.Sprint("error at ", c.Err.Pos.Line))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestAMistakeHidesNoDeclaration(t *testing.T) {
	c := Parse("import math\nfunc f() {\n\tif x {\nvar a = g(\nfunc (t T) M() {}\nconst b = `")
	var names []string
	for _, d := range c.Decls {
		names = append(names, fmt.Sprint(d.Name, c.Position(d.Node.Pos()).Line))
	}
	if got := strings.Join(names, " "); got != "f2 a4 T.M5 b6" || !c.Broken {
		t.Errorf("got %q", got)
	}
}

func FuzzParse(f *testing.F) {
	for _, source := range []string{
		"", "%", "! ", "%%", "!a\\", "%\\\n", "func (", "func () f()", "import", "var x = `\n%%\n`",
	} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		c := Parse(source)
		for _, command := range c.Commands {
			if command.Name() == "" {
				t.Error("a command has no name")
			}
		}
		for _, d := range c.Decls {
			c.Text(d.Node)
		}
	})
}

func TestACommandsWordsHeedQuotes(t *testing.T) {
	for text, want := range map[string]string{
		`%env A b`:            `["%env" "A" "b"] A=b`,
		`%env A="b c"`:        `["%env" "A=b c"] A=b c`,
		`%env A ""`:           `["%env" "A" ""] A=`,
		`%env A b c`:          `["%env" "A" "b" "c"] =`,
		`%args a\b "\"x\"\t"`: `["%args" "a\\b" "\"x\"\t"] =`,
	} {
		command := Parse(text).Commands[0]
		name, value, _ := command.Setting()
		if got := fmt.Sprintf("%q %s=%s", command.Words(), name, value); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}
