package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/internal/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor",
		Long:  `Speak the language server protocol over standard input and output. docs/editor.md has the set-up.`,
		Args:  arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			orderly, err := lsp.Serve(cmd.Context(), io.NopCloser(a.in), a.unbuffered, version())
			if !orderly {
				a.status = statusFindings // as the protocol asks, for an exit without a shutdown
			}
			return err
		},
	}
	cmd.Flags().Bool("stdio", true, "for clients that always pass it")
	cobra.CheckErr(cmd.Flags().MarkHidden("stdio"))
	return cmd
}
