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
		Args:  argumentCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			shutDown, err := lsp.Serve(cmd.Context(), io.NopCloser(a.stdin), a.rawStdout, version())
			if !shutDown {
				a.status = statusFindings // The protocol asks for status 1 after an exit without a shutdown.
			}
			return err
		},
	}
	cmd.Flags().Bool("stdio", true, "for clients that always pass it")
	hideFlags(cmd, "stdio")
	return cmd
}
