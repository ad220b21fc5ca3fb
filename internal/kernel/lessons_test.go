package kernel

import (
	"regexp"
	"strings"
	"testing"
)

// firstHour holds the mistakes of someone who knows Python. The » marks the line at fault.
var firstHour = []struct{ code, cause, advice string }{
	{"»nb.Show(1)", "must stand under a line that holds only %%", "Write %% on a line"},
	{"»x := 5", "must stand under", "Write %%"},
	{"»for i := range 3 {\n}", "must stand under", "Write %%"},
	{"%%\n»for i := range 3 {\n\tnb.Show(i)", "This { is never closed", "Write a }"},
	{"func f() {\n»\tif true {\n\t\treturn\n}\n%%\nf()", "This { is never closed", "Write a }"},
	{"%%\n»nb.Show(fig.Scatter(data.Iris())\nnb.Show(1)", "This ( is never closed", "Write a )"},
	{"%%\nnb.Show(1)\n»}", "This } closes nothing", "Delete it"},
	{"%%\n»# a comment", "no # comments", "//"},
	{"%%\n»nb.Show（1）", "full-width", "English"},
	{"%%\n»nb.Show(“a”)", "curly", "English"},
	{"»import numpy as np", "Python import", "Delete the line"},
	{"»def double(x):\n    return 2 * x", "no def", "func double(x float64)"},
	{"%%\n»for i in range(10):\n    nb.Show(i)", "no in", "for i := range 10 {"},
	{"%%\n»for w in weights:\n    nb.Show(w)", "no in", "for _, w := range weights {"},
	{"%%\nx := 1\n»while x < 5 {\n}", "no while", "for x < 5 {"},
	{"%%\nx := 1\n»if x > 0:\n    nb.Show(x)", "braces", "if x > 0 {"},
	{"%%\nif true {\n»} elif false {\n}", "no elif", "else if"},
	{"%%\nif true {\n}\n»else {\n}", "line of the }", "} else {"},
	{"%%\n»if true\n{\n}", "same line", "End this line with {"},
	{"%%\n»if true and false {\n}", "signs", "&&"},
	{"%%\n»nb.Show('hello')", "Single quotes", "double quotes"},
	{"%%\n»nb.Show(\"hello)", "no closing quote", "End it"},
	{"%%\n»nb.Show(f\"{1}\")", "f-strings", "nb.Printf"},
	{"%%\n»x := [1, 2, 3]", "A list names the type", "[]float64{1, 2, 3}"},
	{"%%\n»x := [[1, 2], [3, 4]]", "A list names the type", "[][]float64"},
	{"%%\n»func f() {}", "cannot stand under %%", "Move it above"},
	{"%%\n»r := nnlib.KMeans(K=3)", "in braces", "nnlib.KMeans{K: …}"},
	{"%%\n»nb.Show(data.Iris().Split(0.3, seed=1))", "no named arguments", "Leave out seed="},
	{"var r = nnlib.KMeans{\n»\tK: 3\n}", "comma", "Write a comma"},
	{"%%\nf := fig.Scatter(data.Iris())\n»\t.Title(\"a\")", "begin with a dot", "Move the dot"},

	{"%%\n»x = 5\nnb.Show(x)", "x is new", "x := 5"},
	{"%%\nx := 5\n»x := 6\nnb.Show(x)", "exists already", "x = 6"},
	{"%%\n»x := 5", "Nothing uses x", "nb.Show(x)"},
	{"%%\nx := 5\n»x", "does not show its last value", "nb.Show(x)"},
	{"%%\n»nb.Show(model.Weights())", "under %% in another cell", "var model = …"},
	{"%%\nif true {\n\ty := 1\n\tnb.Show(y)\n}\n»nb.Show(y)", "y is made in line 3", "outside the braces"},
	{"%%\n»nb.Show(recipee)", "Nothing is called recipee", "Did you mean recipe?"},
	{"%%\n»nb.Show(True)", "True is Python", "true"},
	{"%%\n»nb.Show(np.zeros(3))", "np is Python", "floats"},
	{"%%\n»nb.Show(nnlib.Kmeans{})", "Capital letters", "nnlib.KMeans"},
	{"%%\n»nb.show(1)", "Capital letters", "nb.Show"},
	{"%%\n»nb.Show(recipe.fit(ctx, data.AND()))", "Capital letters", "Fit"},
	{"%%\n»nb.Show(data.Iris().shape)", "has no shape", "Tab"},
	{"»var r = nnlib.Perceptron{LearningRate: 1}", "no setting called LearningRate", "Tab"},
	{"»var r = nnlib.Perceptron{Rate: 0.5}", "takes a schedule", "nnlib.Const(0.5)"},
	{"%%\n»m := recipe.Fit(ctx, data.AND())\nnb.Show(m)", "returns two things", "nb.Must(recipe.Fit(…))"},
	{"%%\n»nb.Show(1, recipe.Fit(ctx, data.AND()))", "returns two things", "nb.Must"},
	{"%%\n»nb.Show(nb.Must(recipe.Fit(data.AND())))", "takes a context first", "recipe.Fit(nb.Context(), …)"},
	{"%%\n»nb.Show(nb.Must(data.Iris()))", "nb.Must is for", "Leave nb.Must out"},
	{"%%\ndata := data.Iris()\n»nb.Show(data, data.Wine())", "hides the package data", "myData"},
	{"»var data = data.Iris()", "hides the package data", "myData"},
	{"%%\nx := 1.5\n»nb.Show(x ** 2)", "no sign for a power", "math.Pow"},
	{"%%\nx := 1.5\n»nb.Show(x ^ 2)", "no sign for a power", "math.Pow"},
	{"%%\nx := 1.5\n»nb.Show(x / len(weights))", "does not turn an int", "float64(n)"},
	{"%%\nsum := 0\n»sum += 0.5", "whole number", "0.0"},
	{"%%\nx := 1\n»nb.Show(\"x is \" + x)", "does not join", "fmt.Sprintf"},
	{"%%\n»nb.Show(weights * 2)", "whole list", "floats.Scale"},
	{"%%\n»weights.append(3)", "append is a function", "weights = append(weights, 3)"},
	{"%%\n»nb.Show(weights[-1])", "cannot be negative", "len(x)-1"},
	{"%%\n»nb.Show(data.Iris().X[0])", "matrix", "At(i, j)"},
	{"%%\n»if len(weights) {\n}", "true or false", "len(x) > 0"},
	{"func sign(x int) int {\n\tif x > 0 {\n\t\treturn 1\n\t}\n»}", "without returning", "Write a return"},

	{"%%\n»nb.Show(weights[2])", "Index 2 is outside a list of length 2", "counts from 0"},
	{"func at(i int) float64 {\n»\treturn weights[i]\n}\n%%\nnb.Show(at(5))", "Index 5", "called from line 5"},
	{"%%\n»nb.Show(data.Iris().X.At(150, 0))", "no such row", "counts from 0"},
	{"%%\nvar counts map[string]int\n»counts[\"a\"]++", "never made", "map[string]int{}"},
	{"%%\nvar ds *nnlib.Dataset\n»nb.Show(ds.X)", "is nil", "nb.Must"},
	{"%%\nn := 0\n»nb.Show(1 / n)", "by zero", "divisor"},
	{"%%\n»nb.Show(nb.Must(frame.Read(\"typo.csv\")))", "typo.csv", ""},

	{"»var r = nnlib.Const(1/2)", "Note: 1/2 is 0 in Go", "1.0/2"},
	{"%%\n»_ = []float64{13/2}", "Note: 13/2 is 6 in Go", "For 6.5"},
	{"%%\n»_ = 3^2", "Note: 3^2 is 1 in Go", "math.Pow(3, 2)"},
	{"%%\n»fig.Scatter(data.Iris())", "Note: this result is not shown", "nb.Show(fig.Scatter(data.Iris()))"},
	{"%%\n»nb.Must(recipe.Fit(ctx, data.AND()))", "Note: this result is not shown", "nb.Show(nb.Must("},
}

