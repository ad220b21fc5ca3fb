package lang

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

// A Reader is whom nnlab writes for. The zero value reads English, in nnlab's own symbols.
type Reader struct {
	Language Language
	Symbols  Symbols
	Variant  string // of an exam, if the notebook is one
}

// The environment variables that describe a program's reader.
const (
	Variable        = "NNLAB_LANG"
	SymbolsVariable = "NNLAB_SYMBOLS" // such as β=α,S1=T
	VariantVariable = "NNLAB_VARIANT" // nnlib/exercise mixes it into every seed
)

// Say is [Language.Say] with the reader's symbols. The arguments stay as they are.
func (r Reader) Say(m Message, args ...any) string {
	return r.Language.fill(r.Symbols.InText(r.Language.Translate(m)), args)
}

// Environment returns the variables, each as NAME=value, that give a program this reader.
func (r Reader) Environment() []string {
	variables := []string{Variable + "=" + string(cmp.Or(r.Language, English)), SymbolsVariable + "=" + r.Symbols.String()}
	if r.Variant != "" {
		variables = append(variables, VariantVariable+"="+r.Variant)
	}
	return variables
}

// FromEnvironment returns the reader of this program.
func FromEnvironment() (Reader, error) {
	language, err := Parse(os.Getenv(Variable))
	if err != nil {
		return Reader{}, fmt.Errorf("%s: %w", Variable, err)
	}
	r := Reader{Language: language}
	for pair := range strings.FieldsFuncSeq(os.Getenv(SymbolsVariable), func(c rune) bool { return c == ',' }) {
		old, name, _ := strings.Cut(pair, "=")
		if err := r.Symbols.add(old, name); err != nil {
			return Reader{}, fmt.Errorf("%s: %w", SymbolsVariable, err)
		}
	}
	return r, nil
}

// FromSettings returns the reader that "lang", "symbols" and "variant" describe in own,
// which is what a notebook's metadata has under "nnlab".
func FromSettings(own map[string]any) (Reader, error) {
	language, err := Parse(fmt.Sprint(cmp.Or(own["lang"], "")))
	if err != nil {
		return Reader{}, fmt.Errorf(`"lang" in the notebook's metadata: %w`, err)
	}
	names, isObject := own["symbols"].(map[string]any)
	if !isObject && own["symbols"] != nil {
		return Reader{}, fmt.Errorf(`"symbols" in the notebook's metadata must be an object, such as {%q: %q}`, "β", "α")
	}
	r := Reader{Language: language, Variant: fmt.Sprint(cmp.Or(own["variant"], ""))}
	for _, old := range slices.Sorted(maps.Keys(names)) {
		if err := r.Symbols.add(old, fmt.Sprint(names[old])); err != nil {
			return Reader{}, fmt.Errorf(`"symbols" in the notebook's metadata: %w`, err)
		}
	}
	return r, nil
}
