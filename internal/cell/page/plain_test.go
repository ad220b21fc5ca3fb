package page_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/cell/celltest"
)

// A kind of declaration. In its code, $new is the name that it declares, and $rng and the like are earlier ones.
type kind struct{ declares, code string }

var kinds = []kind{
	{"rng", "var $new = rand.New(rand.NewPCG(1, 2))"},
	{"rng", "var $new = $rng"},
	{"int", "var $new = 7"},
	{"int", "var $new = $rng.IntN(1000)"},
	{"int", "var $new, _ = $int + $func(), 0"},
	{"int", "var $new = $taker($list)"},
	{"int", "var $new = $counter.next()"},
	{"int", "var $new = len($table) + $list[0] + *$pointer"},
	{"int", "var $new = func() int { *$pointer += 3; return 1 }()"},
	{"int", "var $new = func() int { $table[$key] = append($table[$key], `!x`); return 2 }()"},
	{"func", "func $new() int { $int++; return $int }"},
	{"func", "func $new() int { return $rng.IntN(50) + $func() }"},
	{"func", "func $new() int { $list = append($list, $int); return len($list) }"},
	{"func", "var $new = func() func() int { n := 0; return func() int { n++; return n } }()"},
	{"func", "var $new = $counter.next"},
	{"func", "func $new() int { return 5 }"},
	{"taker", "func $new(w []int) int { w[0] += 2; return w[0] }"},
	{"taker", "func $new(w []int) int { return $taker(w[:1]) + w[0] }"},
	{"taker", "func $new[T any](w []T) int { return len(w) }"},
	{"list", "var $new = []int{1, $int}"},
	{"list", "var $new = $list[:1]"},
	{"pointer", "var $new = &$int"},
	{"key", "const $new = \"$new\""},
	{"table", "var $new = url.Values{$key: {\"v\"}}"},
	{"type", "type $new struct{ n int }\nfunc (c *$new) next() int { c.n += $int; return c.n }"},
	{"type", "type $new = $type"},
	{"counter", "var $new $type"},
	{"counter", "var $new interface{ next() int } = &$type{n: 1}"},
	{"", "func init() { $int += $func() }"},
	{"", "var _ = $func()"},
}

// shown holds how a cell prints a name of each kind.
var shown = map[string]string{
	"rng": "%s.IntN(1000)", "int": "%s", "func": "%s()", "list": "%s",
	"pointer": "*%s", "table": "%s", "counter": "%s.next()",
}

// randomNotebook returns the declarations and the body of each cell. It declares each name once.
func randomNotebook(r *rand.Rand, cells int) (declarations, bodies []string) {
	var all []kind // with the name as code
	pick := func(declares string) (string, bool) {
		for _, i := range r.Perm(len(all)) {
			if all[i].declares == declares {
				return all[i].code, true
			}
		}
		return "", false
	}
	for range cells {
		head, body := "", ""
		for strings.Count(head, "\n") < 5 {
			k, name, possible := kinds[r.IntN(len(kinds))], fmt.Sprint("N", len(all)), true
			code := os.Expand(k.code, func(wanted string) string {
				if wanted == "new" {
					return name
				}
				earlier, found := pick(wanted)
				possible = possible && found
				return earlier
			})
			if possible {
				head += code + "\n"
				all = append(all, kind{k.declares, name})
			}
		}
		for range 2 {
			if k := all[r.IntN(len(all))]; shown[k.declares] != "" {
				body += "fmt.Println(" + fmt.Sprintf(shown[k.declares], k.code) + ")\n"
			}
		}
		declarations, bodies = append(declarations, head), append(bodies, body)
	}
	return declarations, bodies
}

// TestACellIsPlainGo compares each cell of seeded notebooks with one plain program: all that
// is declared down to that cell, and its body. The cell under test declares nothing itself.
func TestACellIsPlainGo(t *testing.T) {
	const imports = "import \"math/rand/v2\"\nimport \"net/url\"\n"
	var sources []string
	for seed := range uint64(*notebooks) {
		declarations, bodies := randomNotebook(rand.New(rand.NewPCG(seed, 0)), 6)
		for i, body := range bodies {
			cells := slices.Concat([]string{imports}, declarations[:i+1], []string{"☞%%\n" + body}, declarations[i+1:])
			plain := "package main\nimport \"fmt\"\n" + imports + "var _, _, _ = fmt.Print, rand.Int, url.Parse\n" +
				strings.Join(declarations[:i+1], "") + "func main() {\n" + body + "}"
			sources = append(sources, celltest.Page(cells...).Program(celltest.Importer()).Source, plain)
		}
	}
	printed, shorter := outputs(t, sources), 0
	for i := 0; i < len(sources); i += 2 {
		if printed[i] != printed[i+1] {
			t.Fatalf("the cell prints\n%s\nand plain Go\n%s\n%s\n\n%s", printed[i], printed[i+1], sources[i], sources[i+1])
		}
		if strings.Count(sources[i], "var ") < strings.Count(sources[i+1], "var ")-1 {
			shorter++
		}
	}
	if shorter < len(sources)/4 {
		t.Errorf("only %d of %d cells leave a variable out", shorter, len(sources)/2)
	}
}

var notebooks = flag.Int("notebooks", 12, "how many random notebooks to compare with plain Go")
