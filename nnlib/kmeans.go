package nnlib

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
)

// KMeans gives each sample to its nearest centre, moves each centre to the mean
// of its samples, and repeats until no sample changes cluster.
type KMeans struct {
	// K is the number of clusters. Zero means as many as Init gives.
	K int
	// Epochs is an upper limit. Zero means 300.
	Epochs int
	// Tol stops training when an epoch moves no centre farther than this.
	Tol float64
	// Init unset is PlusPlus.
	Init Init
	Seed uint64
	// Metric finds the nearest centre. A centre is the mean under every metric.
	Metric Metric
	// Restarts is how many starts to try. The one that fits the data best is kept and traced.
	// Zero means 10, or 1 from Given centres or on more than 10,000 rows.
	Restarts int
}

// KMeansModel is a set of centres.
type KMeansModel struct {
	codebook
	recipe KMeans `trace:"shared"`
}

// KMeansStep records one epoch of K-means.
type KMeansStep struct {
	Moment
	// Clusters has the cluster of each sample, and Changed counts those that are new.
	Clusters []int
	Changed  int
	// SquaredError is measured to the centres in Before.
	SquaredError float64
	// Refills has the samples that were handed to empty clusters.
	Refills []Refill
	// Sizes and Sums give each centre in After as a mean.
	Sizes               []int
	Before, Sums, After [][]float64
	// Contests has each sample's distances, if there are twelve samples or fewer.
	Contests []Contest
}

// Refill records that a cluster was left empty, and took the sample that lay farthest from its own centre.
type Refill struct{ Unit, Row int }

// Fit trains the network.
func (r KMeans) Fit(ctx context.Context, ds *Dataset) (*KMeansModel, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the network, and keeps what w asks for.
func (r KMeans) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*KMeansModel, KMeansStep], error) {
	r.K, r.Epochs = r.Init.units(r.K), cmp.Or(r.Epochs, 300)
	p, err := newPlan(ctx, ds, request{epochs: r.Epochs, batch: true, tol: r.Tol, init: r.Init, seed: r.Seed})
	if err != nil {
		return nil, err
	}
	r.Init = r.Init.or(PlusPlus())
	if r.Init.method == given || p.x.N > 10_000 {
		r.Restarts = cmp.Or(r.Restarts, 1)
	}
	r.Restarts = cmp.Or(r.Restarts, 10)
	_, err = distinctRows(p.x, r.K, nil)
	if err := cmp.Or(err, r.Metric.check(p.x), checkCount("Restarts", r.Restarts)); err != nil {
		return nil, err
	}

	var kept *Run[*KMeansModel, KMeansStep]
	lowest := math.Inf(1)
	for range r.Restarts {
		start, err := r.Init.weights(p, r.K)
		if err != nil {
			return nil, err
		}
		net := &kmeans{plan: p, layer: newLayer(start, r.Metric), recipe: r, centre: make([]float64, p.x.Cols)}
		net.clusters, p.traceSize = nearest.NewPartition(p.x, net.units), 0
		run, err := train(p, w, "K-means", "largest move", net)
		if err != nil || r.Restarts == 1 {
			return run, err
		}
		net.clusters.Assign()
		if cost := net.totalCost(nearest.Metric(r.Metric)); cost < lowest {
			kept, lowest = run, cost
		}
	}
	return kept, nil
}

type kmeans struct {
	*plan
	layer
	recipe   KMeans
	clusters *nearest.Partition
	changed  int
	refills  []Refill // of the latest epoch
	centre   []float64
}

func (k *kmeans) Step(_, _ int, record *KMeansStep) error {
	// 1. Give each sample to its nearest centre.
	k.changed = k.clusters.Assign()
	if record != nil {
		k.recordClusters(record)
	}
	k.refillEmptyClusters()

	// 2. Move each centre to the mean of its samples.
	for j := range k.recipe.K {
		copy(k.centre, k.clusters.Sum(j))
		if record != nil {
			record.Sizes, record.Sums = append(record.Sizes, k.clusters.Size(j)), append(record.Sums, append([]float64(nil), k.centre...))
		}
		nearest.Divide(k.centre, float64(k.clusters.Size(j)))
		k.units.Set(j, k.centre)
	}
	if record != nil {
		record.Refills, record.After = k.refills, split(k.Weights())
	}
	return nil
}

func (k *kmeans) refillEmptyClusters() {
	k.refills = nil
	for j := range k.recipe.K {
		if k.clusters.Size(j) > 0 {
			continue
		}
		centres, farthest, largest := k.Weights(), 0, math.Inf(-1)
		for i := range k.x.N {
			owner := k.clusters.Owner(i)
			if cost := nearest.Metric(k.metric).Cost(k.x.Row(i), centres.Row(owner)); cost > largest && k.clusters.Size(owner) > 1 {
				farthest, largest = i, cost
			}
		}
		k.clusters.Move(farthest, j)
		k.refills = append(k.refills, Refill{j, farthest})
	}
}

func (k *kmeans) totalCost(metric nearest.Metric) (total float64) {
	centres := k.Weights()
	for i := range k.x.N {
		total += metric.Cost(k.x.Row(i), centres.Row(k.clusters.Owner(i)))
	}
	return total
}

func (k *kmeans) recordClusters(record *KMeansStep) {
	record.Changed, record.Before, record.SquaredError = k.changed, split(k.Weights()), k.totalCost(nearest.Euclidean)
	record.Clusters = make([]int, k.x.N)
	for i := range record.Clusters {
		record.Clusters[i] = k.clusters.Owner(i)
		if k.x.N <= mostLines {
			record.Contests = append(record.Contests, Contest{})
			k.record(k.x.Row(i), record.Clusters[i], &record.Contests[i])
		}
	}
}

// 3. Stop when no sample changes cluster, or the centres have settled.
func (k *kmeans) EndEpoch(moved float64) (float64, string) {
	if k.changed == 0 && k.refills == nil {
		return moved, "no sample changed cluster"
	}
	return moved, k.settled(moved)
}

func (k *kmeans) Model(common base) *KMeansModel {
	return &KMeansModel{codebook{common, k.metric}, k.recipe}
}

func (k *kmeans) Warnings(*KMeansModel) []string {
	if k.refills == nil {
		return []string{swampWarning(k.plan)}
	}
	return []string{swampWarning(k.plan), fmt.Sprintf("Cluster %d was empty in the last epoch, and was handed one sample. Train for longer, or lower K.", k.refills[0].Unit+1)}
}

// Recipe returns the settings that the model was trained with, defaults filled in.
func (m *KMeansModel) Recipe() KMeans { return m.recipe }

func (m *KMeansModel) state() any { return &m.recipe }

func (m *KMeansModel) restore() (fits bool) {
	m.metric = m.recipe.Metric
	return m.codebook.restore()
}
