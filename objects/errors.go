package objects

import (
	"fmt"

	"github.com/cfgtool/cfgtool/objects/internal/fault"
)

// Why an operation failed. Test for them with [errors.Is]. [resolver.Diagnose] gives the place
// in the config, and a note for each section on the way there.
var (
	// ErrDeleted means that the item of a handle does not exist now.
	ErrDeleted = fault.ErrDeleted
	// ErrID means that an id is malformed, or that another item has the path.
	ErrID = fault.ErrID
	// ErrMissing means that there is no section, component, behaviour or item of that name.
	ErrMissing = fault.ErrMissing
	// ErrValue means that a key or an argument has a value that cannot be used.
	ErrValue = fault.ErrValue
	// ErrFull means that the contents of a container would be too heavy or too bulky.
	ErrFull = fault.ErrFull
	// ErrNotAccepted means that an item cannot be held there, or stacked with that.
	ErrNotAccepted = fault.ErrNotAccepted
	// ErrDamaged means that a save is cut short, has been altered, or is not a save at all.
	ErrDamaged = fault.ErrDamaged
	// ErrCycle means that an item or a section would be inside itself.
	ErrCycle = fault.ErrCycle
	// ErrLimit means that one of this package's stated limits would be exceeded.
	ErrLimit = fault.ErrLimit
	// ErrRefused means that the operation does not apply to that item, or not at this time.
	ErrRefused = fault.ErrRefused
)

var (
	errLocked = fmt.Errorf(
		"%w: a query, a hook or a spawn is in progress; use World.Later, or range over Query.Items", ErrRefused)
	errNoUndo     = fmt.Errorf("%w: the world was made without WithUndo", ErrRefused)
	errOtherWorld = fmt.Errorf("%w: the item is in another world", ErrRefused)
)