var generated = regexp.MustCompile(`main\.go|cell-\d|func main|flag\.Parse|goroutine|exit status|gonb_|STDERR`)

func TestMistakesTeach(t *testing.T) {
	t.Parallel()
	l := open(t, "var ctx, recipe, weights = nb.Context(), nnlib.Perceptron{}, []float64{1, 2}\n%%\nmodel := 1\nnb.Show(model)", "// here")
	for _, mistake := range firstHour {
		before, after, _ := strings.Cut(mistake.code, "»")
		line, _, _ := strings.Cut(after, "\n")
		got := l.run("b", before+after)
		first, _, _ := strings.Cut(got, "\n")
		wantInOrder(t, got, mistake.cause, "\n    "+strings.TrimSpace(line), mistake.advice)
		if generated.MatchString(got) || !strings.Contains(first, mistake.cause) || strings.HasPrefix(got, "ERROR") == strings.HasPrefix(mistake.cause, "Note") {
			t.Errorf("%s\ngot:\n%s", mistake.code, got)
		}
	}
}

func TestRightCodeGetsNoNote(t *testing.T) {
	t.Parallel()
	open(t).want("a", `%%
n := 7
fig := struct{ Draw func() }{func() {}}
fig.Draw()
fmt.Print(6/2, 1.0/2, n/2, 1^0, n^1, n^0xff)`, "3 0.5 3 1 6 248")
}
