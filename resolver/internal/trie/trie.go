// Package trie is a persistent map with small integer keys.
//
// A write returns a new map and leaves the old one as it was, so a snapshot is a copy of one pointer.
// The map is a digital search tree: every node holds a key, and each two bits of a key choose the
// next node. A write copies only the nodes on the way to its key.
package trie

import "iter"

// A Map is immutable. The zero Map is empty, and two maps are == only if one is a copy of the other.
type Map[K ~uint32, V any] struct{ root *node[K, V] }

type node[K ~uint32, V any] struct {
	key      K
	children [4]*node[K, V]
	value    V
}

// IsEmpty reports whether the map has no key.
func (m Map[K, V]) IsEmpty() bool { return m.root == nil }

// Find returns the value of key, which the caller must not change, or nil.
func (m Map[K, V]) Find(key K) *V {
	for n, path := m.root, key; n != nil; n, path = n.children[path&3], path>>2 {
		if n.key == key {
			return &n.value
		}
	}
	return nil
}

// Get returns the value of key, or the zero value.
func (m Map[K, V]) Get(key K) (value V) {
	if found := m.Find(key); found != nil {
		return *found
	}
	return value
}

// Put returns a map in which key has value.
func (m Map[K, V]) Put(key K, value V) Map[K, V] {
	edited, place, _ := m.Edit(key)
	*place = value
	return edited
}

// Edit returns a map that has key, and the value of key in it. The caller may change
// that value until it shares the new map. Added reports that m did not have the key.
func (m Map[K, V]) Edit(key K) (edited Map[K, V], value *V, added bool) {
	link := &edited.root
	old := m.root
	for path := key; old != nil; path >>= 2 {
		copied := *old
		*link = &copied
		if old.key == key {
			return edited, &copied.value, false
		}
		link = &copied.children[path&3]
		old = old.children[path&3]
	}
	*link = &node[K, V]{key: key}
	return edited, &(*link).value, true
}

// Delete returns a map without key.
func (m Map[K, V]) Delete(key K) Map[K, V] {
	if m.Find(key) == nil {
		return m
	}
	return Map[K, V]{m.root.without(key, key)}
}

func (n *node[K, V]) without(key, path K) *node[K, V] {
	if n.key == key {
		return n.withoutRoot()
	}
	copied := *n
	copied.children[path&3] = n.children[path&3].without(key, path>>2)
	return &copied
}

// withoutRoot moves a child's key up into n's place. Any child will do, as its path passes through n.
func (n *node[K, V]) withoutRoot() *node[K, V] {
	for i, child := range n.children {
		if child != nil {
			top := &node[K, V]{key: child.key, children: n.children, value: child.value}
			top.children[i] = child.withoutRoot()
			return top
		}
	}
	return nil
}

// All yields each key and its value, in no useful order.
func (m Map[K, V]) All() iter.Seq2[K, *V] {
	return func(yield func(K, *V) bool) { m.root.walk(yield) }
}

func (n *node[K, V]) walk(yield func(K, *V) bool) bool {
	if n == nil {
		return true
	}
	if !yield(n.key, &n.value) {
		return false
	}
	for _, child := range n.children {
		if child != nil && !child.walk(yield) {
			return false
		}
	}
	return true
}
