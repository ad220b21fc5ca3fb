package rows

import (
	"cmp"
	"slices"
)

// Thin returns the indices below n or, if they are more than most, one from each of that many equal stretches.
func Thin(n, most int) []int {
	indices := make([]int, min(n, most))
	for i := range indices {
		indices[i] = thinned(i, len(indices), n)
	}
	return indices
}

// thinned returns the ith of count indices from all through n.
func thinned(i, count, n int) int {
	// The offset keeps data that repeats at a fixed period from being sampled in step.
	return i*n/count + i*i/3%(n/count)
}

// Pick returns the items at the listed places.
func Pick[T any](items []T, places []int) []T {
	picked := make([]T, len(places))
	for i, place := range places {
		picked[i] = items[place]
	}
	return picked
}

// Places returns the first place of each label among the classes, or -1.
func Places(labels, classes []string) []int {
	known := make(map[string]int, len(classes))
	for c, class := range slices.Backward(classes) {
		known[class] = c + 1
	}
	places := make([]int, len(labels))
	for i, label := range labels {
		places[i] = known[label] - 1
	}
	return places
}

// Distinct returns each label once, in the order of their first places.
func Distinct(labels []string) (distinct []string) {
	seen := map[string]bool{}
	for _, label := range labels {
		if !seen[label] {
			seen[label] = true
			distinct = append(distinct, label)
		}
	}
	return distinct
}

// Votes counts a unit's samples by the place of their class.
type Votes map[int]int

// Tally returns the Votes of each unit, given the winner and the class of each sample. A winner of -1 is no unit.
func Tally(units int, winners, classes []int) []Votes {
	votes := make([]Votes, units)
	for i, j := range winners {
		if j < 0 {
			continue
		}
		if votes[j] == nil {
			votes[j] = Votes{}
		}
		votes[j][classes[i]]++
	}
	return votes
}

// Majority returns the class with most votes, and the lowest of several. With no votes it returns 0.
func (v Votes) Majority() (best int) {
	for class, n := range v {
		if n > v[best] || n == v[best] && class < best {
			best = class
		}
	}
	return best
}

// Sorted returns the indices below n from the lowest cost up, and in order where costs tie.
func Sorted(n int, cost func(int) float64) []int {
	indices := Thin(n, n)
	slices.SortFunc(indices, func(a, b int) int { return cmp.Or(cmp.Compare(cost(a), cost(b)), a-b) })
	return indices
}

// Lowest returns the indices below n of the lowest costs, at most so many, in index order.
func Lowest(n, most int, cost func(int) float64) []int {
	return slices.Sorted(slices.Values(Sorted(n, cost)[:min(n, most)]))
}

// Where returns the indices below n that pass the test.
func Where(n int, test func(int) bool) (indices []int) {
	for i := range n {
		if test(i) {
			indices = append(indices, i)
		}
	}
	return indices
}

// CeilDiv returns how many pieces of the given size it takes to hold n.
func CeilDiv(n, size int) int { return (n + size - 1) / size }

// OneIf returns 1 if b is true, and otherwise 0. It compiles to no branch, which matters where the CPU cannot guess b.
func OneIf(b bool) (n int) {
	if b {
		n = 1
	}
	return n
}
