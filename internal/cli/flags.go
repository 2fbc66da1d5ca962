package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// usageError adds the command's usage line to an error.
func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nusage: %s (see --help)", err, cmd.UseLine())
}

// argumentCount checks the number of a command's arguments.
func argumentCount(least, most int) cobra.PositionalArgs {
	check := cobra.RangeArgs(least, most)
	return func(cmd *cobra.Command, args []string) error {
		if err := check(cmd, args); err != nil {
			return usageError(cmd, err)
		}
		return nil
	}
}

// hideFlags leaves out of a command's help the shared flags that have no effect on it.
func hideFlags(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		cobra.CheckErr(cmd.Flags().MarkHidden(name))
	}
}

// completeFlag makes the shell offer a fixed list of values for a flag.
func completeFlag(cmd *cobra.Command, name string, values []string) {
	complete := cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, complete))
}

// A choiceFlag is a flag that takes one of a few words. It implements pflag.Value.
type choiceFlag struct {
	value   string
	allowed []string
}

func addChoiceFlag(cmd *cobra.Command, name, initial, usage string, allowed ...string) *choiceFlag {
	flag := &choiceFlag{value: initial, allowed: allowed}
	cmd.Flags().Var(flag, name, usage+": "+strings.Join(allowed, ", "))
	completeFlag(cmd, name, allowed)
	return flag
}

// addFormatFlag adds --format. The first format is the default.
func addFormatFlag(cmd *cobra.Command, formats ...string) *choiceFlag {
	return addChoiceFlag(cmd, "format", formats[0], "form of the output", formats...)
}

func (c *choiceFlag) String() string { return c.value }
func (c *choiceFlag) Type() string   { return "WORD" }

func (c *choiceFlag) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("choose one of %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}

func addDiffFlag(cmd *cobra.Command, diff *bool) {
	cmd.Flags().BoolVar(diff, "diff", false, "print the changes as a patch, and change nothing")
}
