// Package lsptest plays an editor, for the tests and benchmarks of the language server.
//
// An [Editor] runs a real server in the same process, and talks to it through the protocol over a pipe. It has a method
// for each request, and keeps the findings and messages that the server sends, for a test to wait on.
package lsptest

import (
	"context"
	"io"
	"net"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/internal/lsp"
)

// An Editor is a client of one server. Files are named from its folder.
type Editor struct {
	protocol.Server
	tb       testing.TB
	dir      string
	versions map[string]int32
	inbox    inbox
}

// An inbox holds what the server has sent of its own accord.
type inbox struct {
	protocol.UnimplementedClient
	mu       sync.Mutex
	findings map[uri.URI]*protocol.PublishDiagnosticsParams
	messages []string
	// arrived holds a value once there are new findings.
	arrived chan struct{}
}

func (in *inbox) PublishDiagnostics(_ context.Context, params *protocol.PublishDiagnosticsParams) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.findings[params.URI] = params
	select {
	case in.arrived <- struct{}{}:
	default:
	}
	return nil
}

func (in *inbox) ShowMessage(_ context.Context, params *protocol.ShowMessageParams) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.messages = append(in.messages, params.Message)
	return nil
}

// Start starts a server on a folder, for an editor that can show all that it has. It ends with the test.
func Start(tb testing.TB, dir string) *Editor {
	return StartPreferring(tb, dir, "")
}

// StartPreferring is Start with initialization options, in JSON.
func StartPreferring(tb testing.TB, dir, options string) *Editor {
	markdown := []protocol.MarkupKind{protocol.MarkupKindMarkdown}
	can := &protocol.TextDocumentClientCapabilities{
		Hover:          &protocol.HoverClientCapabilities{ContentFormat: markdown},
		DocumentSymbol: &protocol.DocumentSymbolClientCapabilities{HierarchicalDocumentSymbolSupport: new(true)},
		CodeAction:     &protocol.CodeActionClientCapabilities{},
	}
	kinds := []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}
	can.CodeAction.CodeActionLiteralSupport.CodeActionKind.ValueSet = kinds
	return start(tb, dir, protocol.ClientCapabilities{TextDocument: can}, options)
}

// StartWith is Start for an editor with the given capabilities.
func StartWith(tb testing.TB, dir string, can protocol.ClientCapabilities) *Editor {
	return start(tb, dir, can, "")
}

func start(tb testing.TB, dir string, can protocol.ClientCapabilities, options string) *Editor {
	clientEnd, serverEnd := net.Pipe()
	var server sync.WaitGroup
	server.Go(func() {
		shutDown, err := lsp.Serve(context.Background(), serverEnd, serverEnd, "test")
		if !shutDown || err != nil {
			tb.Errorf("the server ended before its shutdown, or with %v", err)
		}
	})
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(io.ReadWriteCloser(clientEnd)), jsonrpc2.WithCodec(lsp.Codec{}))
	e := &Editor{Server: protocol.ServerDispatcher(conn), tb: tb, dir: dir, versions: map[string]int32{}}
	e.inbox.findings = map[uri.URI]*protocol.PublishDiagnosticsParams{}
	e.inbox.arrived = make(chan struct{}, 1)
	conn.Go(context.Background(), protocol.ClientHandler(&e.inbox, jsonrpc2.MethodNotFoundHandler))
	tb.Cleanup(func() {
		e.must(e.Shutdown(context.Background()))
		e.must(e.Exit(context.Background()))
		server.Wait()
		serverEnd.Close()
		<-conn.Done()
	})
	params := &protocol.InitializeParams{Capabilities: can, InitializationOptions: []byte(options)}
	params.WorkspaceFolders = protocol.NewNullable([]protocol.WorkspaceFolder{{URI: uri.File(dir), Name: "game"}})
	_, err := e.Initialize(tb.Context(), params)
	e.must(err)
	e.must(e.Initialized(tb.Context(), &protocol.InitializedParams{}))
	return e
}

func (e *Editor) must(err error) {
	e.tb.Helper()
	if err != nil {
		e.tb.Fatal(err)
	}
}

// File identifies a file to the server.
func (e *Editor) File(name string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: uri.File(filepath.Join(e.dir, name))}
}

// Open opens a buffer, which need not be what is on the disk.
func (e *Editor) Open(name, text string) {
	e.versions[name]++
	item := protocol.TextDocumentItem{URI: e.File(name).URI, LanguageID: "orx", Version: e.versions[name], Text: text}
	e.must(e.DidOpen(e.tb.Context(), &protocol.DidOpenTextDocumentParams{TextDocument: item}))
}

// Type replaces a part of a buffer.
func (e *Editor) Type(name string, at protocol.Range, text string) {
	e.versions[name]++
	params := &protocol.DidChangeTextDocumentParams{}
	params.TextDocument.TextDocumentIdentifier = e.File(name)
	params.TextDocument.Version = e.versions[name]
	change := &protocol.TextDocumentContentChangePartial{Range: at, Text: text}
	params.ContentChanges = []protocol.TextDocumentContentChangeEvent{change}
	e.must(e.DidChange(e.tb.Context(), params))
}

// Await waits for findings of a file that satisfy a condition. If it is open, they are those of its last version.
func (e *Editor) Await(name string, wanted func([]protocol.Diagnostic) bool) []protocol.Diagnostic {
	e.tb.Helper()
	deadline := time.After(30 * time.Second)
	for {
		e.inbox.mu.Lock()
		last := e.inbox.findings[e.File(name).URI]
		e.inbox.mu.Unlock()
		if last != nil {
			if version, _ := last.Version.Get(); version == e.versions[name] && wanted(last.Diagnostics) {
				return last.Diagnostics
			}
		}
		select {
		case <-e.inbox.arrived:
		case <-deadline:
			e.tb.Fatalf("the last findings of %s are %+v, and the messages %q", name, last, e.Messages())
		}
	}
}

// Findings waits for those of the last version of an open file.
func (e *Editor) Findings(name string) []protocol.Diagnostic {
	e.tb.Helper()
	return e.Await(name, func([]protocol.Diagnostic) bool { return true })
}

// Messages returns what the server has asked to show.
func (e *Editor) Messages() []string {
	e.inbox.mu.Lock()
	defer e.inbox.mu.Unlock()
	return e.inbox.messages
}
