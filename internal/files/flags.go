//go:build !wasm

package files

import "syscall"

const nonBlocking = syscall.O_NONBLOCK
