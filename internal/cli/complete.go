package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubevet/kubevet/featuregates"
)

// complete offers fixed values for a flag in shell completion.
func complete(cmd *cobra.Command, flag string, values ...string) {
	// It fails only for a flag that is not there, and then nothing is offered.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// completeGates offers the names of gates after the last comma.
func completeGates(cmd *cobra.Command) {
	_ = cmd.RegisterFlagCompletionFunc("feature-gates", func(_ *cobra.Command, _ []string, typed string) (offers []string, _ cobra.ShellCompDirective) {
		before := typed[:strings.LastIndexByte(typed, ',')+1]
		for _, gate := range featuregates.All() {
			for _, value := range []string{"=true", "=false"} {
				if offer := before + gate.String() + value; strings.HasPrefix(offer, typed) {
					offers = append(offers, offer)
				}
			}
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	})
}

func releaseNames() (names []string) {
	for _, release := range featuregates.Releases() {
		names = append(names, release.String())
	}
	return names
}
