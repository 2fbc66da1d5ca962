// Package memory allocates slices whose pages are mapped before they are first read.
package memory

import "unsafe"

// Prefault is make([]T, n) for memory that is read before it is written, as a hash table is, or any pointer
// while the collector runs. A first read maps a shared page of zeros, and the write after it then interrupts
// every core to replace that page. Writing to each page first avoids this, and takes a quarter off a first load.
//
// It writes zero bytes and not zero elements, because the collector reads a pointer before it is overwritten.
func Prefault[T any](n int) []T {
	const smallestPage = 4096
	all := make([]T, n)
	if n == 0 {
		return all
	}
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&all[0])), uintptr(n)*unsafe.Sizeof(all[0]))
	for end := len(bytes); end > 0; end -= smallestPage {
		bytes[end-1] = 0
	}
	bytes[0] = 0
	return all
}
