package files

// nonBlocking is no flag here, as WebAssembly has none to open a file without waiting.
const nonBlocking = 0
