package command

import (
	"errors"
	"fmt"
)

// A severity ranks what goes wrong in a line, so that the worst is reported.
type severity uint8

const (
	noFailure severity = iota
	resultDiffers
	wrongArguments
	unknownCommand
	unavailableCommand
	pastLimit
)

func severityOf(err error) severity {
	switch {
	case err == nil:
		return noFailure
	case errors.Is(err, ErrLimit):
		return pastLimit
	case errors.Is(err, ErrDiffers):
		return resultDiffers
	case errors.Is(err, ErrArguments):
		return wrongArguments
	case errors.Is(err, ErrUnknown):
		return unknownCommand
	}
	return unavailableCommand // or a host's own failure
}

// Fail records that the running command went wrong. An error that wraps ErrLimit stops the line.
func (m *Machine) Fail(err error) Value {
	if s := severityOf(err); s > m.line.severity {
		m.line.err = err
		m.line.severity = s
	}
	return Value{}
}

// Stopped reports whether the line has reached a limit.
func (m *Machine) Stopped() bool { return m.line.severity == pastLimit }

// checkLimit stops the line if count is past a limit. It reports whether the line may go on.
func (m *Machine) checkLimit(count, limit int, what string) bool {
	if count > limit {
		m.failAtLimit(limit, what)
	}
	return !m.Stopped()
}

func (m *Machine) failAtLimit(limit int, what string) {
	m.Fail(fmt.Errorf("%w: more than %d %s", ErrLimit, limit, what))
}

// CheckLength records that orx keeps only the first most bytes of text, if it is longer.
func (m *Machine) CheckLength(text string, most int, what string) {
	if len(text) > most {
		m.Fail(fmt.Errorf("%w: it cuts %s at %d bytes, and this one has %d", ErrDiffers, what, most, len(text)))
	}
}
