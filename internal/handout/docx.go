package handout

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"text/template"
)

// writeReferenceDocx writes the document from which pandoc copies the styles,
// the page, the footer, and the CJK characters that text needs.
func writeReferenceDocx(path, paper, text string) error {
	face, err := cjkSubset(text)
	if err != nil {
		return err
	}
	var buf bytes.Buffer
	archive := zip.NewWriter(&buf)
	err = fs.WalkDir(assets, "docx", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		w, err := archive.Create(name[len("docx/"):])
		if err != nil {
			return err
		}
		return template.Must(template.ParseFS(assets, name)).Execute(w, map[string]bool{"Letter": paper == "letter", "CJK": face != nil})
	})
	if err != nil {
		return err
	}
	if face != nil {
		w, err := archive.Create("word/fonts/cjk.odttf")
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
