package nnlib

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// FuzzyARTMAP is Fuzzy ART as a classifier: each category has a class. When a category of
// the wrong class matches a sample, the vigilance rises just past it and the search goes on.
type FuzzyARTMAP struct {
	// The settings are those of FuzzyART. Vigilance is the baseline that each sample's search starts from.
	Vigilance   float64
	Alpha, Rate float64
	Epochs      int
	Tol         float64
	Init        Init
	// Classes has the class of each Given prototype.
	Classes []string
	Order   Order
	Seed    uint64
}

// FuzzyARTMAPModel is a set of boxes with classes. Its History is the number of categories.
type FuzzyARTMAPModel struct {
	boxes
	recipe  FuzzyARTMAP `trace:"shared"`
	classes []string
}

// Fit trains the network.
func (r FuzzyARTMAP) Fit(ctx context.Context, ds *Dataset) (*FuzzyARTMAPModel, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the network, and keeps what w asks for.
func (r FuzzyARTMAP) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*FuzzyARTMAPModel, FuzzyARTStep], error) {
	art, err := FuzzyART{r.Vigilance, r.Alpha, r.Rate, 0, r.Epochs, r.Tol, r.Init, r.Order, r.Seed}.start(ctx, ds)
	if err != nil {
		return nil, err
	}
	if earlier, ok := r.Init.from.(*FuzzyARTMAPModel); ok && r.Classes == nil {
		r.Classes = earlier.classes
	}
	r.Alpha, r.Rate, r.Epochs, r.Init, r.Classes = art.recipe.Alpha, art.recipe.Rate, art.recipe.Epochs, art.recipe.Init, slices.Clone(r.Classes)
	_, err = art.data.labeled()
	if err := cmp.Or(err, checkText("class", r.Classes)); err != nil {
		return nil, err
	}
	if len(r.Classes) != art.used {
		return nil, fmt.Errorf("there are %d Classes for %s in Init, but each needs one", len(r.Classes), sheet.Count(art.used, "prototype"))
	}
	return train(art.plan, w, "Fuzzy ARTMAP", "number of categories", &artmap{fuzzyART: art, settings: r, unitClass: slices.Clone(r.Classes)})
}

type artmap struct {
	*fuzzyART
	settings  FuzzyARTMAP
	unitClass []string
	conflict  int // the latest row that contradicted a category
}

func (a *artmap) Step(_, i int, record *FuzzyARTStep) error {
	class := a.data.Labels[i]
	winner, vigilance := a.choose(i, func(j int) bool { return a.unitClass[j] != class }, record)
	// Past 1, not even a new category could match: one of another class is this very point.
	conflict := winner < 0 && vigilance > 1
	if record != nil {
		record.Conflict = conflict
		for _, tried := range record.Tried {
			record.Classes = append(record.Classes, a.unitClass[tried.Unit])
		}
	}
	if conflict {
		a.rejected, a.conflict = a.rejected+1, i
		return nil
	}
	if winner < 0 {
		a.unitClass = append(a.unitClass, class)
	}
	return a.learn(winner, record)
}

func (a *artmap) Model(common base) *FuzzyARTMAPModel {
	return &FuzzyARTMAPModel{boxes{common}, a.settings, slices.Clone(a.unitClass)}
}

func (a *artmap) Warnings(*FuzzyARTMAPModel) []string {
	if a.lost == 0 {
		return a.advice()
	}
	return append(a.advice(), fmt.Sprintf("The labels conflict: the last epoch left %s unlearned, such as row %d, because the same point has another class. Check those labels.",
		sheet.Count(a.lost, "sample"), a.conflict+1))
}

// Assign returns the category with the largest choice score for each sample. There is no vigilance test.
func (m *FuzzyARTMAPModel) Assign(ds *Dataset) ([]int, error) {
	return m.assign(ds, math.Inf(-1), m.recipe.Alpha)
}

// Classify returns the class of each sample's category.
func (m *FuzzyARTMAPModel) Classify(ds *Dataset) ([]string, error) { return classify(m, m.classes, ds) }

// Classes returns the class of each category.
func (m *FuzzyARTMAPModel) Classes() []string { return slices.Clone(m.classes) }

// Table lists the box and the class of each category.
func (m *FuzzyARTMAPModel) Table() sheet.Table {
	return withColumn(m.boxes.Table(), "class", m.classes)
}

// Recipe returns the settings that the model was trained with, defaults filled in.
func (m *FuzzyARTMAPModel) Recipe() FuzzyARTMAP {
	r := m.recipe
	r.Classes = slices.Clone(r.Classes)
	return r
}

func (m *FuzzyARTMAPModel) state() any {
	return &struct {
		Recipe  *FuzzyARTMAP
		Classes *[]string
	}{&m.recipe, &m.classes}
}

func (m *FuzzyARTMAPModel) restore() (fits bool) {
	return m.boxes.restore() && len(m.classes) == m.weights.N
}
