package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/cli/review"
)

func reviewCommand() *cobra.Command {
	var reviewer review.Reviewer
	cmd := &cobra.Command{
		Use:   "review",
		Short: "Answer requests given as JSON Lines on standard input",
		Long: `Review reads a request from each line of standard input, and writes the server's
answer to each on a line of standard output. It exits with 0 whatever they are.

A request has an "object", and may have a "release", "featureGates",
"runtimeConfig" and "subresource". With "operation": "UPDATE" it has an
"oldObject", and with "PATCH" a "patchType" too. With "DELETE" it has only an
"oldObject".

With "admission": true, the release's default admission plugins run as well. They
see the objects in the list "stored", and the "username" and "groups" in "user".`,
		Example: `  echo '{"object": {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "shop"}}}' | kubevet review`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return errors.New("review takes no paths; send the requests to its standard input")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if _, err := kubevet.New(reviewer.Config); err != nil {
				return err
			}
			if err := reviewer.Run(cmd.InOrStdin(), cmd.OutOrStdout()); err != nil {
				return failure{err}
			}
			return nil
		},
	}
	cmd.Flags().StringSliceVar(&reviewer.Config.ServiceRanges, "service-cluster-ip-range", nil, "the cluster's service `ranges`, primary first")
	return cmd
}
