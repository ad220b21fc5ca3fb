package lang

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/base/simplified"
)

var update = flag.Bool("update", false, "derive zh-CN.txt anew")

func TestSimplifiedIsDerivedFromTraditional(t *testing.T) {
	_, pairs, _ := strings.Cut(traditionalText, "\n\n")
	want := "# Generated from zh-TW.txt by `go test ./internal/base/lang -update`. DO NOT EDIT.\n\n" +
		simplified.Convert(pairs)
	if *update {
		if err := os.WriteFile("zh-CN.txt", []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if simplifiedText != want {
		t.Error("zh-CN.txt is out of date: run go test ./internal/base/lang -update")
	}
}

// arguments lists what a wording prints: each argument with its verb, and each $name.
func arguments(wording string) []string {
	found, next := map[string]bool{}, 1
	for _, slot := range slots.FindAllStringSubmatch(wording, -1) {
		if place, verb := slot[1], slot[2]; verb != "" {
			if place != "" {
				next = int(place[0] - '0')
			}
			found[fmt.Sprint(next, strings.Replace(verb, "q", "s", 1))] = true // Chinese has its own quotes
			next++
		}
	}
	for _, name := range regexp.MustCompile(`\$\w+|%%+`).FindAllString(wording, -1) {
		found[name] = true
	}
	return slices.Sorted(maps.Keys(found))
}

func TestTranslationsKeepTheirArguments(t *testing.T) {
	for language, catalogue := range catalogues {
		for message, wording := range catalogue() {
			if got, want := arguments(wording), arguments(string(message)); !slices.Equal(got, want) || wording == "" {
				t.Errorf("%s: %q has the arguments %v, and %q has %v", language, wording, got, message, want)
			}
		}
	}
}

func TestEveryLineOfTheCatalogueIsOneOfAPair(t *testing.T) {
	wanted := "- "
	for n, line := range strings.Split(traditionalText, "\n") {
		switch {
		case strings.TrimSpace(line) == "" || line[0] == '#':
		case strings.HasPrefix(line, wanted):
			wanted = map[string]string{"- ": "+ ", "+ ": "- "}[wanted]
		default:
			t.Fatalf("zh-TW.txt:%d must begin with %q", n+1, wanted)
		}
	}
	if wanted != "- " {
		t.Error("the last message has no translation")
	}
}

func TestACatalogueMayBeSavedOnWindows(t *testing.T) {
	got := readCatalogue("\ufeff# A remark\r\n\r\n- one⏎two \r\n+ 一⏎二\r\n")
	if want := (map[Message]string{"one\ntwo": "一\n二"}); !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
