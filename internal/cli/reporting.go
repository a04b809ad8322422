package cli

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubevet/kubevet/internal/cli/report"
)

// reporting is how a command's results become a report and an exit status.
type reporting struct {
	report.Options
	format      string
	exitOnError bool
	// paths are those that were named, and mayBeEmpty says that they need hold no object.
	paths      []string
	mayBeEmpty bool
	// print, if set, takes what comes with each result.
	print func([]byte) error
}

func (r *reporting) report(cmd *cobra.Command, out io.Writer, results iter.Seq2[*report.Result, []byte]) error {
	r.Source, r.Color, r.Version = isTerminal(out), hasColor(out), version()
	sink, err := report.New(out, r.format, r.Options)
	if err != nil {
		return err
	}
	progress := &progress{}
	if !isTerminal(cmd.OutOrStdout()) || r.format == "text" && r.print == nil && !r.Verbose {
		progress = newProgress(cmd.ErrOrStderr())
	}
	for result, output := range results {
		if len(result.Findings) > 0 {
			progress.clear()
		}
		if sink.Add(result); len(result.Findings) > 0 {
			err = sink.Flush()
		}
		if len(output) > 0 && err == nil && result.Status != report.Refused {
			err = r.print(output)
		}
		if err != nil || r.exitOnError && sink.Summary.Failed() {
			break
		}
		progress.update(&sink.Summary)
	}
	progress.clear()

	// A program that failed before a pipe leaves it empty, which no flag may turn into a pass.
	emptyPipe := sink.Summary.Files == 0 && (len(r.paths) == 0 || slices.Contains(r.paths, "-"))
	switch err = cmp.Or(err, sink.Close()); {
	case err != nil:
		return failure{err}
	case emptyPipe:
		return failure{errors.New("standard input holds no object; pipe in a manifest, or name a file or a folder")}
	case sink.Summary.Objects == 0 && !sink.Summary.Failed() && !r.mayBeEmpty:
		return failure{errors.New("no Kubernetes object found in " + cmp.Or(strings.Join(r.paths, ", "), "standard input"))}
	case sink.Summary.Failed():
		return failure{}
	}
	return nil
}
