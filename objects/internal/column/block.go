package column

import "unsafe"

// A block is the memory of a dense column whose values have no pointers. Its rows are moved as bytes, without a call
// through an interface for each column, which would be a third of the time of a spawn or a delete.
type block struct {
	first unsafe.Pointer
	size  uintptr // of a value
}

func (b *block) at(row int) unsafe.Pointer { return unsafe.Add(b.first, uintptr(row)*b.size) }

func (b *block) set(row int, from unsafe.Pointer) {
	switch to := b.at(row); b.size {
	case 8:
		*(*[8]byte)(to) = *(*[8]byte)(from)
	case 16:
		*(*[16]byte)(to) = *(*[16]byte)(from)
	default:
		copy(unsafe.Slice((*byte)(to), b.size), unsafe.Slice((*byte)(from), b.size))
	}
}

// A Template is values for a table's columns, to fill many rows with.
type Template struct {
	blocks      []blockValue
	others      []columnValue
	drawn       []drawnBlock // those of the blocks that also have draws
	drawnOthers []columnValue
}

type blockValue struct {
	*block
	value unsafe.Pointer
}

type columnValue struct {
	Column
	value  Value
	drawer Drawer
}

type drawnBlock struct {
	*block
	drawer Drawer
}

// Add gives the template a value for a column. The drawer is nil unless some of its fields are drawn for each row.
func (t *Template) Add(col Column, value Value, drawer Drawer) {
	b := col.block()
	switch {
	case b != nil:
		t.blocks = append(t.blocks, blockValue{b, value.Reflect().Addr().UnsafePointer()})
		if drawer != nil {
			t.drawn = append(t.drawn, drawnBlock{b, drawer})
		}
	case drawer != nil:
		t.drawnOthers = append(t.drawnOthers, columnValue{col, value, drawer})
	default:
		t.others = append(t.others, columnValue{Column: col, value: value})
	}
}

// Fill gives a row copies of the values, with the draws for a seed.
func (t *Template) Fill(row int, seed uint64) {
	for _, b := range t.blocks {
		b.set(row, b.value)
	}
	for _, c := range t.others {
		c.Set(row, c.value)
	}
	for _, c := range t.drawn {
		c.drawer.Draw(seed, c.at(row))
	}
	for _, c := range t.drawnOthers {
		c.SetDrawn(row, c.value, c.drawer, seed)
	}
}
