package frame

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/sync/errgroup"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// workbook is an xlsx file that is open.
type workbook struct{ *excelize.File }

// openWorkbook returns the named sheet, or the one that has the data.
func openWorkbook(r io.Reader, name string) (source, error) {
	book, err := unpack(r)
	if err != nil {
		return source{}, err
	}
	defer book.Close()
	names := book.GetSheetList()
	if len(names) == 0 {
		return source{}, notAWorkbook(errors.New("it has no sheets"))
	}
	if name != "" {
		i, err := sheet.FindColumn(names, name)
		if err != nil {
			return source{}, fmt.Errorf("there is no sheet %q; the sheets are %q", name, names)
		}
		return book.source(names[i])
	}
	var cover source // the first sheet with text alone, such as the summary that Numbers adds
	for _, name := range names {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		src, err := book.source(name)
		sample, _ := src.sample() // stored rows have no faults
		hasNumber := func(r row) bool { return slices.ContainsFunc(r.cells, isNumber) }
		if err != nil || slices.ContainsFunc(sample, hasNumber) {
			return src, err
		}
		if len(cover.stored) == 0 {
			cover = src
		}
	}
	if len(cover.stored) == 0 {
		return cover, fmt.Errorf("every visible sheet is empty; the sheets are %q", names)
	}
	return cover, nil
}

func notAWorkbook(cause error) error {
	return fmt.Errorf("this is not an xlsx workbook, or a damaged one (%w): save it again as .xlsx or CSV", cause)
}

func unpack(r io.Reader) (workbook, error) {
	packed, err := io.ReadAll(io.LimitReader(r, mostBytes))
	if err != nil {
		return workbook{}, err
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return workbook{}, notAWorkbook(err)
	}
	// excelize checks its limit as it unpacks, when much of the memory is already taken.
	room := uint64(mostBytes)
	for _, part := range archive.File {
		if part.UncompressedSize64 > room {
			return workbook{}, fmt.Errorf("unpacked, the workbook is past the limit of %d GiB: save the sheet as CSV",
				mostBytes>>30)
		}
		room -= part.UncompressedSize64
	}
	book, err := excelize.OpenReader(bytes.NewReader(packed),
		excelize.Options{UnzipSizeLimit: mostBytes, UnzipXMLSizeLimit: mostBytes})
	if err != nil {
		return workbook{}, notAWorkbook(err)
	}
	return workbook{book}, nil
}

func (book workbook) from1904() bool {
	props, err := book.GetWorkbookProps()
	return err == nil && props.Date1904 != nil && *props.Date1904
}

// source reads a sheet: excelize gives the values, while another thread finds what they mean.
func (book workbook) source(name string) (source, error) {
	part, err := book.partOf(name)
	if err != nil {
		return source{}, notAWorkbook(err)
	}
	var (
		group  errgroup.Group
		markup markup
	)
	content, layouts := book.content(part), book.dateLayouts()
	group.Go(func() error { return markup.read(content, layouts) })
	rows, err := book.storedRows(name)
	if damage := group.Wait(); damage != nil {
		return source{}, notAWorkbook(fmt.Errorf("sheet %q: %w", name, damage))
	}
	if err != nil {
		return source{}, err
	}
	markup.apply(rows, book.from1904())
	return source{workbook: true, separator: '\t', stored: rows, merged: markup.merged}, nil
}

func (book workbook) storedRows(name string) (rows []row, err error) {
	stored, err := book.Rows(name)
	if err != nil {
		return nil, notAWorkbook(err)
	}
	width, size := 0, 0
	for number := 1; stored.Next(); number++ {
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, notAWorkbook(err)
		}
		for c, cell := range cells {
			cells[c] = trim(cell)
			size += len(cell)
		}
		if size > mostBytes { // one stored text can fill any number of cells
			return nil, errTooLarge
		}
		if cells = cells[:extent(cells)]; len(cells) > 0 {
			rows, width = append(rows, row{number: number, cells: cells}), max(width, len(cells))
		}
		if err := checkSize(len(rows), width); err != nil {
			return nil, err
		}
	}
	if err := stored.Close(); err != nil {
		return nil, notAWorkbook(err)
	}
	return rows, nil
}

// dateLayouts returns, for each of the workbook's styles, the layout of its dates or "".
func (book workbook) dateLayouts() (layouts []string) {
	for {
		style, err := book.GetStyle(len(layouts))
		if err != nil { // there are no more
			return layouts
		}
		layouts = append(layouts, layoutOf(style))
	}
}

func (book workbook) content(part string) []byte {
	stored, _ := book.Pkg.Load(part)
	content, _ := stored.([]byte)
	return content
}

// partOf returns the name of a sheet's file within the workbook, which excelize does not tell.
func (book workbook) partOf(name string) (string, error) {
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	if err := xml.Unmarshal(book.content("xl/_rels/workbook.xml.rels"), &links); err != nil {
		return "", err
	}
	for _, s := range book.WorkBook.Sheets.Sheet {
		for _, link := range links.Relationship {
			if !strings.EqualFold(s.Name, name) || link.ID != s.ID {
				continue
			}
			if part, fromRoot := strings.CutPrefix(link.Target, "/"); fromRoot {
				return part, nil
			}
			return path.Join("xl", link.Target), nil
		}
	}
	return "", fmt.Errorf("sheet %q has no file", name)
}
