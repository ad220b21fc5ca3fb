package nnlib_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A Step sends its reader to other files, in words such as "pull, in competitive.go".
func TestCommentsPointAtCodeThatExists(t *testing.T) {
	pointer := regexp.MustCompile(`//.*?(?:\b(?:is|by) (\w+),)? in ([\w/]+\.go)\b`)
	found := 0
	for _, file := range must(filepath.Glob("*.go")) {
		for _, match := range pointer.FindAllStringSubmatch(string(must(os.ReadFile(file))), -1) {
			function, path := match[1], match[2]
			source, err := os.ReadFile(path)
			if err != nil || !strings.Contains(string(source), " "+function+"(") {
				t.Errorf("%s points at something that is not there: %s", file, match[0])
			}
			found++
		}
	}
	if found < 10 {
		t.Errorf("only %d such comments were found", found)
	}
}
