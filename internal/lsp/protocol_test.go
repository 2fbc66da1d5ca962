package lsp_test

import (
	"errors"
	"io"
	"net"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/internal/lsp"
)

// A rawClient is a client that sends what it is told to, in any order.
type rawClient struct {
	jsonrpc2.Conn
	t        *testing.T
	shutDown chan bool
}

func dial(t *testing.T) rawClient {
	ours, theirs := net.Pipe()
	w := rawClient{jsonrpc2.NewConn(jsonrpc2.NewStream(io.ReadWriteCloser(ours))), t, make(chan bool, 1)}
	go func() {
		shutDown, _ := lsp.Serve(t.Context(), theirs, theirs, "test")
		w.shutDown <- shutDown
	}()
	w.Go(t.Context(), protocol.ClientHandler(protocol.UnimplementedClient{}, jsonrpc2.MethodNotFoundHandler))
	t.Cleanup(func() { theirs.Close() })
	return w
}

func (w rawClient) call(method, params string) (result string, err error) {
	var sent, raw jsonrpc2.RawMessage
	if params != "" {
		sent = jsonrpc2.RawMessage(params)
	}
	_, err = w.Call(w.t.Context(), method, sent, &raw)
	return string(raw), err
}

func (w rawClient) fails(method, params string, want jsonrpc2.Code) {
	w.t.Helper()
	_, err := w.call(method, params)
	if coded, failed := errors.AsType[*jsonrpc2.Error](err); !failed || coded.Code != want {
		w.t.Errorf("%s gives %#v, want the code %d", method, err, want)
	}
}

func (w rawClient) exit() (shutDown bool) {
	check(w.t, w.Notify(w.t.Context(), "exit", nil))
	return <-w.shutDown
}

func TestLifeCycleAndErrorCodes(t *testing.T) {
	const nowhere = `{"textDocument":{"uri":"untitled:a"},"position":{"line":0,"character":0},"newName":"B"}`
	w := dial(t)
	w.fails("shutdown", "", -32002)
	equal(t, w.exit(), false)

	w = dial(t)
	check(t, errorOf(w.call("initialize", `{"capabilities":{}}`)))
	w.fails("initialize", `{"capabilities":{}}`, -32600)
	check(t, w.Notify(t.Context(), "$/cancelRequest", jsonrpc2.RawMessage(`{"id":1}`)))
	w.fails("$/unknown", "", -32601)
	w.fails("unknown", "{}", -32601)
	w.fails("textDocument/hover", `{"position":"here"}`, -32602)
	w.fails("textDocument/rename", nowhere, -32803)
	check(t, errorOf(w.call("shutdown", "")))
	w.fails("textDocument/hover", nowhere, -32600)
	equal(t, w.exit(), true)
}
