// Package cli is the kubevet command.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kubevet/kubevet/internal/cli/report"
	"github.com/kubevet/kubevet/internal/suggest"
)

// The exit statuses.
const (
	exitOK      = 0
	exitFailure = 1 // something is refused or unreadable
	exitUsage   = 2 // the call is wrong
)

// A failure ends a well-formed call with exitFailure. Any other error means
// that the call was wrong. Its cause is nil if the report has said it all.
type failure struct{ cause error }

func (f failure) Error() string {
	if f.cause == nil {
		return ""
	}
	return f.cause.Error()
}

// Run runs the command, and returns its exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "kubevet",
		Short:         "Get the answer that kube-apiserver would give, without a cluster",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(
		checkCommand(),
		renderCommand(),
		convertCommand(),
		gatesCommand(),
		openAPICommand(),
		reviewCommand(),
		versionCommand(),
	)
	root.SetVersionTemplate(versionText())
	root.SetFlagErrorFunc(explainFlag)
	root.SetArgs(append([]string{}, args...)) // given nil, cobra reads os.Args
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	cmd, err := root.ExecuteC()
	if err == nil {
		return exitOK
	}
	status, message := exitFailure, strings.TrimSpace(err.Error())
	if _, ok := errors.AsType[failure](err); !ok {
		status, message = exitUsage, fmt.Sprintf("%s\nRun '%s --help' for usage.", message, cmd.CommandPath())
	}
	if message != "" {
		for line := range strings.SplitSeq("kubevet: "+message, "\n") {
			_, _ = fmt.Fprintln(stderr, report.Printable(strings.ReplaceAll(line, "\t", "  ")))
		}
	}
	return status
}

// otherTools says what became of the flags that people know from kubeconform and kubectl.
var otherTools = map[string]string{
	"strict":                 "unknown fields are refused already; see --validate",
	"ignore-missing-schemas": "custom resources without a CRD are skipped already; see --require-crds",
	"schema-location":        "built-in kinds need no schemas, and --crds names CRDs",
	"f":                      "paths need no flag",
	"R":                      "folders are always searched to any depth",
}

// explainFlag adds what was probably meant to the error for an unknown flag.
func explainFlag(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	name, _, _ := strings.Cut(cmp.Or(unknown.GetSpecifiedShortnames(), unknown.GetSpecifiedName()), "=")
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	if advice := otherTools[name]; advice != "" {
		return fmt.Errorf("%w; %s", err, advice)
	}
	if nearest := suggest.Nearest(name, names); nearest != "" {
		return fmt.Errorf("%w; did you mean --%s?", err, nearest)
	}
	return err
}
