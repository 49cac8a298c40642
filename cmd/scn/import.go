package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/spf13/cobra"

	"scn/interp/authoring/importer"
	"scn/lang/syntax"
)

func (a *app) importCommand() *cobra.Command {
	var output string
	command := &cobra.Command{
		Use:   "import",
		Short: "Write scenarios from tool definitions, a logged conversation or BFCL",
		Example: `  scn import tools tools.json -o tools.hcl
  scn import transcript request.json --until 2 -o incident.hcl
  scn import bfcl BFCL_v4_parallel.json -o parallel.hcl`,
		Args: cobra.ArbitraryArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("say what the file is: scn import tools|transcript|bfcl FILE")
		},
	}
	command.PersistentFlags().StringVarP(&output, "output", "o", "", "write to a new `FILE` in place of standard output")
	command.AddCommand(a.importToolsCommand(&output), a.importTranscriptCommand(&output), a.importBFCLCommand(&output))
	return command
}

func (a *app) importBFCLCommand(output *string) *cobra.Command {
	return &cobra.Command{
		Use:   "bfcl FILE",
		Short: "Turn a single-turn file of the Berkeley Function Calling Leaderboard into scenarios",
		RunE: func(_ *cobra.Command, paths []string) error {
			if len(paths) != 1 {
				return errors.New("name one file to import, or - for standard input")
			}
			return a.importFile(paths[0], *output, func(questions importer.Source) (*importer.Result, error) {
				answers, err := importer.ReadBFCLAnswers(questions.Path)
				if err != nil {
					return nil, err
				}
				return importer.BFCL(questions, answers)
			})
		},
	}
}

func (a *app) importFile(path, output string, convert func(importer.Source) (*importer.Result, error)) error {
	source, err := a.readSource(path)
	var result *importer.Result
	if err == nil {
		result, err = convert(source)
	}
	if err != nil {
		return fmt.Errorf("cannot import %s: %w", source.Path, err)
	}
	return a.deliverImport(output, result)
}

func (a *app) deliverImport(output string, result *importer.Result) error {
	if err := a.writeImport(output, result.HCL); err != nil {
		return err
	}
	const mostNotes = 20
	for _, note := range result.Notes[:min(len(result.Notes), mostNotes)] {
		a.notice(note)
	}
	if more := len(result.Notes) - mostNotes; more > 0 {
		a.notice(fmt.Sprintf("The top of the file lists %d more.", more))
	}
	return nil
}

func (a *app) writeImport(output, text string) error {
	if output == "" || output == "-" {
		_, err := io.WriteString(a.stdout, text)
		return err
	}
	err := writeNewFile(output, text)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; remove it, or choose another name", output)
	}
	if err == nil {
		a.notice("wrote " + output)
	}
	return err
}

func (a *app) readSource(path string) (importer.Source, error) {
	if path != "-" {
		text, err := syntax.ReadText(path, syntax.MaxDataSize)
		return importer.Source{Path: path, Text: text}, err
	}
	source := importer.Source{Path: "stdin"}
	data, err := io.ReadAll(io.LimitReader(a.stdin, syntax.MaxDataSize+1))
	if err == nil {
		source.Text, err = syntax.DecodeText(data, syntax.MaxDataSize)
	}
	return source, err
}
