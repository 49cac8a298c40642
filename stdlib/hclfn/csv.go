package hclfn

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"scn/stdlib/jsonv"
)

const separators = ",;\t"

// excelHint is the line with which some exports tell a spreadsheet their separator.
var excelHint = regexp.MustCompile(`^sep=(.)\n`)

type csvRow struct {
	line  int
	cells []string
}

func csvDecode(args []jsonv.Value) (jsonv.Value, error) {
	rows, err := csvRows(args)
	if err != nil || len(rows) == 0 {
		return jsonv.Array(), err
	}
	return tableObjects(rows[0], rows[1:])
}

// CSVLine returns the line that an item of csvdecode's result came from, given the arguments of that call.
func CSVLine(args []jsonv.Value, item int) int {
	rows, _ := csvRows(args) // it has succeeded before
	return rows[item+1].line
}

func csvRows(args []jsonv.Value) ([]csvRow, error) {
	text, candidates := strings.ReplaceAll(args[0].Text(), "\r\n", "\n"), separators
	if hint := excelHint.FindStringSubmatch(text); hint != nil {
		text, candidates = "\n"+text[len(hint[0]):], hint[1]
	}
	if len(args) == 2 {
		candidates = args[1].Text()
		if len([]rune(candidates)) != 1 {
			return nil, errors.New("the separator must be one character")
		}
	}
	return splitTable(text, candidates)
}

// splitTable reads the text with the one separator that divides its header and fits its rows.
func splitTable(text, candidates string) ([]csvRow, error) {
	var fitting [][]csvRow
	var misfit error
	for _, separator := range candidates {
		rows, err := readRows(text, separator)
		switch {
		case len(rows) == 0 || len(rows[0].cells) < 2:
		case len(candidates) > 1 && slices.ContainsFunc(rows[0].cells, splitsQuoted):
		case err == nil:
			fitting = append(fitting, rows)
		case misfit == nil:
			misfit = err
		}
	}
	switch {
	case len(fitting) == 1:
		return fitting[0], nil
	case len(fitting) > 1:
		return nil, fmt.Errorf(`more than one separator fits line %d; name it, as in csvdecode(text, ";")`, fitting[0][0].line)
	case misfit != nil:
		return nil, misfit
	}
	return singleColumn(text, candidates)
}

// splitsQuoted reports whether a cell is what a wrong separator makes of id;"name, first".
func splitsQuoted(cell string) bool {
	before, _, hasQuote := strings.Cut(cell, `"`)
	return hasQuote && strings.TrimRight(before, separators+" ") != strings.TrimRight(before, " ")
}

// singleColumn reads a text whose first line has no separator: a list, unless that line is a title.
func singleColumn(text, candidates string) (rows []csvRow, err error) {
	for _, separator := range candidates {
		other, problem := readRows(text, separator)
		if len(other) > 1 && len(other[1].cells) > 1 {
			return nil, titleError(other[0])
		}
		if rows == nil {
			rows, err = other, problem
		}
	}
	return rows, err
}

func titleError(row csvRow) error {
	return fmt.Errorf("line %d has fewer columns than the lines below, like a title above the header; delete it, or name the separator", row.line)
}

// readRows returns the rows that are not empty, up to and including the first that does not fit.
func readRows(text string, separator rune) ([]csvRow, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	reader.LazyQuotes = true // for the inches of 27" monitor
	lineStarts := []int{0}
	for line := range strings.Lines(text) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	var rows []csvRow
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return rows, err
		}
		for i, cell := range cells {
			if line, column := reader.FieldPos(i); !isWhole(cell, text[min(lineStarts[line-1]+column-1, len(text)):]) {
				return rows, fmt.Errorf(`the cell in column %d of line %d starts with a double quote, but does not end with one; close it, and write "" for a quote inside it`, i+1, line)
			}
		}
		if strings.TrimSpace(strings.Join(cells, "")) == "" {
			continue
		}
		line, _ := reader.FieldPos(0)
		rows = append(rows, csvRow{line, cells})
		if width := len(rows[0].cells); len(cells) < width || strings.Join(cells[width:], "") != "" {
			return rows, fmt.Errorf("line %d has %d columns, but the header on line %d has %d", line, len(cells), rows[0].line, width)
		}
	}
}

// isWhole reports whether a cell that was read from the start of a text is not in quotes, or is closed properly.
// With LazyQuotes the reader would let an open one swallow the rows below it.
func isWhole(cell, text string) bool {
	return !strings.HasPrefix(text, `"`) || strings.HasPrefix(text, `"`+strings.ReplaceAll(cell, `"`, `""`)+`"`)
}

func tableObjects(header csvRow, rows []csvRow) (jsonv.Value, error) {
	names := map[string]bool{}
	for column, name := range header.cells {
		name = strings.TrimSpace(name)
		header.cells[column] = name
		switch {
		case name == "" && slices.ContainsFunc(rows, func(row csvRow) bool { return row.cells[column] != "" }):
			return jsonv.Value{}, fmt.Errorf("column %d has no name on line %d; name it, or delete the line if it is a title above the header", column+1, header.line)
		case name != "" && names[name]:
			return jsonv.Value{}, fmt.Errorf("the header on line %d names %q twice", header.line, name)
		}
		names[name] = true
	}
	objects, size := make([]jsonv.Value, len(rows)), 0
	for i, row := range rows {
		var members []jsonv.Member
		for column, name := range header.cells {
			if name != "" {
				members = append(members, jsonv.Pair(name, jsonv.String(row.cells[column])))
			}
		}
		objects[i] = jsonv.Object(members...)
		size += objects[i].Size()
		if size > MaxValueSize {
			return jsonv.Value{}, errTooLarge
		}
	}
	return jsonv.Array(objects...), nil
}
