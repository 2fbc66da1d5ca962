package deep

import (
	"hash/maphash"
	"math"
	"reflect"
)

var hashSeed = maphash.MakeSeed()

// Hash returns a number that is the same for values that are [Equal]. It differs from process to process.
// It leaves out what a value shares with others, such as the target of a pointer, since that can change unnoticed.
func Hash(v reflect.Value) uint64 {
	switch {
	case v.CanInt():
		return uint64(v.Int())
	case v.CanUint():
		return v.Uint()
	case v.CanFloat():
		return math.Float64bits(v.Float())
	}
	switch v.Kind() {
	case reflect.Bool:
		return maphash.Comparable(hashSeed, v.Bool())
	case reflect.String:
		return maphash.String(hashSeed, v.String())
	case reflect.Struct:
		return hashParts(v, v.NumField(), reflect.Value.Field)
	case reflect.Array, reflect.Slice:
		return hashParts(v, v.Len(), reflect.Value.Index)
	case reflect.Map:
		return hashEntries(v)
	case reflect.Interface:
		if !v.IsNil() && !Contains(v.Elem().Type(), reflect.Slice, reflect.Map) {
			return Hash(v.Elem())
		}
	}
	return 0
}

// Combine returns the hash of two hashes in order.
func Combine(first, second uint64) uint64 {
	return maphash.Comparable(hashSeed, [2]uint64{first, second})
}

func hashParts(v reflect.Value, count int, part func(reflect.Value, int) reflect.Value) uint64 {
	var hash uint64
	for i := range count {
		hash = Combine(hash, Hash(part(v, i)))
	}
	return hash
}

// hashEntries adds up the entries, since their order is random. It leaves out the keys that are not strings or
// integers, as a map finds the floats 0 and -0 equal.
func hashEntries(v reflect.Value) uint64 {
	var sum uint64
	for key, element := range v.Seq2() {
		var keyHash uint64
		if key.Kind() == reflect.String || key.CanInt() || key.CanUint() {
			keyHash = Hash(key)
		}
		sum += Combine(keyHash, Hash(element))
	}
	return sum
}
