package homework

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nnlab-go/nnlab/internal/base/atomicfile"
)

const tableFile = "marks.csv"

// A result is what the gradebook has on one student in one assignment. python/nnlab_gradebook.py writes it.
type result struct {
	Assignment string           `json:"assignment"`
	Due        string           `json:"duedate"`
	MaxScore   float64          `json:"max_score"`
	Student    string           `json:"student_id"`
	LastName   string           `json:"last_name"`
	FirstName  string           `json:"first_name"`
	Email      string           `json:"email"`
	HandedIn   bool             `json:"handed_in"`
	Timestamp  string           `json:"timestamp"`
	Notebooks  []notebookResult `json:"notebooks"`
}

type notebookResult struct {
	Name     string            `json:"name"`    // without .ipynb
	Penalty  float64           `json:"penalty"` // for being late
	Grades   []grade           `json:"grades"`
	Comments map[string]string `json:"comments"` // by grade ID
}

// A grade is the score of one cell.
type grade struct {
	Cell   string   `json:"cell"` // its grade ID
	ByHand bool     `json:"by_hand"`
	Points float64  `json:"points"`
	Score  *float64 `json:"score"` // nil until it is marked
}

// wasNotRun reports whether the work is there, but its tests have not run to their end.
func (r result) wasNotRun() bool {
	lacksTest := func(nb notebookResult) bool {
		return slices.ContainsFunc(nb.Grades, func(g grade) bool { return g.Score == nil && !g.ByHand })
	}
	return r.HandedIn && (r.Notebooks == nil || slices.ContainsFunc(r.Notebooks, lacksTest))
}

// whyEmpty says why the result has no score, or returns "" if it has one.
func (r result) whyEmpty() string {
	var waiting []string
	for _, nb := range r.Notebooks {
		for _, g := range nb.Grades {
			if g.Score == nil {
				waiting = append(waiting, g.Cell)
			}
		}
	}
	switch {
	case !r.HandedIn:
		return "nothing is in submitted/" + r.Student + "/" + r.Assignment
	case r.wasNotRun():
		return "not marked"
	case waiting != nil:
		return "to be marked by hand: " + strings.Join(waiting, ", ")
	}
	return ""
}

// sums returns the notebook's score before any penalty, its points, and whether every cell is marked.
func (nb notebookResult) sums() (score, points float64, complete bool) {
	complete = true
	for _, g := range nb.Grades {
		points += g.Points
		if g.Score == nil {
			complete = false
		} else {
			score += *g.Score
		}
	}
	return score, points, complete
}

// writeTable writes marks.csv, and returns the results in it.
func (c *Course) writeTable(ctx context.Context) ([]result, error) {
	out, err := c.script(ctx, "list")
	if err != nil {
		return nil, err
	}
	var results []result
	if err := json.Unmarshal(out, &results); err != nil {
		return nil, fmt.Errorf("reading the gradebook: %w", err)
	}
	return results, atomicfile.Write(c.path(tableFile), table(results))
}

// table has the columns of nbgrader's own export, and then the reason for an empty score.
func table(results []result) []byte {
	rows := [][]string{{
		"assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email",
		"raw_score", "late_submission_penalty", "score", "max_score", "note",
	}}
	for _, r := range results {
		var row []string
		for _, field := range []string{r.Assignment, r.Due, r.Timestamp, r.Student, r.LastName, r.FirstName, r.Email} {
			row = append(row, asText(field))
		}
		var raw, penalty float64
		for _, nb := range r.Notebooks {
			score, _, _ := nb.sums()
			raw += score
			penalty += nb.Penalty
		}
		scores := make([]string, 3)
		if r.whyEmpty() == "" {
			scores = []string{decimal(raw), decimal(penalty), decimal(max(raw-penalty, 0))}
		}
		rows = append(rows, slices.Concat(row, scores, []string{decimal(r.MaxScore), r.whyEmpty()}))
	}
	// Without the byte order mark, Excel garbles a name that is not ASCII.
	text := bytes.NewBufferString("\ufeff")
	_ = csv.NewWriter(text).WriteAll(rows) // a buffer takes every write
	return text.Bytes()
}

// asText keeps a spreadsheet from running a name as a formula, by an apostrophe in front.
func asText(field string) string {
	if bare := strings.TrimSpace(field); bare != "" && strings.Contains("=+-@", bare[:1]) {
		return "'" + field
	}
	return field
}

// number writes a score without the noise of adding tenths.
func number(score float64) string { return strconv.FormatFloat(math.Round(score*1e9)/1e9, 'f', -1, 64) }

// decimal writes a score as nbgrader does, with a point in it.
func decimal(score float64) string {
	text := number(score)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}
