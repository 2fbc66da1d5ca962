package resolver

// The reads of this file are what an engine calls in each frame. Each answers the commonest values itself, and
// leaves the rest to a Value. They repeat the lines that ask the cache, because a function that held those would
// be too large for the compiler to inline.

// String reads a key of the current section, as [Value.String] does.
func (c *Cursor) String(key string) (string, error) {
	name := c.byName.Recent(key)
	e := c.byName.Answer(c.top.id, name, c.Version())
	if e == nil {
		e, name.ID = c.findCurrent(key)
	}
	if isSimpleText(e) && c.top.id != 0 {
		return simpleText(e, c.top.name)
	}
	if items := e.TextItems(); items != nil {
		return items[c.random.Below(uint64(len(items)))], nil
	}
	return c.Current().valueOf(name.ID, e).String()
}

// Int reads a key of the current section, as [Value.Int] does.
func (c *Cursor) Int(key string) (int64, error) {
	name := c.byName.Recent(key)
	e := c.byName.Answer(c.top.id, name, c.Version())
	if e == nil {
		e, name.ID = c.findCurrent(key)
	}
	switch s := e.Scalar(); {
	case s.IsInt():
		return s.Int(), nil
	case s.IsHex():
		return s.Hex(), nil
	case s.IsIntRange():
		return drawInt(&c.random, s), nil
	}
	if p := e.Cached(); p.IsInt {
		return c.random.Int(p.Ints), nil
	}
	return c.Current().valueOf(name.ID, e).Int()
}

// Float reads a key of the current section, as [Value.Float] does.
func (c *Cursor) Float(key string) (float64, error) {
	name := c.byName.Recent(key)
	e := c.byName.Answer(c.top.id, name, c.Version())
	if e == nil {
		e, name.ID = c.findCurrent(key)
	}
	switch s := e.Scalar(); {
	case s.HasFloatResult(c.top.name):
		return simpleFloat(e)
	case s.IsRange():
		return c.random.Between(s.Float(), s.HighFloat()), nil
	}
	if p := e.Cached(); p.IsFloat {
		return c.random.Float(p.Floats), nil
	}
	return c.Current().valueOf(name.ID, e).Float()
}

// Bool reads a key of the current section, as [Value.Bool] does.
func (c *Cursor) Bool(key string) (bool, error) {
	name := c.byName.Recent(key)
	e := c.byName.Answer(c.top.id, name, c.Version())
	if e == nil {
		e, name.ID = c.findCurrent(key)
	}
	if s := e.Scalar(); s.IsBool() {
		return s.Bool(), nil
	}
	return c.Current().valueOf(name.ID, e).Bool()
}

// Vector reads a key of the current section, as [Value.Vector] does.
func (c *Cursor) Vector(key string) (Vector, error) {
	name := c.byName.Recent(key)
	e := c.byName.Answer(c.top.id, name, c.Version())
	if e == nil {
		e, name.ID = c.findCurrent(key)
	}
	switch p := e.Cached(); {
	case p.IsVector:
		return p.Vectors.Low, nil
	case p.IsVectorRange:
		return c.random.VectorIn(&p.Vectors), nil
	}
	return c.Current().valueOf(name.ID, e).Vector()
}

// Color reads a key of the current section, as [Value.Color] does.
func (c *Cursor) Color(key string) (Color, error) {
	name := c.byName.Recent(key)
	e := c.byName.Answer(c.top.id, name, c.Version())
	if e == nil {
		e, name.ID = c.findCurrent(key)
	}
	if p := e.Cached(); p.IsVector {
		return colorOf(p.Vectors.Low), nil
	}
	return c.Current().valueOf(name.ID, e).Color()
}
