package nb

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

func ExampleShow() {
	model := Must(nnlib.KMeans{Init: nnlib.Given([]float64{0, 2}, []float64{4, 0})}.Fit(Context(), data.SixPoints()))
	df := dataframe.New(series.New([]string{"a", "b"}, series.String, "name"),
		series.New([]float64{1e-7, 0.5}, series.Float, "value"))
	Show("text", 1.0/3, []float64{1, 2.5}, []int{1, 2}, model, df, mat.NewDense(1, 2, []float64{1, 2}), nil)
	Printf("%d%%\n", 100)
	// Output:
	// text
	// 0.3333
	// (1, 2.5)
	// [1 2]
	// K-means, converged after 2 epochs: no sample changed cluster.
	// Weights
	// unit      x1      x2
	//    1  0.6667  3.3333
	//    2  5.3333  0.0000
	// name  value
	// a     1e-07
	// b       0.5
	//    1  2
	// 1  1  2
	// nil
	// 100%
}

func ExampleShow_column() {
	Show(series.New([]float64{1e-7, 0.5}, series.Float, "value"), nnlib.Dataset{X: mat.NewDense(1, 1, []float64{7})})
	// Output:
	// value
	// 1e-07
	//   0.5
	// row  x1
	//   1   7
}

func ExampleMust2() {
	train, test := Must2(data.Iris().Split(0.3, 1))
	Printf("%d and %d", train.Len(), test.Len())
	// Output: 105 and 45
}

func TestWhatCannotBeShownIsAnError(t *testing.T) {
	for want, item := range map[string]any{
		"typo":           dataframe.DataFrame{Err: errors.New("typo")},
		"unknown column": dataframe.New(series.Ints(1)).Col("y"),
		"fig.FromPlot":   plot.New(),
	} {
		if _, err := bundles(item); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
}

func TestMustPanicsOutsideANotebook(t *testing.T) {
	defer func() {
		if got := recover(); got != os.ErrInvalid { //nolint:errorlint // it must be that very value
			t.Errorf("recovered %v", got)
		}
	}()
	Must(0, os.ErrInvalid)
}

func TestProgressShowsAfterASecondAndIsWiped(t *testing.T) {
	var sent, ids []string
	now := time.Unix(1, 0)
	bar := progressBar{now: func() time.Time { return now }, send: func(b bundle, id string) {
		sent, ids = append(sent, fmt.Sprint(b["text/plain"])), append(ids, id)
	}}
	for _, steps := range []int{2, 4} { // 0.8 s, then 1.6 s
		for done := 0; done <= steps; done++ {
			bar.report(done, steps)
			now = now.Add(400 * time.Millisecond)
		}
	}
	if !slices.Equal(sent, []string{"Training: step 3 of at most 4", ""}) || ids[0] != ids[1] || ids[0] == "" {
		t.Errorf("sent %q with ids %q", sent, ids)
	}
}

func TestInterruptStopsTraining(t *testing.T) {
	ctx := Context()
	if err := Must(os.FindProcess(os.Getpid())).Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if _, err := (nnlib.SOM{Rows: 10, Cols: 10, Steps: 1e9}).Fit(ctx, data.Iris()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCheckIsGivenTheLineOfARuleThatPanicked(t *testing.T) {
	var ruleLine int
	recipe := nnlib.Custom{K: 2, Rule: func(u *nnlib.Update) {
		_, _, ruleLine, _ = runtime.Caller(0)
		u.W[2][0] = 1
	}}
	_, err := recipe.Fit(t.Context(), data.Iris())
	firstOwnLine := regexp.MustCompile(`nb_test\.go:\d+`)
	got := firstOwnLine.Find(stackOf(fmt.Errorf("wrapped: %w", err)))
	if want := fmt.Sprintf("nb_test.go:%d", ruleLine+1); string(got) != want {
		t.Errorf("the stack starts at %s, want %s", got, want)
	}
	if !firstOwnLine.Match(stackOf(os.ErrInvalid)) {
		t.Error("a plain error does not get the caller's stack")
	}
}
