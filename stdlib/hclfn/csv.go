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
	"scn/stdlib/lazy"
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
			line, column := reader.FieldPos(i)
			if !quotesAreClear(cell, text[min(lineStarts[line-1]+column-1, len(text)):]) {
				return rows, fmt.Errorf(`the double quotes in column %d of line %d leave it unclear where the cell ends; `+
					`put the whole cell in quotes with nothing outside them, and write "" for each quote inside`, i+1, line)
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

// strayOpening matches a quote that opens a passage which the cell does not close, or that only white space keeps from quoting the cell.
var strayOpening = lazy.Regexp(`^\s+"|[^\pL\pN"]"[\pL\pN][^"]*$`)

// quotesAreClear reports whether a cell that was read from the start of a text can only have been meant so.
// With LazyQuotes the reader would let an open quote swallow the rows below, and would split say "a, b" in two.
func quotesAreClear(cell, text string) bool {
	if strings.HasPrefix(text, `"`) {
		return strings.HasPrefix(text, `"`+strings.ReplaceAll(cell, `"`, `""`)+`"`)
	}
	return !strings.Contains(cell, `"`) || !strayOpening().MatchString(cell)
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
