package exercise_test

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/nnlib/exercise"
)

// Each solver is a student: it reads the printed question, and works it with plain loops and no nnlib.
var kinds = map[string]struct {
	make  func(uint64) *exercise.Problem
	solve func(*testing.T, question) exercise.Answer
}{
	"Perceptron":  {exercise.Perceptron, solvePerceptron},
	"Competitive": {exercise.Competitive, solveCompetitive},
	"KMeans":      {exercise.KMeans, solveKMeans},
	"ART1":        {exercise.ART1, solveART1},
	"SOM":         {exercise.SOM, solveSOM},
	"LVQ":         {exercise.LVQ, solveCompetitive},
}

type question string

// all returns the first group of each match.
func (q question) all(pattern string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(q), -1) {
		found = append(found, match[1])
	}
	return found
}

func (q question) vectors(symbol string) (vectors [][]float64) {
	for _, list := range q.all(symbol + `_?\d? = \(([^)]*)\)`) {
		var v []float64
		for item := range strings.SplitSeq(list, ",") {
			x, _ := strconv.ParseFloat(strings.TrimSpace(item), 64)
			v = append(v, x)
		}
		vectors = append(vectors, v)
	}
	return vectors
}

func (q question) number(symbol string) float64 {
	x, _ := strconv.ParseFloat(q.all(symbol + ` = (-?\d+(?:\.\d+)?)`)[0], 64)
	return x
}

func nearest(t *testing.T, units [][]float64, x []float64) int {
	var distances []float64
	for _, w := range units {
		distances = append(distances, (x[0]-w[0])*(x[0]-w[0])+(x[1]-w[1])*(x[1]-w[1]))
	}
	best := slices.Index(distances, slices.Min(distances))
	if slices.Contains(distances[best+1:], distances[best]) {
		t.Errorf("%v is a tie between %v", x, units)
	}
	return best
}

func pulled(w, x []float64, rate float64) []float64 {
	return []float64{w[0] + rate*(x[0]-w[0]), w[1] + rate*(x[1]-w[1])}
}

func solvePerceptron(t *testing.T, q question) (answer exercise.Answer) {
	w, theta, rate, targets := q.vectors("w")[0], q.number("θ"), q.number("η"), q.all(`T = (\d)`)
	for i, x := range q.vectors("x") {
		net, y, target := w[0]*x[0]+w[1]*x[1]-theta, 0.0, float64(targets[i][0]-'0')
		if net == 0 {
			t.Errorf("%v lies on the line", x)
		} else if net > 0 {
			y = 1
		}
		change := rate * (target - y)
		w, theta = []float64{w[0] + change*x[0], w[1] + change*x[1]}, theta-change
		answer = append(answer, []float64{net, y, w[0], w[1], theta})
	}
	return answer
}

// solveCompetitive does LVQ too, where the question gives classes.
func solveCompetitive(t *testing.T, q question) (answer exercise.Answer) {
	units, classes := q.vectors("w"), q.all(`of class (\w)`)
	for i, x := range q.vectors("x") {
		j, rate := nearest(t, units, x), q.number("η")
		if classes != nil && classes[j] != classes[len(units)+i] {
			rate = -rate
		}
		units[j] = pulled(units[j], x, rate)
		answer = append(answer, append([]float64{float64(j + 1)}, units[j]...))
	}
	return answer
}

func solveKMeans(t *testing.T, q question) (answer exercise.Answer) {
	centres := q.vectors("c")
	for last := []float64(nil); ; {
		var clusters []float64
		var sums [2][3]float64
		for _, x := range q.vectors("x") {
			j := nearest(t, centres, x)
			clusters, sums[j] = append(clusters, float64(j+1)), [3]float64{sums[j][0] + x[0], sums[j][1] + x[1], sums[j][2] + 1}
		}
		for j, s := range sums {
			centres[j] = []float64{s[0] / s[2], s[1] / s[2]}
		}
		answer = append(answer, slices.Concat(clusters, centres[0], centres[1]))
		if slices.Equal(clusters, last) {
			return answer
		}
		last = clusters
	}
}

func solveSOM(t *testing.T, q question) (answer exercise.Answer) {
	units := q.vectors("w")
	for i, x := range q.vectors("x") {
		winner, radius := nearest(t, units, x), []int{1, 1, 0}[i]
		for j := max(winner-radius, 0); j <= min(winner+radius, len(units)-1); j++ {
			units[j] = pulled(units[j], x, q.number("η"))
		}
		answer = append(answer, append([]float64{float64(winner + 1)}, slices.Concat(units...)...))
	}
	return answer
}

