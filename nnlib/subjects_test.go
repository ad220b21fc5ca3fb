package nnlib_test

import (
	"context"
	"fmt"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/internal/base/exact"
	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// subjects lists every recipe, and its main options, for the conformance suite.
// A new network needs only a line here.
func subjects() []subject {
	layers := []nnlib.Layer{
		{Weights: rowsOf(samples(3, width, "reals").X), Theta: []float64{3, 4, 5}},
		{Weights: [][]float64{{1, -1, 1}}, Theta: []float64{0.5}},
	}
	return []subject{
		of("neuron", nnlib.McCullochPitts{Layers: layers}, nnlib.Load[nnlib.McCullochPittsModel], "reals"),
		of("hebb", nnlib.SupervisedHebb{}, nnlib.Load[nnlib.SupervisedHebbModel], "reals"),
		of("perceptron", nnlib.Perceptron{Epochs: 3}, nnlib.Load[nnlib.PerceptronModel], "reals"),
		of("perceptron-batch", nnlib.Perceptron{Epochs: 3, Batch: true, Hidden: []nnlib.Layer{{Units: 9}, {Units: 5}}},
			nnlib.Load[nnlib.PerceptronModel], "reals"),
		of("perceptron-pocket", nnlib.Perceptron{Epochs: 3, Pocket: true, Hidden: []nnlib.Layer{{Units: 4}}},
			nnlib.Load[nnlib.PerceptronModel], "reals"),
		of("adaline", nnlib.Adaline{Epochs: 3}, nnlib.Load[nnlib.AdalineModel], "reals"),
		of("adaline-batch", nnlib.Adaline{Epochs: 3, Batch: true}, nnlib.Load[nnlib.AdalineModel], "targets"),
		of("mlp", nnlib.MLP{Epochs: 3}, nnlib.Load[nnlib.MLPModel], "reals"),
		of("mlp-momentum", nnlib.MLP{Hidden: []int{5, 3}, Activation: nnlib.Sigmoid, Output: nnlib.Tanh, Momentum: 0.9,
			BatchSize: 7, Epochs: 3, StopAt: nnlib.Goal{RMSE: 1e-9}}, nnlib.Load[nnlib.MLPModel], "reals"),
		of("mlp-adam", nnlib.MLP{Hidden: []int{35}, Activation: nnlib.ReLU, Adam: true, BatchSize: 19, Epochs: 3,
			KeepBest: true}, nnlib.Load[nnlib.MLPModel], "targets"),
		of("perceptron-bias", nnlib.Perceptron{Epochs: 3, Offset: nnlib.Bias, Rate: nnlib.Linear(1, 0.1).ByEpoch()},
			nnlib.Load[nnlib.PerceptronModel], "reals"),
		of("hebb-no-offset", nnlib.SupervisedHebb{Offset: nnlib.NoOffset}, nnlib.Load[nnlib.SupervisedHebbModel], "reals"),
		of("hebbian", nnlib.Hebbian{K: 2, Epochs: 3}, nnlib.Load[nnlib.HebbianModel], "reals"),
		of("competitive", nnlib.Competitive{K: 5, Epochs: 3}, nnlib.Load[nnlib.CompetitiveModel], "reals"),
		of("competitive-cosine", nnlib.Competitive{K: 5, Epochs: 3, Metric: nnlib.Cosine, Normalize: true, Leak: 0.01},
			nnlib.Load[nnlib.CompetitiveModel], "reals"),
		of("competitive-dot", nnlib.Competitive{K: 5, Epochs: 3, Metric: nnlib.Dot, Conscience: nnlib.Conscience{On: true}},
			nnlib.Load[nnlib.CompetitiveModel], "reals"),
		of("kmeans", nnlib.KMeans{K: 19, Epochs: 8, Restarts: 2}, nnlib.Load[nnlib.KMeansModel], "reals"),
		of("kmeans-manhattan", nnlib.KMeans{K: 3, Epochs: 4, Restarts: 1, Metric: nnlib.Manhattan, Init: nnlib.Samples()},
			nnlib.Load[nnlib.KMeansModel], "reals"),
		of("art1", nnlib.ART1{Vigilance: 0.4}, nnlib.Load[nnlib.ART1Model], "bits"),
		of("art1-hamming", nnlib.ART1{Vigilance: 0.6, Hamming: true, Units: 9, Order: nnlib.Shuffled},
			nnlib.Load[nnlib.ART1Model], "bits"),
		of("art1-network", nnlib.ART1Network{Vigilance: 0.3, Epochs: 2, Units: 6}, nnlib.Load[nnlib.ART1Model], "bits"),
		of("art2", nnlib.ART2{Vigilance: 0.97, Epochs: 2, Updates: 10}, nnlib.Load[nnlib.ART2Model], "reals"),
		of("fuzzy-art", nnlib.FuzzyART{Vigilance: 0.6, Rate: 0.7, Epochs: 3}, nnlib.Load[nnlib.FuzzyARTModel], "reals"),
		of("fuzzy-artmap", nnlib.FuzzyARTMAP{Epochs: 3}, nnlib.Load[nnlib.FuzzyARTMAPModel], "reals"),
		of("hopfield", nnlib.Hopfield{}, nnlib.Load[nnlib.HopfieldModel], "bits"),
		of("hopfield-pseudo-inverse", nnlib.Hopfield{PseudoInverse: true, Synchronous: true},
			nnlib.Load[nnlib.HopfieldModel], "bits"),
		of("bam", nnlib.BAM{}, nnlib.Load[nnlib.BAMModel], "pairs"),
		of("rbf", nnlib.RBF{K: 9}, nnlib.Load[nnlib.RBFModel], "reals"),
		of("rbf-regression", nnlib.RBF{K: 18, Sigma: 2, Init: nnlib.Samples()}, nnlib.Load[nnlib.RBFModel], "targets"),
		of("lateral", nnlib.Lateral{Feedback: 0.5, Steps: 5}, nnlib.Load[nnlib.LateralModel], "one row"),
		of("som", nnlib.SOM{Rows: 3, Cols: 7, Steps: 700}, nnlib.Load[nnlib.SOMModel], "reals"),
		of("som-hex", nnlib.SOM{Rows: 4, Cols: 3, Steps: 700, Hex: true, Wrap: true, Neighborhood: nnlib.Bubble,
			Conscience: nnlib.Conscience{On: true}, LearnTargets: true},
			nnlib.Load[nnlib.SOMModel], "targets"),
		of("som-batch", nnlib.BatchSOM{Rows: 7, Cols: 5, Epochs: 4}, nnlib.Load[nnlib.SOMModel], "reals"),
		of("dsom", nnlib.DSOM{Rows: 3, Cols: 4, Epochs: 2}, nnlib.Load[nnlib.DSOMModel], "reals"),
		of("lvq", nnlib.LVQ{K: 6, Epochs: 3}, nnlib.Load[nnlib.LVQModel], "reals"),
		of("lvq3", nnlib.LVQ{K: 6, Epochs: 3, Rule: nnlib.LVQ3, CompetitiveStart: true}, nnlib.Load[nnlib.LVQModel], "reals"),
		of("olvq1", nnlib.LVQ{K: 6, Epochs: 3, Rule: nnlib.OLVQ1}, nnlib.Load[nnlib.LVQModel], "reals"),
		of("glvq", nnlib.LVQ{K: 6, Epochs: 3, Rule: nnlib.GLVQ}, nnlib.Load[nnlib.LVQModel], "reals"),
		of("glvq-sigmoid-gaps", nnlib.LVQ{K: 6, Epochs: 3, Rule: nnlib.GLVQ, Steepness: 5},
			nnlib.Load[nnlib.LVQModel], "gaps"),
		of("lvq3-gaps", nnlib.LVQ{K: 6, Epochs: 3, Rule: nnlib.LVQ3}, nnlib.Load[nnlib.LVQModel], "gaps"),
		of("competitive-gaps", nnlib.Competitive{K: 5, Epochs: 3, Metric: nnlib.Cosine,
			Conscience: nnlib.Conscience{On: true}}, nnlib.Load[nnlib.CompetitiveModel], "gaps"),
		of("kmeans-gaps", nnlib.KMeans{K: 5, Epochs: 8, Restarts: 2}, nnlib.Load[nnlib.KMeansModel], "gaps"),
		of("som-gaps", nnlib.SOM{Rows: 3, Cols: 7, Steps: 700}, nnlib.Load[nnlib.SOMModel], "gaps"),
		of("som-batch-sized-gaps", nnlib.BatchSOM{Epochs: 4}, nnlib.Load[nnlib.SOMModel], "gaps"),
		of("dsom-gaps", nnlib.DSOM{Rows: 3, Cols: 4, Epochs: 2}, nnlib.Load[nnlib.DSOMModel], "gaps"),
		of("som-sized", nnlib.SOM{Steps: 700, Hex: true}, nnlib.Load[nnlib.SOMModel], "reals"),
		of("custom", nnlib.Custom{K: 4, Epochs: 3, Rule: winnerTakesAll}, nnlib.Load[nnlib.CustomModel], "reals"),
		of("custom-map", nnlib.Custom{Grid: nnlib.Grid{Rows: 2, Cols: 3}, Epochs: 3, Rule: bubbleMap},
			nnlib.Load[nnlib.CustomModel], "targets"),
		of("custom-classes", nnlib.Custom{Classes: []string{"<b>", "$x$", "漢"}, Epochs: 3, Rule: attractOrRepel},
			nnlib.Load[nnlib.CustomModel], "reals"),
	}
}

// width is odd, so that no vector register fits it.
const width = 13

// samples returns three overlapping classes with values from 0 to 1.
func samples(rows, cols int, kind string) *nnlib.Dataset {
	if kind == "pairs" {
		ds := samples(rows, cols, "bits")
		ds.Targets = mat.DenseCopyOf(ds.X.Slice(0, rows, 1, 3))
		return ds
	}
	if kind == "one row" {
		rows = 1
	}
	random, ds := exact.Rand(7), &nnlib.Dataset{X: mat.NewDense(rows, cols, nil)}
	for c := range cols {
		ds.Columns = append(ds.Columns, fmt.Sprint("col ", c))
	}
	for i := range rows {
		ds.Labels = append(ds.Labels, []string{"<b>", "$x$", "漢"}[i%3])
		for c := range cols {
			v := exact.Uniform(random, 0, 0.7)
			if c%3 == i%3 {
				v += 0.3
			}
			if kind == "bits" {
				v = float64(int(2 * v))
			}
			ds.X.Set(i, c, v)
		}
		if kind == "bits" {
			ds.X.Set(i, i%3, 1)
		}
	}
	if kind == "gaps" {
		return punch(ds, 0.15)
	}
	if kind == "targets" {
		ds.Targets = mat.DenseCopyOf(ds.X.Slice(0, rows, 0, 2))
	}
	return ds
}

// subject is a recipe with its types rubbed out.
type subject struct {
	name, kind string
	recipe     any
	fit        func(ctx context.Context, recipe any, ds *nnlib.Dataset) (nnlib.Model, error)
	trace      func(ctx context.Context, recipe any, ds *nnlib.Dataset, w nnlib.Watch) (traced, error)
	load       func(path string) (nnlib.Model, error)
}

type traced struct {
	model     nnlib.Model
	steps     []nnlib.Step
	snapshots []nnlib.Model
	table     func() sheet.Table
	whole     any // the Run
}

type recipe[M nnlib.Model, S nnlib.Step] interface {
	Fit(context.Context, *nnlib.Dataset) (M, error)
	Trace(context.Context, *nnlib.Dataset, nnlib.Watch) (*nnlib.Run[M, S], error)
}

func of[M nnlib.Model, S nnlib.Step](name string, r recipe[M, S], load func(string) (M, error), kind string) subject {
	return subject{
		name: name, kind: kind, recipe: r,
		fit: func(ctx context.Context, r any, ds *nnlib.Dataset) (nnlib.Model, error) {
			return r.(recipe[M, S]).Fit(ctx, ds)
		},
		trace: func(ctx context.Context, r any, ds *nnlib.Dataset, w nnlib.Watch) (traced, error) {
			run, err := r.(recipe[M, S]).Trace(ctx, ds, w)
			if err != nil {
				return traced{}, err
			}
			return traced{run.Model, each(run.Steps, func(s S) nnlib.Step { return s }),
				each(run.Snapshots, func(s nnlib.Snapshot[M]) nnlib.Model { return s.Model }), run.Table, run}, nil
		},
		load: func(path string) (nnlib.Model, error) { return load(path) },
	}
}

func (s subject) data() *nnlib.Dataset { return samples(40, width, s.kind) }

func (s subject) model(ds *nnlib.Dataset) nnlib.Model { return must(s.fit(ctx, s.recipe, ds)) }

// longer returns the recipe, with the given number of steps if it is a map.
func (s subject) longer(steps int) any {
	if _, ok := s.recipe.(nnlib.SOM); ok {
		return with(s.recipe, "Steps", steps)
	}
	return s.recipe
}

// with returns a copy of a recipe with one field set, or nil if it has no such field.
func with(recipe any, field string, value any) any {
	changed := reflect.New(reflect.TypeOf(recipe)).Elem()
	changed.Set(reflect.ValueOf(recipe))
	f := changed.FieldByName(field)
	if !f.IsValid() {
		return nil
	}
	f.Set(reflect.ValueOf(value).Convert(f.Type()))
	return changed.Interface()
}

// recallOn gives the results of all the ways in which a model can answer for data.
func recallOn(m nnlib.Model, ds *nnlib.Dataset) (answers []any, err error) {
	model := reflect.ValueOf(m)
	for i := range model.NumMethod() {
		if f := model.Method(i); f.Type().NumIn() == 1 && f.Type().In(0) == reflect.TypeOf(ds) {
			if out := f.Call([]reflect.Value{reflect.ValueOf(ds)}); out[1].IsNil() {
				answers = append(answers, out[0].Interface())
			} else {
				err = out[1].Interface().(error)
			}
		}
	}
	return answers, err
}

// accessors gives the results of all of a model's methods that take no argument.
func accessors(m nnlib.Model) (results []any) {
	model := reflect.ValueOf(m)
	for i := range model.NumMethod() {
		if f := model.Method(i); f.Type().NumIn() == 0 {
			results = append(results, each(f.Call(nil), reflect.Value.Interface)...)
		}
	}
	return results
}

func forEachSubject(t *testing.T, test func(*testing.T, subject)) {
	for _, s := range subjects() {
		t.Run(s.name, func(t *testing.T) { test(t, s) })
	}
}

// asClassifier passes over a CustomModel whose units have no classes, and a regression.
func asClassifier(m nnlib.Model) (nnlib.Classifier, bool) {
	if custom, ok := m.(*nnlib.CustomModel); ok && custom.Classes() == nil {
		return nil, false
	}
	if net, ok := m.(interface{ TargetScaler() *nnlib.Scaler }); ok && net.TargetScaler() != nil {
		return nil, false
	}
	if rbf, ok := m.(*nnlib.RBFModel); ok && rbf.Classes() == nil {
		return nil, false
	}
	c, ok := m.(nnlib.Classifier)
	return c, ok
}
