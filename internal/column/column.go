// Package column has the limit that the formatter and the writers of config share when they align values.
package column

// WidestKey is the length, in characters, of the longest key that others are aligned with.
// One longer key would otherwise push every value of its section far to the right.
const WidestKey = 40
