package cli

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"

	"github.com/kubevet/kubevet/internal/cli/check"
)

// optionalBool is a flag for which false is not the same as leaving it out.
type optionalBool struct{ given, value bool }

func (b *optionalBool) Type() string   { return "bool" }
func (b *optionalBool) String() string { return strconv.FormatBool(b.value) }

func (b *optionalBool) Set(text string) (err error) {
	b.given = true
	b.value, err = strconv.ParseBool(text)
	return err
}

// registerWays adds kubectl's flags for the way to apply.
func (f *inputFlags) registerWays(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.VarPF(&f.serverSide, "server-side", "", "answer for server-side apply, or with =false for client-side apply (default: both)").NoOptDefVal = "true"
	flags.StringVar(&f.FieldManager, "field-manager", "", "`name` of the manager in a server-side apply (default \"kubectl\")")
	flags.BoolVar(&f.ForceConflicts, "force-conflicts", false, "with --server-side, take over the fields that other managers own")
}

func (f *inputFlags) parseWays() error {
	switch {
	case f.serverSide.value:
		f.Way = check.ServerSide
	case f.ForceConflicts:
		return errors.New("--force-conflicts needs --server-side, since only that has conflicts")
	case f.serverSide.given:
		f.Way = check.ClientSide
	}
	if errs := metavalidation.ValidateFieldManager(f.FieldManager, nil); len(errs) > 0 {
		return fmt.Errorf("--field-manager: %s", errs[0].Detail)
	}
	return nil
}
