package files

// nonBlocking is 0, as WebAssembly has no flag to open a file without waiting.
const nonBlocking = 0
