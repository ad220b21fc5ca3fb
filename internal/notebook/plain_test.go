package notebook

import "testing"

func TestPlainKeepsTheLastStateOfALine(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b[32m10%\x1b[0m\r\x1b[32m100%\x1b[0m\ndone\n": "100%\ndone",
		"10%\r100%\r":         "100%",
		"a\r\nb\r\n":          "a\nb",
		"long step\r\x1b[Kok": "ok",
		"9\b10":               "10",
	} {
		if got := (Output{Type: Stream, Text: text}).Plain(); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
