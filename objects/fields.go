package objects

import (
	"math"
	"reflect"
	"strings"
	"time"

	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// A SectionName is a field that names a section, such as one to spawn later. It is an error if there is none of
// that name. A blank value gives "".
type SectionName string

// An Enum is a string or integer type whose values are a few words, which config may write in any letter case.
// An integer gets the index of its word, unless the type has an UnmarshalText. A save has the word.
type Enum interface{ Words() []string }

// Bound is the set of types that a [Range] can have.
type Bound interface {
	int | int64 | float32 | float64 | time.Duration | resolver.Vector
}

// A Range is a field that keeps "Low ~ High" or "Low ~Step~ High" as it is, to draw from again and again,
// such as the damage of a weapon. A plain value gives a range in which Low equals High.
type Range[T Bound] struct{ Low, High, Step T }

// Draw draws from the range through the world's cursor, as a read of its key would.
// Those draws are saved with the world, and rewound by an undo.
func (r Range[T]) Draw(w *World) (drawn T) {
	w.state.Journal.Start()
	random := w.cursor.Random()
	switch into := any(&drawn).(type) {
	case *int:
		*into = int(random.Int(convert[int, int64](r)))
	case *int64:
		*into = random.Int(convert[int64, int64](r))
	case *float32:
		*into = float32(random.Float(convert[float32, float64](r)))
	case *float64:
		*into = random.Float(convert[float64, float64](r))
	case *time.Duration:
		*into = drawDuration(random, any(r).(Range[time.Duration]))
	case *resolver.Vector:
		*into = drawVector(random, any(r).(Range[resolver.Vector]))
	}
	return drawn
}

// convert returns a range whose T is From as one of the resolver's.
func convert[From int | int64 | float32 | float64, To int64 | float64, T Bound](r Range[T]) value.Range[To] {
	typed := any(r).(Range[From])
	isRandom := typed.Low != typed.High
	return value.Range[To]{Low: To(typed.Low), High: To(typed.High), Step: To(typed.Step), Random: isRandom}
}

func drawVector(random *value.Random, r Range[resolver.Vector]) resolver.Vector {
	return random.Vector(value.Range[resolver.Vector]{Low: r.Low, High: r.High, Step: r.Step, Random: r.Low != r.High})
}

func drawDuration(random *value.Random, r Range[time.Duration]) time.Duration {
	if r.Low == r.High {
		return r.Low
	}
	seconds := value.Range[float64]{Low: r.Low.Seconds(), High: r.High.Seconds(), Step: r.Step.Seconds(), Random: true}
	return time.Duration(math.Round(random.Float(seconds) * float64(time.Second)))
}

var fieldTypes = field.Types{
	Item:        reflect.TypeFor[Item](),
	SectionName: reflect.TypeFor[SectionName](),
	IsRange: func(t reflect.Type) bool {
		return t.PkgPath() == reflect.TypeFor[Item]().PkgPath() && strings.HasPrefix(t.Name(), "Range[")
	},
}
