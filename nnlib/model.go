package nnlib

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Model is a trained network. It never changes, and is safe for concurrent use.
type Model interface {
	// Weights returns a copy of the weights, a row a unit.
	Weights() *mat.Dense
	Summary() Summary
}

// Clusterer is a model that gives each sample to one of its units.
type Clusterer interface {
	Model
	// Assign returns the unit of each sample, or -1 where an ART network accepts none.
	Assign(*Dataset) ([]int, error)
}

// Classifier is a model that gives each sample a class.
type Classifier interface {
	Model
	Classify(*Dataset) ([]string, error)
}

// Summary says how training went.
type Summary struct {
	Steps, Epochs int
	// Converged reports that training met its stop rule rather than its limit.
	// The rule of a map is to finish its schedule.
	Converged bool
	// Network names the kind of network.
	Network string
	// Stop says why training ended. It is empty in a snapshot from before the end.
	Stop string
	// Measure names the values of the model's History.
	Measure string
	// Warning has a line for each thing that went wrong, with what to try.
	Warning string
}

const scheduleEnded = "it reached the end of its schedule"

func (s Summary) String() string {
	length := sheet.Count(s.Epochs, "epoch")
	if s.Steps != s.Epochs {
		length += " (" + sheet.Count(s.Steps, "step") + ")"
	}
	outcome := "not converged"
	if s.Stop == scheduleEnded {
		outcome = "finished"
	} else if s.Converged {
		outcome = "converged"
	}
	text := fmt.Sprintf("%s, %s after %s: %s.", s.Network, outcome, length, cmp.Or(s.Stop, "training was still under way"))
	if s.Warning != "" {
		text += "\n" + s.Warning
	}
	return text
}

// Inputs returns the data as the model sees it: with the columns that it was
// trained on, matched by name where both have names, and on the scale of its weights.
// The result may be ds itself.
func Inputs(m Model, ds *Dataset) (*Dataset, error) {
	b, err := coreOf(m)
	if errors.Is(err, errForeignModel) {
		return ds, ds.Check()
	}
	if err != nil {
		return nil, err
	}
	return b.prepare(ds)
}

// assign calls Assign on a model that may be nil, or that may not check the data as nnlib's own do.
func assign(m Clusterer, ds *Dataset) ([]int, error) {
	_, err := coreOf(m)
	if errors.Is(err, errForeignModel) {
		err = ds.Check()
	}
	if err != nil {
		return nil, err
	}
	return m.Assign(ds)
}

var (
	errNoModel      = errors.New("there is no trained model: get one from Fit, Trace or Load")
	errNoUnits      = errors.New("the model has no units yet")
	errForeignModel = errors.New("the model is not one of nnlib's")
)

func coreOf(m Model) (*base, error) {
	if v := reflect.ValueOf(m); m == nil || v.Kind() == reflect.Pointer && v.IsNil() {
		return nil, errNoModel
	}
	s, ok := m.(stored)
	if !ok {
		return nil, errForeignModel
	}
	if s.core().inputs == 0 {
		return nil, errNoModel
	}
	return s.core(), nil
}

// base is the part that all models share.
type base struct {
	weights nearest.Rows
	inputs  int // columns of the data, which not every network's weights match
	columns []string
	scaler  *Scaler
	summary Summary
	history []float64 `trace:"shared"`
}

func (b *base) core() *base { return b }

// Weights returns a copy of the weights, a row a unit, on the scale of the training data.
func (b *base) Weights() *mat.Dense { return dense(b.weights.Clone()) }

// Summary says how training went.
func (b *base) Summary() Summary { return b.summary }

// History returns a value for each epoch, up to the first 100,000. Summary.Measure says what it is.
func (b *base) History() []float64 { return slices.Clone(b.history) }

// Columns returns the column names of the training data, if it had any.
func (b *base) Columns() []string { return slices.Clone(b.columns) }

// Scaler returns the scaling of the training data, or nil if it was raw.
func (b *base) Scaler() *Scaler { return b.scaler.clone() }

func (b *base) String() string { return b.summary.String() }

// Table lists the weights of each unit.
func (b *base) Table() sheet.Table {
	t := sheet.NewTable("Weights", "unit")
	if b.scaler != nil {
		t.Title = "Weights, on the scale of the scaled data"
	}
	names := Dataset{Columns: b.columns}
	for c := range b.weights.Cols {
		t.Columns = append(t.Columns, names.ColumnName(c))
	}
	for j := range b.weights.N {
		row := []any{j + 1}
		for _, w := range b.weights.Row(j) {
			row = append(row, w)
		}
		t.Add(row...)
	}
	return t
}

// withColumn adds a column with a value for each row.
func withColumn[T any](t sheet.Table, name string, values []T) sheet.Table {
	t.Columns = append(t.Columns, name)
	for j := range min(len(t.Rows), len(values)) {
		t.Rows[j] = append(t.Rows[j], values[j])
	}
	return t
}

// prepare brings data for recall to the model's columns and scale, and checks it.
func (b *base) prepare(ds *Dataset) (*Dataset, error) {
	ds, err := b.align(ds)
	if err != nil {
		return nil, err
	}
	return ds, ds.Check()
}

// align is prepare for callers that read large data only once, and then call checkNumbers.
func (b *base) align(ds *Dataset) (*Dataset, error) {
	if b.inputs == 0 {
		return nil, errNoModel
	}
	err := ds.checkShape()
	if err == nil && len(ds.Columns) > 0 && len(b.columns) > 0 && !slices.Equal(ds.Columns, b.columns) {
		ds, err = ds.Select(b.columns...)
	}
	if err != nil {
		return nil, err
	}
	if _, cols := ds.X.Dims(); cols != b.inputs {
		return nil, fmt.Errorf("the data has %s, but the model was trained on %d", sheet.Count(cols, "column"), b.inputs)
	}
	if !ds.Scaler.equal(b.scaler) {
		ds = ds.rescaled(b.scaler)
	}
	return ds, nil
}

// samples is prepare for callers that need only the numbers.
func (b *base) samples(ds *Dataset) (nearest.Rows, error) {
	ds, err := b.prepare(ds)
	if err != nil {
		return nearest.Rows{}, err
	}
	return view(ds.X), nil
}
