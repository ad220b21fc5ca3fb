package site

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"

	"github.com/nnlab-go/nnlab/internal/cell/extension"
	"github.com/nnlab-go/nnlab/internal/kernel"
	"github.com/nnlab-go/nnlab/internal/kernel/browser"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

// keepExtension returns the extension of the lab that looks after a student's work: see assets/keep.js.
func (s *site) keepExtension() extension.Extension {
	versions := map[string]string{}
	for _, c := range s.Chapters {
		versions[c.Name] = version(c.Worksheet.Notebook)
	}
	l := s.Language
	settings, _ := json.Marshal(map[string]any{ // plain data
		"versions": versions,
		"styles":   asset("keep.css"),
		"words": map[string]string{
			"course":   l.Say("Back to the course"),
			"download": l.Say("Download all my work"),
			"archive":  l.Say("my work"),
			"onlyHere": l.Say("Your work is kept only in this browser, which may clear it. Download it when you stop."),
			"copy":     l.Say("Get the lecturer’s copy"),
			"beside":   l.Say("Put the published notebook beside yours, which stays as it is"),
			"copyName": l.Say("%s (lecturer’s copy)", "%s"),
			"newer":    l.Say("The lecturer has changed %s since you began. Your own copy stays as it is.", "%s"),
			"failed":   l.Say("That did not work: %s", "%s"),
		},
	})
	script := fmt.Appendf(nil, "(() => {\n\"use strict\";\nconst site = %s;\n%s})();\n",
		settings, asset("zip.js")+asset("keep.js"))
	return extension.Extension{Name: "nnlab-keep", Script: script}
}

// asOpened gives a notebook the metadata that the lab would give it. Otherwise a mere look would change and save it,
// and that copy would hide the lecturer's later corrections.
func asOpened(nb notebook.Notebook) *notebook.Notebook {
	if edition.IsGo(&nb) {
		metadata := map[string]any{}
		maps.Copy(metadata, nb.Metadata)
		metadata["kernelspec"] = map[string]any{"name": kernel.Name, "display_name": kernel.DisplayName, "language": "go"}
		metadata["language_info"] = browser.LanguageInfo
		nb.Metadata = metadata
	}
	return &nb
}

// version changes with what a notebook's author wrote, and not with its outputs.
func version(nb *notebook.Notebook) string {
	hash := sha256.New()
	for _, cell := range nb.Cells {
		fmt.Fprintf(hash, "%s %q\n", cell.Type, cell.Source)
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}
