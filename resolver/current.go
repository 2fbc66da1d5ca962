package resolver

// The reads of this file are what an engine calls in each frame. Each answers the commonest values itself, and
// leaves the rest to a Value. They repeat the lines that ask the cache, because a function that held those would
// be too large for the compiler to inline.

// String reads a key of the current section, as [Value.String] does.
func (c *Cursor) String(key string) (string, error) {
	a := c.byName.FindColumn(c.top.id, c.byName.ColumnByAddress(key), c.Version())
	if a == nil {
		a = c.byName.Find(c.top.id, key, c.Version())
	}
	if a == nil {
		return c.findCurrent(key).String()
	}
	if a.Scalar.IsText() {
		return a.Text, notFoundIf(a.Scalar.IsAbsent())
	}
	if a.Items != nil {
		items := *a.Items
		return items[c.random.Below(uint64(len(items)))], nil
	}
	return c.Current().valueOf(a.Key, a.Entry).String()
}

// Int reads a key of the current section, as [Value.Int] does.
func (c *Cursor) Int(key string) (int64, error) {
	a := c.byName.FindColumn(c.top.id, c.byName.ColumnByAddress(key), c.Version())
	if a == nil {
		a = c.byName.Find(c.top.id, key, c.Version())
	}
	if a == nil {
		return c.findCurrent(key).Int()
	}
	switch s := a.Scalar; {
	case s.IsInt():
		return s.Int(), nil
	case s.IsHex():
		return s.Hex(), nil
	case s.IsIntRange():
		return drawInt(&c.random, s), nil
	}
	if p := a.Parsed; p.IsInt {
		return c.random.Int(p.Ints), nil
	}
	return c.Current().valueOf(a.Key, a.Entry).Int()
}

// Float reads a key of the current section, as [Value.Float] does.
func (c *Cursor) Float(key string) (float64, error) {
	a := c.byName.FindColumn(c.top.id, c.byName.ColumnByAddress(key), c.Version())
	if a == nil {
		a = c.byName.Find(c.top.id, key, c.Version())
	}
	if a == nil {
		return c.findCurrent(key).Float()
	}
	switch s := a.Scalar; {
	case s.HasFloatResult(c.top.name):
		return simpleFloat(a.Entry, s)
	case s.IsRange():
		return c.random.Between(s.Float(), s.HighFloat()), nil
	}
	if p := a.Parsed; p.IsFloat {
		return c.random.Float(p.Floats), nil
	}
	return c.Current().valueOf(a.Key, a.Entry).Float()
}

// Bool reads a key of the current section, as [Value.Bool] does.
func (c *Cursor) Bool(key string) (bool, error) {
	a := c.byName.FindColumn(c.top.id, c.byName.ColumnByAddress(key), c.Version())
	if a == nil {
		a = c.byName.Find(c.top.id, key, c.Version())
	}
	if a == nil {
		return c.findCurrent(key).Bool()
	}
	if s := a.Scalar; s.IsBool() {
		return s.Bool(), nil
	}
	return c.Current().valueOf(a.Key, a.Entry).Bool()
}

// Vector reads a key of the current section, as [Value.Vector] does.
func (c *Cursor) Vector(key string) (Vector, error) {
	a := c.byName.FindColumn(c.top.id, c.byName.ColumnByAddress(key), c.Version())
	if a == nil {
		a = c.byName.Find(c.top.id, key, c.Version())
	}
	if a == nil {
		return c.findCurrent(key).Vector()
	}
	switch p := a.Parsed; {
	case p.IsVector:
		return p.Vectors.Low, nil
	case p.IsVectorRange:
		return c.random.VectorIn(&p.Vectors), nil
	}
	return c.Current().valueOf(a.Key, a.Entry).Vector()
}

// Color reads a key of the current section, as [Value.Color] does.
func (c *Cursor) Color(key string) (Color, error) {
	a := c.byName.FindColumn(c.top.id, c.byName.ColumnByAddress(key), c.Version())
	if a == nil {
		a = c.byName.Find(c.top.id, key, c.Version())
	}
	if a == nil {
		return c.findCurrent(key).Color()
	}
	if p := a.Parsed; p.IsVector {
		return colorOf(p.Vectors.Low), nil
	}
	return c.Current().valueOf(a.Key, a.Entry).Color()
}
