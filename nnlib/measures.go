package nnlib

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Accuracy returns the share of the samples that the model gives their own label.
func Accuracy(m Classifier, ds *Dataset) (float64, error) {
	truth, predicted, err := Answers(m, ds)
	right := 0
	for i := range predicted {
		if predicted[i] == truth[i] {
			right++
		}
	}
	return float64(right) / float64(max(len(truth), 1)), err
}

// Confusion counts the samples by their true class, in the rows, and their predicted class, in the columns.
func Confusion(m Classifier, ds *Dataset) (sheet.Table, error) {
	truth, predicted, err := Answers(m, ds)
	if err != nil {
		return sheet.Table{}, err
	}
	classes := distinctClasses(slices.Concat(truth, predicted))
	return crossTable("True class (rows) against predicted class (columns)", "class", classes, classIndices(truth, classes), classes, classIndices(predicted, classes))
}

// Membership counts the samples by their unit, in the rows, and their class, in the columns.
// It shows what a clustering found, and how LVQ's vote falls.
func Membership(m Clusterer, ds *Dataset) (sheet.Table, error) {
	winners, err := assign(m, ds)
	classes, labelErr := ds.labeled()
	if err := cmp.Or(err, labelErr); err != nil {
		return sheet.Table{}, err
	}
	units := make([]string, m.Weights().RawMatrix().Rows)
	for j := range units {
		units[j] = fmt.Sprint(j + 1)
	}
	if slices.Contains(winners, -1) {
		units = append(units, "none")
	}
	for i, j := range winners {
		winners[i] = (j + len(units)) % len(units)
	}
	return crossTable("Samples of each class in each unit", "unit", units, winners, classes, classIndices(ds.Labels, classes))
}

func crossTable(title, corner string, rowNames []string, rows []int, columnNames []string, columns []int) (sheet.Table, error) {
	if err := checkSize(len(rowNames), len(columnNames)); err != nil {
		return sheet.Table{}, fmt.Errorf("there are too many classes for a table: %w", err)
	}
	t := sheet.NewTable(title, append([]string{corner}, columnNames...)...)
	for _, name := range rowNames {
		t.Add(append([]any{name}, slices.Repeat([]any{0}, len(columnNames))...)...)
	}
	for i, row := range rows {
		t.Rows[row][1+columns[i]] = t.Rows[row][1+columns[i]].(int) + 1
	}
	return t, nil
}

// Answers returns the right class of each sample, and the model's. A model that
// learned Targets is held to those, written as its Classify writes them.
func Answers(m Classifier, ds *Dataset) (truth, predicted []string, err error) {
	if _, err := coreOf(m); errors.Is(err, errNoModel) {
		return nil, nil, err
	}
	if predicted, err = m.Classify(ds); err != nil {
		return nil, nil, err
	}
	if net, ok := m.(targetLearner); ok && net.Classes() == nil && ds.Targets != nil {
		if truth, err = net.targetTexts(view(ds.Targets)); err != nil {
			return nil, nil, err
		}
		return truth, predicted, nil
	}
	if _, err := ds.labeled(); err != nil {
		return nil, nil, err
	}
	return ds.Labels, predicted, nil
}

// targetLearner is a model that may have learned Targets, and then has no Classes.
type targetLearner interface {
	Classes() []string
	targetTexts(targets nearest.Rows) ([]string, error)
}
