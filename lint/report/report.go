// Package report writes findings for people, for programs and for CI.
//
// Each format is one function that takes the findings in the order in which to write them. Messages and file names
// hold text from the config, which may be someone else's. So each format escapes whatever its reader would act on:
// control characters for a terminal, workflow commands for GitHub's runner, and links for a SARIF viewer.
package report

import (
	"bytes"
	"io"
	"runtime"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
)

// batchSize is how many findings one task formats.
const batchSize = 1024

// writeEach writes what format makes of each finding, in order. It formats a few batches at a time in parallel, so
// that the whole report is never in memory.
func writeEach(w io.Writer, findings []ast.Diagnostic, format func(out *bytes.Buffer, d *ast.Diagnostic)) error {
	buffers := make([]bytes.Buffer, 4*runtime.GOMAXPROCS(0))
	for round := range slices.Chunk(findings, batchSize*len(buffers)) {
		batches := slices.Collect(slices.Chunk(round, batchSize))
		parallel.For(len(batches), func(i int) {
			for j := range batches[i] {
				format(&buffers[i], &batches[i][j])
			}
		})
		for i := range batches {
			if _, err := buffers[i].WriteTo(w); err != nil {
				return err
			}
		}
	}
	return nil
}

// Concise writes a line for each finding: file:line:column: severity: message [rule].
func Concise(w io.Writer, findings []ast.Diagnostic) error {
	return writeEach(w, findings, func(out *bytes.Buffer, d *ast.Diagnostic) {
		out.WriteString(d.String())
		out.WriteByte('\n')
	})
}
