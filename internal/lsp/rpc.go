package lsp

import (
	"context"
	"errors"
	"fmt"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/internal/parallel"
)

// Codec writes and reads the protocol's union types, which plain JSON does not.
type Codec struct{}

// Marshal implements [jsonrpc2.Codec].
func (Codec) Marshal(v any) ([]byte, error) { return protocol.Marshal(v) }

// Unmarshal implements [jsonrpc2.Codec].
func (Codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// ErrFault is a bug in the server.
var ErrFault = errors.New("a fault in cfgtool")

// recoverFault turns a panic into an error. It must be deferred.
func recoverFault(err *error) {
	fault := recover()
	// Work that is spread over goroutines panics again on the one that started it.
	if wrapped, isWrapped := fault.(*parallel.Panic); isWrapped {
		fault = wrapped.Value
	}
	if fault != nil {
		*err = fmt.Errorf("%w: %v", ErrFault, fault)
	}
}

// guard returns a handler that keeps the connection up, whatever one message does.
func (s *server) guard(handle jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		result, err := s.dispatch(handle, request)
		if err == nil {
			return result, nil
		}
		if errors.Is(err, ErrFault) {
			err = fmt.Errorf("%s: %w", request.Method(), err)
		}
		if request.IsCall() {
			return nil, jsonrpc2.NewError(errorCode(err, request), err.Error())
		}
		// A notification has no answer, and to return its error would end the connection.
		if errors.Is(err, ErrFault) {
			s.showMessage(ctx, protocol.MessageTypeError, err.Error())
		}
		return nil, nil
	}
}

// dispatch handles a message, unless it comes before initialize or after shutdown.
func (s *server) dispatch(handle jsonrpc2.Handler, request *jsonrpc2.Request) (result any, err error) {
	defer recoverFault(&err)
	isInitialize := request.Method() == protocol.MethodInitialize
	switch {
	case request.Method() == protocol.MethodExit:
		// An editor may send this at any time.
	case !s.initialized && !isInitialize:
		code := jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized)
		return nil, jsonrpc2.NewError(code, "initialize comes first")
	case s.shutDown, s.initialized && isInitialize:
		return nil, jsonrpc2.ErrInvalidRequest
	}
	// jsonrpc2 reuses a request's context once it has the answer, so nothing may derive another from it.
	return handle(s.lifetime, request)
}

// errorCode returns the protocol's code for an error.
// The protocol package has none for a plain error, and calls any trouble with parameters a parse error.
func errorCode(err error, request *jsonrpc2.Request) jsonrpc2.Code {
	coded, hasCode := errors.AsType[*jsonrpc2.Error](err)
	switch {
	case errors.Is(err, ErrFault):
		return jsonrpc2.InternalError
	case !hasCode:
		return jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed)
	case coded.Code != jsonrpc2.ParseError:
		return coded.Code
	case len(request.Params()) == 0:
		// The package parses the parameters even of a method that it does not know.
		return jsonrpc2.MethodNotFound
	}
	return jsonrpc2.InvalidParams
}
