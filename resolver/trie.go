package resolver

// A trie is a map that never changes: a write copies the few nodes on the way to one key.
// Every node holds a value, and each two bits of a key choose the next node. The empty trie is nil.
type trie[T any] struct {
	key   id
	next  [4]*trie[T]
	value T
}

func (t *trie[T]) get(key id) *T {
	for path := key; t != nil; t, path = t.next[path&3], path>>2 {
		if t.key == key {
			return &t.value
		}
	}
	return nil
}

// at returns the value of key, or the zero value.
func (t *trie[T]) at(key id) (value T) {
	if found := t.get(key); found != nil {
		return *found
	}
	return value
}

// set returns a trie in which key has value.
func (t *trie[T]) set(key id, value T) *trie[T] {
	root, place, _ := t.with(key)
	*place = value
	return root
}

// with returns a trie that has key, and that key's value, which the caller may change until the next call.
func (t *trie[T]) with(key id) (root *trie[T], value *T, added bool) {
	for link, path := &root, key; ; path >>= 2 {
		node := new(trie[T])
		*link = node
		if t == nil {
			node.key = key
			return root, &node.value, true
		}
		if *node = *t; t.key == key {
			return root, &node.value, false
		}
		link, t = &node.next[path&3], t.next[path&3]
	}
}

func (t *trie[T]) each(visit func(id, *T)) {
	if t != nil {
		visit(t.key, &t.value)
		for _, next := range t.next {
			next.each(visit)
		}
	}
}
