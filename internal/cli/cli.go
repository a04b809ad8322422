// Package cli is the kubevet command.
package cli

import (
	"io"

	"github.com/spf13/cobra"
)

// Run runs the command, and returns its exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{Use: "kubevet", SilenceUsage: true}
	root.AddCommand(reviewCommand())
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	if root.Execute() != nil {
		return 2
	}
	return 0
}
