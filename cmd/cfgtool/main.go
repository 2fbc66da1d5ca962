// Cfgtool resolves, explains and checks the config of the orx game engine.
package main

import (
	"os"

	"github.com/cfgtool/cfgtool/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
