package cli

import (
	"errors"
	"fmt"
	"io"
	"maps"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/kubevet/kubevet/internal/cli/input"
	"github.com/kubevet/kubevet/internal/cli/report"
	"github.com/kubevet/kubevet/openapi"
)

// lintFiles lints the files at some paths. In a folder, only some need hold a schema.
func lintFiles(cmd *cobra.Command, paths []string) error {
	var lines []string
	var errs []error
	linted := 0
	for file := range (&input.Set{Paths: paths, Stdin: cmd.InOrStdin()}).Files() {
		findings, err := lintFile(file)
		if err == nil {
			linted++
		} else if !file.Walked || !errors.Is(err, openapi.ErrNoSchema) {
			errs = append(errs, fmt.Errorf("%s: %w", file.Name, err))
		}
		for _, finding := range findings {
			lines = append(lines, file.Name+": "+finding.String())
		}
	}
	if linted == 0 && errs == nil {
		errs = append(errs, openapi.ErrNoSchema)
	}
	return printFindings(cmd, lines, errors.Join(errs...))
}

func lintFile(file input.File) ([]openapi.Finding, error) {
	reader, err := file.Open()
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(reader)
	if err := errors.Join(err, reader.Close()); err != nil {
		return nil, err
	}
	return openapi.LintDocument(data)
}

func lintRelease(cmd *cobra.Command, api *openapi.Spec, versions []schema.GroupVersion) error {
	schemas := map[string]*spec.Schema{}
	for _, version := range versions {
		document, err := api.V3(version)
		if err != nil {
			return err
		}
		maps.Copy(schemas, document.Components.Schemas)
	}
	var lines []string
	for _, finding := range openapi.Lint(schemas) {
		lines = append(lines, finding.String())
	}
	return printFindings(cmd, lines, nil)
}

func printFindings(cmd *cobra.Command, lines []string, unread error) error {
	for _, line := range lines {
		if _, err := fmt.Fprintln(cmd.OutOrStdout(), report.Printable(line)); err != nil {
			return failure{err}
		}
	}
	if len(lines) > 0 || unread != nil {
		return failure{unread}
	}
	return nil
}
