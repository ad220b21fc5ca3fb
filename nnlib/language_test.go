package nnlib_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/nnlib"
)

// wording returns what a subject writes for a reader: its summary, the heads of its table, and its steps.
func (s subject) wording() string {
	run := must(s.trace(ctx, s.recipe, s.data(), nnlib.Watch{Steps: nnlib.First(30)}))
	texts := append([]string{run.model.Summary().String()}, run.table().Columns...)
	for _, step := range run.steps {
		texts = append(texts, step.Explain().String())
	}
	return strings.Join(texts, "\n")
}

func TestNoEnglishIsLeftInChinese(t *testing.T) {
	mathematics := strings.Fields("net tanh max cos exp means") // and K-means
	english := regexp.MustCompile(`\b[a-z]{3,}\b`)
	looseSpace := regexp.MustCompile(`.*(\p{Han} \p{Han}|[，。：、] | [，。：、]|\p{Han}[,.:;]).*`)
	for _, language := range []string{"zh-TW", "zh-CN"} {
		t.Setenv("NNLAB_LANG", language)
		for _, s := range subjects() {
			text := s.wording()
			for _, word := range english.FindAllString(text, -1) {
				if !slices.Contains(mathematics, word) {
					t.Fatalf("%s writes %q in %s", s.name, word, language)
				}
			}
			for _, line := range looseSpace.FindAllString(text, -1) {
				if !strings.HasPrefix(line, "      ") { // a formula
					t.Fatalf("%s writes %q in %s", s.name, line, language)
				}
			}
		}
	}
}

func TestAModelIsTheSameInEveryLanguage(t *testing.T) {
	dead := nnlib.Competitive{K: 3, Init: nnlib.Given([]float64{0, 0}, []float64{90, 90}, []float64{99, 99})}
	ds := samples(9, 2, "reals")
	english := must(nnlib.Encode(must(dead.Fit(ctx, ds))))
	t.Setenv("NNLAB_LANG", "zh-TW")
	m := must(dead.Fit(ctx, ds))
	same(t, "the file", must(nnlib.Encode(m)), english)
	if got := m.Summary().Warning; !strings.Contains(got, "單元 2、3 在") {
		t.Errorf("the warning is %q", got)
	}
}

func TestEveryStepFollowsRenamedSymbols(t *testing.T) {
	var pairs []string
	old := strings.Fields("α β δ ε η θ μ ρ σ φ S1 S2 net b c d h p r t u w x y C G H I P R T X Y")
	for _, symbol := range old {
		pairs = append(pairs, fmt.Sprint(symbol, "=ω"))
	}
	t.Setenv("NNLAB_SYMBOLS", strings.Join(pairs, ","))
	t.Setenv("NNLAB_LANG", "zh-TW") // where a Latin letter can only be a symbol
	left := regexp.MustCompile(`.*([αβδεηθμρσφ]|\b(S1|S2|net|[bcdhprtuwxyCGHIPRTXY]\d*)\b).*`)
	labels := strings.NewReplacer("<b>", "", "$x$", "")
	for _, s := range subjects() {
		if line := left.FindString(labels.Replace(s.wording())); line != "" {
			t.Errorf("%s writes %s", s.name, line)
		}
	}
}
