package hub

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCheckPublic(t *testing.T) {
	const withCell = `{"nbformat": 4, "cells": [{"cell_type": "markdown", "source": "42", "metadata": %s}]}`
	answer := fmt.Sprintf(withCell, `{"nbgrader": {"solution": true}}`)
	for _, c := range []struct{ name, content, want string }{
		{"week1.ipynb", fmt.Sprintf(withCell, "{}"), "<nil>"},
		{"data.json", `{"cells": 3}`, "<nil>"},
		{"week1.ipynb", answer, "week1.ipynb: cell 1"},
		{"old/week1.bak", answer, "old/week1.bak: cell 1"},
		{"week1.IPYNB", answer[1:], "not a notebook"},
	} {
		dir := t.TempDir()
		if err := os.Mkdir(filepath.Join(dir, "old"), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, c.name), []byte(c.content), 0o644); err != nil {
			t.Fatal(err)
		}
		if err := CheckPublic(dir); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s gave %v, want %s", c.name, err, c.want)
		}
	}
}