func solveART1(t *testing.T, q question) (answer exercise.Answer) {
	and := func(a, b []float64) (both []float64, ones float64) {
		for i := range a {
			both, ones = append(both, a[i]*b[i]), ones+a[i]*b[i]
		}
		return both, ones
	}
	var units [][]float64
	for _, x := range q.vectors("x") {
		winner, best := len(units), -1.0
		for j, w := range units {
			_, shared := and(x, w)
			_, inW := and(w, w)
			_, inX := and(x, x)
			s1, s2 := shared/(0.5+inW), shared/inX
			if s1 == best || s2 == q.number("ρ") {
				t.Errorf("%v is a tie at unit %d", x, j+1)
			}
			if s2 >= q.number("ρ") && s1 > best {
				winner, best = j, s1
			}
		}
		if winner == len(units) {
			units = append(units, x)
		}
		units[winner], _ = and(x, units[winner])
		answer = append(answer, append([]float64{float64(winner + 1)}, units[winner]...))
	}
	return answer
}

func TestThePrintedQuestionLeadsToTheKey(t *testing.T) {
	for name, kind := range kinds {
		t.Run(name, func(t *testing.T) {
			seen := map[string]bool{}
			for seed := range uint64(50) {
				p := kind.make(seed)
				seen[p.String()] = true
				answer := kind.solve(t, question(p.String()))
				if !slices.EqualFunc(answer, p.Key(), slices.Equal) || !p.Check(answer).Right || len(p.Solution()) != len(answer) {
					t.Fatalf("seed %d:\n%v\nworked by hand gives %v, but the key is %v", seed, p, answer, p.Key())
				}
				for _, v := range slices.Concat(answer...) {
					if 2*v != math.Round(2*v) || math.Abs(v) > 20 {
						t.Fatalf("seed %d: %v is not a friendly number", seed, v)
					}
				}
			}
			if len(seen) < 50 {
				t.Errorf("50 seeds gave %d different problems", len(seen))
			}
		})
	}
}

func TestCheckNamesTheFirstWrongStepAndNoValue(t *testing.T) {
	for name, kind := range kinds {
		p, other := kind.make(1), kind.make(2)
		for i, row := range p.Key() {
			for k := range row {
				for _, slip := range []float64{0.01, -1, math.NaN()} {
					answer := p.Key()
					answer[i][k] += slip
					answer[len(answer)-1][k] += slip
					if v := p.Check(answer); v.Right || v.WrongStep != i+1 {
						t.Errorf("%s: a slip in step %d gave %+v", name, i+1, v)
					}
				}
				// The words do not depend on the numbers, so they cannot give any away.
				answer, otherAnswer := p.Key(), other.Key()
				answer[i][k], otherAnswer[i][k] = 99, 99
				if a, b := p.Check(answer), other.Check(otherAnswer); a != b {
					t.Errorf("%s: two problems were told %q and %q", name, a, b)
				}
			}
		}
	}
}

func TestCheckTakesAnswersOfAnyShape(t *testing.T) {
	p := exercise.Competitive(1)
	key := p.Key()
	for want, answer := range map[string]exercise.Answer{
		"No answer yet":                   nil,
		"Right so far. Go on with step 3": key[:2],
		"step 2: its row has 0 numbers":   {key[0], nil},
		"the problem ends there":          append(p.Key(), key[0]),
	} {
		if v := p.Check(answer); v.Right || !strings.Contains(v.Message, want) {
			t.Errorf("got %q, want %q", v, want)
		}
	}
}

func TestVariantsChangeEveryProblem(t *testing.T) {
	for name, kind := range kinds {
		seen := map[string]bool{}
		for _, variant := range []string{"", "1", "2", "10"} {
			t.Setenv("NNLAB_VARIANT", variant)
			for seed := range uint64(3) {
				seen[kind.make(seed).String()], seen[kind.make(seed).String()] = true, true
			}
		}
		if len(seen) != 12 {
			t.Errorf("%s: 4 variants of 3 seeds, each made twice, gave %d problems", name, len(seen))
		}
	}
}

func TestDataIsACopy(t *testing.T) {
	p := exercise.LVQ(1)
	ds := p.Data()
	ds.X.Set(0, 0, 99)
	ds.Labels[0] = "changed"
	if again := p.Data(); !slices.Equal(again.X.RawRowView(0), question(p.String()).vectors("x")[0]) || again.Labels[0] == "changed" {
		t.Errorf("the problem's data became %v", again.Table())
	}
}
