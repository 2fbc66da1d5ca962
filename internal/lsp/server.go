// Package lsp is the language server. It turns the protocol's positions into places and back, and knows no key of orx.
//
// The server handles one message at a time, and keeps the text of each open document. After each change, the checker
// brings the analysis of each open project up to date in the background, and publishes its findings.
//
// An analysis is an immutable project and model. A request starts by taking a view of it: one document, with a program
// that loads it. That waits for the checker, so an answer is never stale; only completion and signature help, which
// come with each keystroke, will use the previous analysis of a large project.
//
// Each feature has a file, whose exported methods implement [protocol.Server]. What a text names comes from the
// model's links, what could be typed from package complete, pictures from package preview, and edits from package
// refactor.
package lsp

import (
	"context"
	"errors"
	"io"
	"os"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/review/preview"
)

// A server serves one editor.
type server struct {
	protocol.UnimplementedServer
	*editor
	checker *checker
	version string

	// lifetime ends when exit is called.
	lifetime context.Context
	exit     func()

	initialized, shutDown bool
	documents             map[string]*document // by path
	preferences           preferences
	targets               targetPrograms
	textures              preview.Cache
}

type readWriteCloser struct {
	io.ReadCloser
	io.Writer
}

// Serve serves one editor until it exits, and reports whether that asked for a shutdown first.
func Serve(ctx context.Context, in io.ReadCloser, out io.Writer, version string) (shutDown bool, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(readWriteCloser{in, out}), jsonrpc2.WithCodec(Codec{}))
	editor := &editor{client: protocol.ClientDispatcher(conn)}
	s := &server{
		editor:    editor,
		checker:   newChecker(editor),
		version:   version,
		lifetime:  ctx,
		exit:      cancel,
		documents: map[string]*document{},
	}
	s.background.Go(func() { s.checker.run(ctx) })
	// protocol.NewServer runs handlers side by side, which would let one edit overtake another.
	handler := protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)
	conn.Go(context.WithoutCancel(ctx), s.guard(handler))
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

func (s *server) Initialize(
	ctx context.Context, params *protocol.InitializeParams,
) (*protocol.InitializeResult, error) {
	s.folder = workspaceFolder(params)
	s.supports = supportOf(params.Capabilities)
	s.setPreferences(ctx, params.InitializationOptions)
	s.initialized = true
	return &protocol.InitializeResult{
		ServerInfo:   protocol.ServerInfo{Name: "cfgtool", Version: protocol.NewOptional(s.version)},
		Capabilities: serverCapabilities(s.supports),
	}, nil
}

// workspaceFolder returns the folder that the names of files are shown from.
// It always comes from a URI, so that its drive letter has the case of the documents'.
func workspaceFolder(params *protocol.InitializeParams) string {
	//lint:ignore SA1019 an editor without workspace folders has nothing else
	root := params.RootURI
	if folders, _ := params.WorkspaceFolders.Get(); len(folders) > 0 {
		root = &folders[0].URI
	}
	if root != nil && root.IsFile() {
		return root.FsPath()
	}
	dir, _ := os.Getwd() // Without a working folder, names start from the root.
	return uri.File(dir).FsPath()
}

// Initialized asks the editor to report changes on the disk. If it cannot, the server watches the disk itself.
func (s *server) Initialized(context.Context, *protocol.InitializedParams) error {
	if !s.supports.watchedFiles {
		s.background.Go(func() { watchDisk(s.lifetime, s.checker) })
		return nil
	}
	everything := []protocol.FileSystemWatcher{{GlobPattern: protocol.Pattern("**/*")}}
	options, err := protocol.Marshal(protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: everything})
	if err != nil {
		return err
	}
	params := &protocol.RegistrationParams{Registrations: []protocol.Registration{
		{ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: options},
	}}
	// If the editor refuses, the disk is still read again at each save.
	s.background.Go(func() { _ = s.client.RegisterCapability(s.lifetime, params) })
	return nil
}

func (s *server) Shutdown(context.Context) error {
	s.shutDown = true
	return nil
}

func (s *server) Exit(context.Context) error {
	s.exit()
	return nil
}
