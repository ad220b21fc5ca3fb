package lang_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/base/lang"
)

func readerOf(t *testing.T, settings string) (lang.Reader, error) {
	t.Helper()
	var own map[string]any
	if err := json.Unmarshal([]byte(settings), &own); err != nil {
		t.Fatal(err)
	}
	return lang.FromSettings(own)
}

func TestUsualSpellings(t *testing.T) {
	for want, names := range map[lang.Language][]string{
		lang.English:     {"", "en", "en_US.UTF-8"},
		lang.Traditional: {"zh-TW", "zh_TW", " zh-tw ", "zh_TW.UTF-8", "zh-Hant"},
		lang.Simplified:  {"zh-CN", "zh_cn", "zh-Hans"},
	} {
		for _, name := range names {
			if got, err := lang.Parse(name); got != want || err != nil {
				t.Errorf("%q gives %s, %v", name, got, err)
			}
		}
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for settings, want := range map[string]string{
		`{"lang": "zh"}`:                       `there is no language "zh": choose en, zh-TW`,
		`{"lang": ["zh-TW"]}`:                  `there is no language "[zh-TW]"`,
		`{"symbols": "β=α"}`:                   `"symbols" in the notebook's metadata must be an object`,
		`{"symbols": {"S3": "T"}}`:             `"S3" is none of nnlab's symbols`,
		`{"symbols": {"": "T"}}`:               `"" is none of nnlab's symbols`,
		`{"symbols": {"η": "rate"}}`:           `η cannot become "rate"`,
		`{"symbols": {"η": "<b>"}}`:            `η cannot become "<b>"`,
		`{"symbols": {"η": 3}}`:                `η cannot become "3"`,
		`{"symbols": {"beta": "a", "β": "α"}}`: `β is renamed twice`,
	} {
		if _, err := readerOf(t, settings); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v", settings, err)
		}
	}
}

func TestAReaderPassesThroughTheEnvironment(t *testing.T) {
	want, err := readerOf(t,
		`{"lang": "zh_TW", "symbols": {"\\beta": "alpha", "S_1": "T", "eta": "$\\gamma_0$", "net": "v_j"}}`)
	if err != nil || want.Symbols.String() != "S₁=T,net=v_j,β=α,η=γ₀" {
		t.Fatal(want, err)
	}
	for _, variable := range want.Environment() {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	if got, err := lang.FromEnvironment(); err != nil || !reflect.DeepEqual(got, want) {
		t.Error(got, err)
	}
}

func TestChineseKeepsSpacesOnlyBesideLatin(t *testing.T) {
	const summary = "%s, converged after %s: %s."
	for got, want := range map[string]string{
		lang.Traditional.Say(summary, "感知機", "7 個學習循環", "無"): "感知機經過 7 個學習循環後收斂：無。",
		lang.Traditional.Say(summary, "ART 1", "一 二", "x"):   "ART 1 經過一 二後收斂：x。",
		lang.Traditional.List([]string{"1", "甲", "x"}):       "1、甲、x",
		lang.Traditional.Sentences("好。", "", "F1 也好。"):       "好。F1 也好。",
		lang.English.Sentences("柳丁", "", "椪柑"):               "柳丁 椪柑",
		lang.English.List([]string{"1", "", "%s"}):           "1, , %s",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSymbols(t *testing.T) {
	r, err := readerOf(t, `{"symbols": {"β": "α", "α": "β", "S₁": "T", "η": "a", "w": "μ",
		"d": "r_0", "t": "z", "net": "v", "u": "s", "r": "q"}}`)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"Add ηδX to w, with α and β; don't.": "Add aδX to μ, with β and α; don't.",
		"S1 and S2, S₁, w1 and w₂":           "T and S2, T, μ1 and μ₂",
		"its net input is net = w·x":         "its net input is v = μ·x",
		"new w%d, exp(−d²/2σ²), %[1]d":       "new μ%d, exp(−r₀²/2σ²), %[1]d",
		"把 ηyx 加到w上，如 u.W[j][i]":             "把 ayx 加到μ上，如 u.W[j][i]",
	} {
		if got := r.Symbols.InText(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for formula, want := range map[string]string{
		`S_1 = \frac{|\mathbf{w}_{12}|}{\beta + \alpha} \ge S_2`: `T = \frac{|\mathbf{\mu}_{12}|}{\alpha + \beta} \ge S_2`,
		`\frac{d_1}{d_2} \cdot\eta \theta wx`:                    `\frac{r_{0,1}}{r_{0,2}} \cdot a \theta \mu x`,
		`\text{net}_{2} \quad \text{of class w} \mathtt{10}`:     `v_{2} \quad \text{of class w} \mathtt{10}`,
		`\begin{array}{r|c} r \end{array}`:                       `\begin{array}{r|c} q \end{array}`,
		`\begin{pmatrix} t \\ d \end{pmatrix}`:                   `\begin{pmatrix} z \\ r_{0} \end{pmatrix}`,
	} {
		if got := r.Symbols.InFormula(formula); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := r.Say("The class of w is %s.", "w"); got != "The class of μ is w." {
		t.Errorf("a label was renamed: %s", got)
	}
}
