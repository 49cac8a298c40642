package report

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"scn/interp/results/summary"
	"scn/interp/term"
)

// FormatOf is a way to write a T.
type FormatOf[T any] struct {
	Name      string
	Extension string // of its files, with the dot
	Write     func(io.Writer, T) error
}

// FormatsOf is a choice of formats.
type FormatsOf[T any] []FormatOf[T]

// Format is a way to write a summary. One that lists trials reads them with Summary.Trials.
type Format = FormatOf[*summary.Summary]

// Formats is a choice of formats for a summary.
type Formats = FormatsOf[*summary.Summary]

// Builtin lists this package's formats. Only text heeds the style.
func Builtin(style func(io.Writer) term.Style) Formats {
	return Formats{
		{"text", ".txt", func(w io.Writer, s *summary.Summary) error { return Text(w, s, style(w)) }},
		{"json", ".json", JSON},
		{"csv", ".csv", CSV},
		{"markdown", ".md", Markdown},
		{"junit", ".xml", JUnit},
	}
}

// Find picks a format by name.
func (formats FormatsOf[T]) Find(name string) (FormatOf[T], error) {
	for _, format := range formats {
		if format.Name == name {
			return format, nil
		}
	}
	return FormatOf[T]{}, fmt.Errorf("there is no format %q; choose from %s", name, formats)
}

// NameFor names the format that a file's extension suggests, or else the first.
func (formats FormatsOf[T]) NameFor(path string) string {
	suggested := slices.IndexFunc(formats, func(f FormatOf[T]) bool { return strings.EqualFold(f.Extension, filepath.Ext(path)) })
	return formats[max(suggested, 0)].Name
}

// Names lists the formats.
func (formats FormatsOf[T]) Names() []string {
	return mapped(formats, func(f FormatOf[T]) string { return f.Name })
}

func (formats FormatsOf[T]) String() string { return strings.Join(formats.Names(), ", ") }
