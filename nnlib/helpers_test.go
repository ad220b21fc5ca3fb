package nnlib_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/nnlib"
)

var (
	ctx      = context.Background()
	allSteps = nnlib.Watch{Steps: nnlib.All}
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func errorOf[T any](_ T, err error) error { return err }

func dataset(rows ...[]float64) *nnlib.Dataset { return must(nnlib.NewDataset(rows...)) }

// column makes rows of one value each.
func column(values ...float64) [][]float64 { return slices.Collect(slices.Chunk(values, 1)) }

func labeled(ds *nnlib.Dataset, labels ...string) *nnlib.Dataset {
	ds.Labels = labels
	return ds
}

func rowsOf(m *mat.Dense) (rows [][]float64) {
	for i := range m.RawMatrix().Rows {
		rows = append(rows, slices.Clone(m.RawRowView(i)))
	}
	return rows
}

// flatten lists the numbers in a matrix, a number, or slices of them.
func flatten(v any) (numbers []float64) {
	if m, ok := v.(*mat.Dense); ok {
		v = rowsOf(m)
	}
	value := reflect.ValueOf(v)
	if value.Kind() != reflect.Slice {
		return []float64{value.Convert(reflect.TypeFor[float64]()).Float()}
	}
	for i := range value.Len() {
		numbers = append(numbers, flatten(value.Index(i).Interface())...)
	}
	return numbers
}

func near(t *testing.T, what string, got, want any, tolerance float64) {
	t.Helper()
	if !slices.EqualFunc(flatten(got), flatten(want), func(g, w float64) bool {
		return math.Abs(g-w) <= tolerance || math.IsNaN(g) && math.IsNaN(w)
	}) {
		t.Errorf("%s = %v, want %v", what, flatten(got), flatten(want))
	}
}

func same(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(withoutRules(got), withoutRules(want)) {
		t.Errorf("%s = %+v, want %+v", what, got, want)
	}
}

// withoutRules takes the function out of a Custom or its model, since no two functions are equal.
// No two NaNs are either, so data with gaps is compared as JSON.
func withoutRules(v any) any {
	switch v := v.(type) {
	case nnlib.Custom:
		v.Rule = nil
		return v
	case *nnlib.CustomModel:
		return nnlib.WithoutRule(v)
	case *nnlib.Dataset:
		if v != nil && v.Missing {
			return string(must(json.Marshal(v)))
		}
	case []any:
		return each(v, withoutRules)
	}
	return v
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from: %s", part, text)
		}
	}
}

func refused(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Errorf("got no error, want one about %q", parts)
		return
	}
	contains(t, err.Error(), parts...)
}

func each[S, T any](items []S, get func(S) T) (values []T) {
	for _, item := range items {
		values = append(values, get(item))
	}
	return values
}

// oracle is a run with known results, from testdata/oracles. A path such as
// "inputs/X" picks a part of it.
type oracle struct {
	t    *testing.T
	tree map[string]any
}

func loadOracle(t *testing.T, name string) oracle {
	o := oracle{t: t}
	if err := json.Unmarshal(must(os.ReadFile("testdata/oracles/"+name+".json")), &o.tree); err != nil {
		t.Fatal(err)
	}
	return o
}

func part[T any](o oracle, path string) (value T) {
	var node any = o.tree
	for key := range strings.SplitSeq(path, "/") {
		node = node.(map[string]any)[key]
		if node == nil {
			o.t.Fatalf("the oracle has no %s", path)
		}
	}
	if err := json.Unmarshal(must(json.Marshal(node)), &value); err != nil {
		o.t.Fatal(err)
	}
	return value
}

func (o oracle) number(path string) float64      { return part[float64](o, path) }
func (o oracle) vector(path string) []float64    { return part[[]float64](o, path) }
func (o oracle) rows(path string) [][]float64    { return part[[][]float64](o, path) }
func (o oracle) data(path string) *nnlib.Dataset { return dataset(o.rows(path)...) }
func (o oracle) start() nnlib.Init               { return nnlib.Given(o.rows("inputs/weights0")...) }

func (o oracle) labels(path string) []string {
	return each(o.vector(path), func(v float64) string { return fmt.Sprint(v) })
}

// inOrder lists the rows as the oracle presents them, as one long epoch.
func (o oracle) inOrder(ds *nnlib.Dataset) *nnlib.Dataset {
	return must(ds.Subset(part[[]int](o, "inputs/order")...))
}

func (o oracle) expect(path string, got any) {
	o.t.Helper()
	near(o.t, path, got, part[any](o, "expected/"+path), o.number("tolerance"))
}

// schedule lists a function's value at each of n steps.
func schedule(n int, at func(step float64) float64) nnlib.Schedule {
	values := make([]float64, n)
	for step := range values {
		values[step] = at(float64(step))
	}
	return nnlib.Values(values...)
}

// strided lists 0, stride, 2·stride, … modulo n.
func strided(n, stride int) (rows []int) {
	for i := range n {
		rows = append(rows, i*stride%n)
	}
	return rows
}
