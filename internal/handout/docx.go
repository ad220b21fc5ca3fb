package handout

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"text/template"

	"github.com/nnlab-go/nnlab/internal/base/lang"
)

// writeReferenceDocx writes the document from which pandoc copies the styles,
// the page, the footer, and the Chinese type.
func writeReferenceDocx(path string, m *manuscript) error {
	settings := map[string]any{
		"Letter": m.Paper == "letter", "Family": m.chinese.family, "Chinese": m.Language != lang.English,
		"Regular": m.chinese.faces[regular] != nil, "Bold": m.chinese.faces[bold] != nil,
		"Region": map[bool]lang.Language{false: lang.Traditional, true: lang.Simplified}[m.Language == lang.Simplified],
	}
	var buf bytes.Buffer
	archive := zip.NewWriter(&buf)
	err := fs.WalkDir(assets, "docx", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		w, err := archive.Create(name[len("docx/"):])
		if err != nil {
			return err
		}
		return template.Must(template.ParseFS(assets, name)).Execute(w, settings)
	})
	if err != nil {
		return err
	}
	for _, weight := range slices.Sorted(maps.Keys(m.chinese.faces)) {
		face := slices.Clone(m.chinese.faces[weight])
		w, err := archive.Create(fmt.Sprintf("word/fonts/cjk-%d.odttf", weight))
		if err != nil {
			return err
		}
		// The format wants a font's first 32 bytes masked with the key in fontTable.xml, whose bytes are all 0x11.
		for i := range 32 {
			face[i] ^= 0x11
		}
		if _, err := w.Write(face); err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return os.WriteFile(path, buf.Bytes(), 0o666)
}
