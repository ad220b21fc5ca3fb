package nnlib

import (
	"cmp"
	"fmt"
	"math"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// codebook is the shared part of the models whose units are points among the samples.
type codebook struct {
	base
	metric Metric
}

// Metric returns the criterion that picks the winner.
func (c *codebook) Metric() Metric { return c.metric }

func (c *codebook) restore() (fits bool) {
	return c.weights.Cols == c.inputs && checkOption("Metric", c.metric, metricNames) == nil
}

func (c *codebook) units() *nearest.Units {
	return nearest.NewUnits(c.weights, nearest.Metric(c.metric))
}

func (m Metric) check(x nearest.Rows) error {
	if m == Cosine {
		return checkNoZeroRow(x, "it has no direction, so its cosine is undefined")
	}
	return checkOption("Metric", m, metricNames)
}

// winners returns the prepared samples and the unit of each.
func (c *codebook) winners(ds *Dataset) (nearest.Rows, []int, error) {
	ds, err := c.align(ds)
	if err != nil {
		return nearest.Rows{}, nil, err
	}
	x := view(ds.X)
	winners, largest := c.units().Assign(x)
	if err := cmp.Or(ds.checkNumbers(largest), c.metric.check(x)); err != nil {
		return x, nil, err
	}
	return x, winners, nil
}

// Assign returns the winning unit of each sample.
func (c *codebook) Assign(ds *Dataset) ([]int, error) {
	_, winners, err := c.winners(ds)
	return winners, err
}

// Hits returns how many samples each unit wins.
func (c *codebook) Hits(ds *Dataset) ([]int, error) {
	winners, err := c.Assign(ds)
	if err != nil {
		return nil, err
	}
	hits := make([]int, c.weights.N)
	for _, j := range winners {
		hits[j]++
	}
	return hits, nil
}

// QuantizationError returns the mean distance from a sample to its winner, on the
// scale of the weights. The distance is Manhattan under that metric, and otherwise Euclidean.
func (c *codebook) QuantizationError(ds *Dataset) (float64, error) {
	distance := nearest.Distance
	if c.metric == Manhattan {
		distance = nearest.Manhattan.Cost
	}
	total, err := c.sumOverWinners(ds, distance)
	return total / float64(max(ds.Len(), 1)), err
}

// SquaredError returns the sum of the squared Euclidean distances from the samples to their winners, which K-means lowers.
func (c *codebook) SquaredError(ds *Dataset) (float64, error) {
	return c.sumOverWinners(ds, nearest.SquaredDistance)
}

func (c *codebook) sumOverWinners(ds *Dataset, distance func(x, w []float64) float64) (total float64, err error) {
	x, winners, err := c.winners(ds)
	for i, j := range winners {
		total += distance(x.Row(i), c.weights.Row(j))
	}
	return total, err
}

// Quantize replaces each sample by the weights of its winner, in the raw units of the data.
func (c *codebook) Quantize(ds *Dataset) (*Dataset, error) {
	winners, err := c.Assign(ds)
	if err != nil {
		return nil, err
	}
	return ds.with(pick(c.rawWeights(), winners), c.columns), nil
}

// Prototypes returns the units as samples, a row a unit, in the raw units of the data.
func (c *codebook) Prototypes() *Dataset {
	return &Dataset{X: dense(c.rawWeights()), Columns: c.Columns()}
}

func (c *codebook) rawWeights() nearest.Rows {
	return view((&Dataset{X: dense(c.weights), Scaler: c.scaler}).rescaled(nil).X)
}

// OneHot describes each sample by its cluster: a column a unit, with 1 for the
// winner. It makes a clustering the front end of a supervised network.
func OneHot(m Clusterer, ds *Dataset) (*Dataset, error) {
	winners, err := assign(m, ds)
	if err != nil {
		return nil, err
	}
	names := make([]string, m.Weights().RawMatrix().Rows)
	if err := checkCells(len(winners), len(names)); err != nil {
		return nil, err
	}
	for j := range names {
		names[j] = fmt.Sprintf("unit %d", j+1)
	}
	x := nearest.NewRows(len(winners), len(names))
	for i, j := range winners {
		if j >= 0 {
			x.Row(i)[j] = 1
		}
	}
	return ds.with(x, names), nil
}

// swampWarning notices one column that decides the distances alone.
func swampWarning(p *plan) string {
	variances := columnVariances(thin(p.x, 200))
	c, total := argmax(variances), sum(variances)
	if len(variances) < 2 || variances[c] <= 0.95*total || variances[c] == total {
		return ""
	}
	return fmt.Sprintf("One column swamps the distances: %s holds about %s%% of the variance. Unless you mean it to, train on the result of Standardize.",
		p.data.ColumnName(c), sheet.Number(math.Floor(100*variances[c]/total)))
}
