package cli

import (
	"github.com/spf13/cobra"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/review"
)

func reviewCommand() *cobra.Command {
	var reviewer review.Reviewer
	cmd := &cobra.Command{
		Use:   "review",
		Short: "Answer requests given as JSON Lines on standard input",
		Args:  cobra.NoArgs,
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
