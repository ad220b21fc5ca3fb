package lang

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Symbols has a lecturer's symbol for each of nnlab's that they have renamed.
type Symbols map[symbol]symbol

// A symbol is a letter, or the word net, with any subscript.
type symbol struct{ letter, subscript string }

// renamable are the symbols of worked steps and exercises. The others, such as a and K, are also words or settings.
var renamable = strings.Fields("α β δ ε η θ μ ρ σ φ S₁ S₂ net b c d h p r t u w x y C G H I P R T X Y")

// Greek has the LaTeX command of each Greek letter that does not look like a Latin one.
var Greek = map[string]string{
	"α": `\alpha`, "β": `\beta`, "γ": `\gamma`, "δ": `\delta`, "ε": `\varepsilon`, "ζ": `\zeta`, "η": `\eta`,
	"θ": `\theta`, "ι": `\iota`, "κ": `\kappa`, "λ": `\lambda`, "μ": `\mu`, "ν": `\nu`, "ξ": `\xi`, "π": `\pi`,
	"ρ": `\rho`, "σ": `\sigma`, "τ": `\tau`, "υ": `\upsilon`, "φ": `\varphi`, "χ": `\chi`, "ψ": `\psi`, "ω": `\omega`,
	"Γ": `\Gamma`, "Δ": `\Delta`, "Θ": `\Theta`, "Λ": `\Lambda`, "Ξ": `\Xi`, "Π": `\Pi`, "Σ": `\Sigma`,
	"Φ": `\Phi`, "Ψ": `\Psi`, "Ω": `\Omega`,
}

const subscriptDigits = "₀₁₂₃₄₅₆₇₈₉"

// The patterns are compiled only for a reader who has renamed something.
var (
	symbolSpelling = pattern(`^(\\?[A-Za-z]+|\p{Greek})(?:_?\{?([0-9]+)\}?|_\{?([A-Za-z]+)\}?)?$`)
	// textToken finds words, with any number after them. Its first three choices pass over what is no symbol:
	// a slot, the words "net input", and a word with an apostrophe or a dot inside.
	textToken = pattern(`%(?:\[\d\])?[a-z]|net input|\w+['.]\w+|([A-Za-z\p{Greek}]+)([0-9₀-₉]*)`)
	// formulaToken finds a LaTeX command with its argument, or a letter, with any number as its subscript.
	// It passes over the letters that align an array's columns.
	formulaToken = pattern(`\\begin\{array\}\{.*?\}|(\\[A-Za-z]+|[A-Za-z])(?:\{([^{}]*)\})?(?:_(\d)|_\{(\d+)\})?|\\.`)
)

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

// parseSymbol reads a symbol as it is typed or as LaTeX has it: S₁, S1 or S_1; β, beta or \beta.
func parseSymbol(text string) (s symbol) {
	parts := symbolSpelling().FindStringSubmatch(plainDigits(strings.Trim(text, "$ ")))
	if parts == nil {
		return s
	}
	s = symbol{letter: parts[1], subscript: parts[2] + parts[3]}
	for letter, command := range Greek {
		name := strings.TrimPrefix(s.letter, `\`)
		if `\`+name == command || `\var`+name == command {
			s.letter = letter
		}
	}
	return s
}

func plainDigits(text string) string {
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune(subscriptDigits, c) {
			return c - '₀' + '0'
		}
		return c
	}, text)
}

func (s symbol) String() string {
	if strings.ContainsFunc(s.subscript, unicode.IsLetter) {
		return s.letter + "_" + s.subscript
	}
	return s.letter + strings.Map(func(c rune) rune { return c - '0' + '₀' }, s.subscript)
}

// add renames the symbol old.
func (s *Symbols) add(old, name string) error {
	from, to := parseSymbol(old), parseSymbol(name)
	if !slices.Contains(renamable, from.String()) {
		return fmt.Errorf("%q is none of nnlab's symbols, which are %s", old, strings.Join(renamable, " "))
	}
	if len(to.letter) != 1 && Greek[to.letter] == "" {
		return fmt.Errorf("%s cannot become %q: give one Latin or Greek letter, with any subscript, such as α, T or v_1",
			from, name)
	}
	if _, twice := (*s)[from]; twice {
		return fmt.Errorf("%s is renamed twice", from)
	}
	if *s == nil {
		*s = Symbols{}
	}
	(*s)[from] = to
	return nil
}

// String lists the symbols as [SymbolsVariable] does.
func (s Symbols) String() string {
	var pairs []string
	for old := range s {
		pairs = append(pairs, old.String()+"="+s[old].String())
	}
	slices.Sort(pairs)
	return strings.Join(pairs, ",")
}

// rename looks up a letter with a number as its subscript, and then the letter alone.
// In the second case the number is left over, for the caller to append.
func (s Symbols) rename(letter, number string) (to symbol, left string, found bool) {
	if to, found := s[symbol{letter, plainDigits(number)}]; found {
		return to, "", true
	}
	to, found = s[symbol{letter: letter}]
	return to, number, found
}

// InText renames the symbols in a text of nnlab's own, all at once, so that two can change places.
func (s Symbols) InText(text string) string {
	if len(s) == 0 {
		return text
	}
	return textToken().ReplaceAllStringFunc(text, func(token string) string {
		parts := textToken().FindStringSubmatch(token)
		word, number := parts[1], parts[2]
		if to, left, found := s.rename(word, number); found {
			return to.String() + left
		}
		isProduct := strings.ContainsFunc(word, func(c rune) bool { return c > unicode.MaxASCII }) // as ηδX is
		if letters := strings.Split(word, ""); isProduct && len(letters) > 1 {
			for i, letter := range letters {
				letters[i] = s.InText(letter)
			}
			return strings.Join(letters, "") + number
		}
		return token
	})
}

// InFormula renames the symbols in LaTeX, all at once. It leaves the words in \text alone.
func (s Symbols) InFormula(formula string) string {
	if len(s) == 0 {
		return formula
	}
	var b strings.Builder
	done := 0
	for _, at := range formulaToken().FindAllStringIndex(formula, -1) {
		token := formula[at[0]:at[1]]
		renamed := s.inToken(token)
		// A command must not run into a letter.
		if renamed != token && at[0] > 0 && unicode.IsLetter(rune(formula[at[0]-1])) {
			renamed = " " + renamed
		}
		if renamed != token && at[1] < len(formula) && unicode.IsLetter(rune(formula[at[1]])) {
			renamed += " "
		}
		b.WriteString(formula[done:at[0]] + renamed)
		done = at[1]
	}
	return b.String() + formula[done:]
}

// inToken renames the symbol in one match of formulaToken.
func (s Symbols) inToken(token string) string {
	parts := formulaToken().FindStringSubmatch(token)
	head, argument, number := parts[1], parts[2], parts[3]+parts[4]
	letter, style := parseSymbol(head).letter, "%s"
	switch {
	case head == `\mathbf`:
		letter = argument
		style = `\mathbf{%s}`
	case head == `\text` && argument == "net":
		letter = argument
	case head == `\text` || head == `\mathtt` || head == `\begin` || head == `\end`:
		return token
	case argument != "":
		return strings.Replace(token, "{"+argument+"}", "{"+s.InFormula(argument)+"}", 1)
	}
	to, left, found := s.rename(letter, number)
	if !found {
		return token
	}
	if command, isGreek := Greek[to.letter]; isGreek {
		to.letter = command
	}
	renamed := fmt.Sprintf(style, to.letter)
	if below := strings.Trim(to.subscript+","+left, ","); below != "" {
		renamed += "_{" + below + "}"
	}
	return renamed
}
