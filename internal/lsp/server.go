// Package lsp is the language server. It turns positions into places and back, and knows no key of orx.
//
// A checker keeps an analysis of each project that has an open document, in the background. A request takes a view:
// one document, with a program that loads it. What a text names comes from the model's links, what could be typed from
// package complete, pictures from package preview, and edits from package refactor.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/review/preview"
)

// A server handles one message at a time, in order. Only checking runs beside that.
type server struct {
	protocol.UnimplementedServer
	client  protocol.Client
	version string

	documents map[string]*document // by path
	*checker

	prefers  preferences
	targets  targets
	textures preview.Cache

	initialized, shutDown bool
	exit                  func()
	lifetime              context.Context
}

// Serve serves one client until it exits, and reports whether that asked for a shutdown first.
func Serve(ctx context.Context, in io.ReadCloser, out io.Writer, version string) (orderly bool, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(pipe{in, out}), jsonrpc2.WithCodec(Codec{}))
	s := &server{
		client:    protocol.ClientDispatcher(conn),
		version:   version,
		documents: map[string]*document{},
		exit:      cancel,
		lifetime:  ctx,
	}
	s.checker = newChecker(s.client)
	s.background.Go(func() { s.checker.run(ctx) })
	// The package's own NewServer runs handlers side by side, which would let one edit overtake another.
	conn.Go(context.WithoutCancel(ctx), s.guard(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
	select {
	case <-ctx.Done():
	case <-conn.Done():
		if !errors.Is(conn.Err(), io.EOF) {
			err = conn.Err()
		}
	}
	cancel()
	s.background.Wait()
	return s.shutDown, err
}

type pipe struct {
	io.ReadCloser
	io.Writer
}

// Codec writes and reads the protocol's union types, which plain JSON does not.
type Codec struct{}

// Marshal implements [jsonrpc2.Codec].
func (Codec) Marshal(v any) ([]byte, error) { return protocol.Marshal(v) }

// Unmarshal implements [jsonrpc2.Codec].
func (Codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// guard keeps the connection up whatever one message does, and holds to the protocol's order of start and end.
func (s *server) guard(handle jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
		defer func() {
			if fault := recover(); fault != nil {
				result, err = nil, fmt.Errorf("%w in %s: %v", ErrFault, request.Method(), fault)
			}
			if !request.IsCall() { // an error would end the connection
				if errors.Is(err, ErrFault) {
					s.tell(ctx, protocol.MessageTypeError, err.Error())
				}
				err = nil
			} else if err != nil {
				err = jsonrpc2.NewError(codeOf(err, request), err.Error())
			}
		}()
		switch method := request.Method(); {
		case method == protocol.MethodExit:
		case !s.initialized && method != protocol.MethodInitialize:
			return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "initialize comes first")
		case s.shutDown || s.initialized && method == protocol.MethodInitialize:
			return nil, jsonrpc2.ErrInvalidRequest
		}
		// The package reuses a request's context once it has the answer, so nothing may derive another from it.
		return handle(s.lifetime, request)
	}
}

// codeOf mends the package's codes: it has none for a plain error, and calls any trouble with parameters a parse error.
func codeOf(err error, request *jsonrpc2.Request) jsonrpc2.Code {
	coded, isCoded := errors.AsType[*jsonrpc2.Error](err)
	switch {
	case errors.Is(err, ErrFault):
		return jsonrpc2.InternalError
	case !isCoded:
		return jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed)
	case coded.Code != jsonrpc2.ParseError:
		return coded.Code
	case len(request.Params()) == 0: // it reads them even for a method that it does not know
		return jsonrpc2.MethodNotFound
	}
	return jsonrpc2.InvalidParams
}

// ErrFault is a bug in the server.
var ErrFault = errors.New("a fault in cfgtool")

// folderOf returns the folder that names start from.
// It always comes from a URI, so that its drive letter has the case of the documents'.
func folderOf(params *protocol.InitializeParams) string {
	//lint:ignore SA1019 an editor without workspace folders has nothing else
	root := params.RootURI
	if folders, _ := params.WorkspaceFolders.Get(); len(folders) > 0 {
		root = &folders[0].URI
	}
	if root != nil && root.IsFile() {
		return root.FsPath()
	}
	dir, _ := os.Getwd() // without one, names start from the root
	return uri.File(dir).FsPath()
}

func (s *server) Initialize(ctx context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.dir = folderOf(params)
	s.can = abilitiesOf(params.Capabilities)
	s.setPreferences(ctx, params.InitializationOptions)
	if s.can.refreshesLenses {
		s.refreshes = append(s.refreshes, s.client.CodeLensRefresh)
	}
	if s.can.refreshesHints {
		s.refreshes = append(s.refreshes, s.client.InlayHintRefresh)
	}
	if s.can.refreshesHighlights {
		s.refreshes = append(s.refreshes, s.client.SemanticTokensRefresh)
	}
	s.initialized = true
	return &protocol.InitializeResult{
		ServerInfo:   protocol.ServerInfo{Name: "cfgtool", Version: protocol.NewOptional(s.version)},
		Capabilities: s.can.offer(),
	}, nil
}

func (s *server) Initialized(context.Context, *protocol.InitializedParams) error {
	if !s.can.watchesFiles {
		s.background.Go(func() { s.watchDisk(s.lifetime) })
		return nil
	}
	everything := []protocol.FileSystemWatcher{{GlobPattern: protocol.Pattern("**/*")}}
	options, err := protocol.Marshal(protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: everything})
	// The answer comes through the loop that this handler is holding up. Without a watch, a save still brings a fresh look.
	s.background.Go(func() {
		_ = s.client.RegisterCapability(s.lifetime, &protocol.RegistrationParams{Registrations: []protocol.Registration{
			{ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: options},
		}})
	})
	return err
}

func (s *server) Shutdown(context.Context) error {
	s.shutDown = true
	return nil
}

func (s *server) Exit(context.Context) error {
	s.exit()
	return nil
}
