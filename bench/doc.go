// Package bench holds the benchmarks behind docs/performance.md. Run them with "make bench".
package bench
