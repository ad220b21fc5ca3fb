package notebook

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/base/lang"
)

func settingsOf(t *testing.T, text string) (Settings, error) {
	t.Helper()
	var own any
	if err := json.Unmarshal([]byte(text), &own); err != nil {
		t.Fatal(err)
	}
	return ParseSettings(map[string]any{"nnlab": own})
}

func TestSettings(t *testing.T) {
	got, err := settingsOf(t, `{"title": "Maps", "lang": "zh-TW", "edition": "student", "files": ["sets/*.csv"]}`)
	if err != nil || got.Reader.Language != lang.Traditional || got.Edition != "student" ||
		!slices.Equal(got.Files, []string{"sets/*.csv"}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		`"zh-TW"`:               `must be an object`,
		`{"language": "zh-TW"}`: `has "language" under "nnlab"`,
		`{"lang": "zh"}`:        `there is no language "zh"`,
		`{"files": "a.csv"}`:    `"files" in the notebook's metadata must be a list`,
		`{"files": ["a", 1]}`:   `"files" in the notebook's metadata must be a list`,
	} {
		if _, err := settingsOf(t, text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}
