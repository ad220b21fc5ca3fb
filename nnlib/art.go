package nnlib

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Search records how an ART network looked for a sample's category, and what that learned.
type Search struct {
	X []float64
	// Tried has every unit that was tried, in order.
	Tried []Attempt
	// Winner is -1 if the sample was rejected. New reports that it took an unused unit.
	Winner int
	New    bool
	// Before and After are the winner's prototype. Before is nil for a new unit.
	Before, After []float64
}

// Attempt records the vigilance test of one unit.
type Attempt struct {
	Unit int
	// S1 is the choice score, which orders the search. S2 is the match, which must reach Vigilance.
	S1, S2, Vigilance float64
	// Overlap is |x ∧ w| and Size is |w|. ART 2 has neither.
	Overlap, Size float64
	// Reset reports that the unit was disabled. Under WrongClass it had passed
	// the test, and ARTMAP raised the vigilance past its match.
	Reset, WrongClass bool
}

// matchTrackingStep is how far past a wrong unit's match ARTMAP raises the vigilance.
const matchTrackingStep = 1e-10

// searcher is the search that all ART networks share. A network first scores each unit that has won before.
type searcher struct {
	s1, s2  []float64
	enabled []int
}

func (s *searcher) forget() { s.s1, s.s2 = s.s1[:0], s.s2[:0] }

func (s *searcher) add(s1, s2 float64) { s.s1, s.s2 = append(s.s1, s1), append(s.s2, s2) }

// search returns the unit that resonates, or -1, and the vigilance that it ended with.
// objects, which only ARTMAP gives, reports a unit of the wrong class.
func (s *searcher) search(vigilance float64, objects func(unit int) bool, record *Search) (int, float64) {
	// Enable the units. One that is sure to be reset changes nothing, so only a trace visits it.
	s.enabled = s.enabled[:0]
	for j, match := range s.s2 {
		if match >= vigilance || record != nil {
			s.enabled = append(s.enabled, j)
		}
	}
	for len(s.enabled) > 0 {
		// Pick the enabled unit with the largest S1.
		place := 0
		for k, j := range s.enabled {
			if s.s1[j] > s.s1[s.enabled[place]] {
				place = k
			}
		}
		// It resonates if S2 reaches the vigilance. If not, disable it and pick again.
		j := s.enabled[place]
		matches := s.s2[j] >= vigilance
		wrongClass := matches && objects != nil && objects(j)
		if record != nil {
			record.Tried = append(record.Tried, Attempt{Unit: j, S1: s.s1[j], S2: s.s2[j], Vigilance: vigilance, Reset: !matches || wrongClass, WrongClass: wrongClass})
		}
		if wrongClass {
			vigilance = s.s2[j] + matchTrackingStep
		} else if matches {
			return j, vigilance
		}
		s.enabled = slices.Delete(s.enabled, place, place+1)
	}
	return -1, vigilance
}

// artRequest presents the samples as listed unless the recipe says otherwise, for at most 100 epochs by default.
func artRequest(epochs *int, tol float64, order Order, in Init, seed uint64) request {
	*epochs = cmp.Or(*epochs, 100)
	return request{epochs: *epochs, tol: tol, order: cmp.Or(order, InOrder), init: in, seed: seed}
}

// categories is the bookkeeping of an ART network in training.
type categories struct {
	*plan
	limit          int // on the units; 0 for none
	used           int
	rejected, lost int // samples in this epoch, and in the last
}

// newCategories checks the settings that the family shares, and returns any given prototypes of the given width.
func newCategories(p *plan, vigilance float64, limit, width int) (*categories, nearest.Rows, error) {
	start, in := nearest.Rows{Cols: width, Stride: width}, p.init
	err := cmp.Or(checkRange("Vigilance", vigilance, 0, 1), checkCount("Units", limit))
	switch {
	case err != nil || in.method == "":
	case in.method != given:
		err = fmt.Errorf("Init is %v, but an ART network starts empty, or from Given or From", in)
	case limit > 0 && len(in.rows) > limit:
		err = fmt.Errorf("Init gives %d prototypes, but Units is %d", len(in.rows), limit)
	default:
		start, err = in.givenWeights(len(in.rows), width)
	}
	return &categories{plan: p, limit: limit, used: start.N}, start, err
}

// recruit returns an unused unit for a sample that matched none, or -1 if there is none left.
func (c *categories) recruit(record *Search) (int, error) {
	if c.limit > 0 && c.used == c.limit {
		c.rejected++
		return -1, nil
	}
	if err := checkSize(c.used+1, c.x.Cols); err != nil {
		return -1, fmt.Errorf("%w: lower the Vigilance", err)
	}
	if record != nil {
		record.New = true
	}
	c.used++
	return c.used - 1, nil
}

func (c *categories) EndEpoch(moved float64) (float64, string) {
	c.lost, c.rejected = c.rejected, 0
	return float64(c.used), c.settled(moved)
}

func (c *categories) advice() (warnings []string) {
	if c.used >= c.x.N && c.x.N > 1 && c.init.method == "" {
		warnings = append(warnings, fmt.Sprintf("There are %d categories for %d samples, so the network has memorised them and grouped nothing. Lower the Vigilance.", c.used, c.x.N))
	}
	if c.lost > 0 && c.limit > 0 {
		warnings = append(warnings, fmt.Sprintf("The last epoch rejected %s, because no unit matched and none was free. Raise Units, or lower the Vigilance.", sheet.Count(c.lost, "sample")))
	}
	return warnings
}

// recall assigns each sample by the search alone, with no learning.
func recall(x nearest.Rows, vigilance float64, score func(x []float64, to *searcher)) []int {
	var s searcher
	winners := make([]int, x.N)
	for i := range winners {
		score(x.Row(i), &s)
		winners[i], _ = s.search(vigilance, nil, nil)
	}
	return winners
}

// appendRow adds a row to compact rows.
func appendRow(r *nearest.Rows, row []float64) { r.Data, r.N = append(r.Data, row...), r.N+1 }

// overlap returns |x ∧ w|, where ∧ takes the lesser of each pair and |·| adds up.
func overlap(x, w []float64) (total float64) {
	for i := range x {
		total += min(x[i], w[i])
	}
	return total
}

// ART1Scores returns the choice score S1 = |x ∧ w|/(beta + |w|) and the match
// S2 = |x ∧ w|/|x|. beta is taken as given: the book's printed ratios use 0.
// Both scores are NaN for vectors of different lengths.
func ART1Scores(x, w []float64, beta float64) (s1, s2 float64) {
	if len(x) != len(w) {
		return math.NaN(), math.NaN()
	}
	return artScores(overlap(x, w), sum(x), sum(w), beta)
}

func artScores(overlap, sizeX, sizeW, beta float64) (s1, s2 float64) {
	if overlap == 0 {
		return 0, 0
	}
	return overlap / (beta + sizeW), overlap / sizeX
}
