package sheet_test

import (
	"testing"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

func TestMarkdownWritesEachValueForItsPlace(t *testing.T) {
	for _, c := range []struct {
		got             sheet.Prose
		markdown, plain string
	}{
		{sheet.Markdown(`So $\eta = %v$ for %v.`, 3e-7, "*a*"), `So $\eta = 3\times10^{-7}$ for \*a\*.`,
			"So η = 3×10⁻⁷ for *a*."},
		{sheet.Markdown(`$$w = %v$$ %.1f%% of %[1]v`, []float64{1, 2}, 0.25), `$$w = (1,\, 2)$$ 0.2% of (1, 2)`,
			"w = (1, 2) 0.2% of (1, 2)"},
		{sheet.Markdown(`\$5, 50% off and %v \$`, sheet.Formula(`\rho`)), `\$5, 50% off and $\rho$ \$`,
			"$5, 50% off and ρ $"},
		{sheet.Markdown("`$a` and `$b` %v", sheet.Markdown("**$x$**")), "`$a` and `$b` **$x$**", "`$a` and `$b` **x**"},
		{sheet.Markdown(`$\begin{array}{c|c} %d\%s \end{array}$`, 1), `$\begin{array}{c|c} 1\%s \end{array}$`,
			`\begin{array}{c|c} 1\%s \end{array}`},
		{sheet.Markdown("100%sure, $$$"), "100%sure, $$$", "100%sure, $$$"},
		{sheet.Markdown("%v %v", 1), "1 %!(MISSING)", "1 %!(MISSING)"},
	} {
		if c.got.Markdown != c.markdown || c.got.Plain != c.plain {
			t.Errorf("got %q and %q, want %q and %q", c.got.Markdown, c.got.Plain, c.markdown, c.plain)
		}
	}
}
