// Package control lets the host's commands reach a running server whose file
// they cannot open, through a Unix socket beside that file.
package control

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/datadir"
)

const (
	socketName = "canfield.sock"
	// outcomeTrailer follows the output: the quoted error, "" for none.
	outcomeTrailer = "Outcome"
)

// ErrNoServer means that nothing listens in the directory.
var ErrNoServer = errors.New("no server is running on this directory")

// Command carries out a command, given as its words.
type Command func(ctx context.Context, words []string, out io.Writer) error

// Listen serves commands, to this user alone, until stop is called. The caller
// must hold the directory's lock.
func Listen(dir string, run Command) (stop func(), err error) {
	path := filepath.Join(dir, socketName)
	_ = os.Remove(path) // a killed server leaves it behind
	listener, err := net.Listen("unix", path)
	if err != nil {
		return nil, err
	}
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	datadir.HandOverSocket(path)
	server := &http.Server{Handler: run, ReadHeaderTimeout: 10 * time.Second}
	var serving sync.WaitGroup
	serving.Go(func() { _ = server.Serve(listener) })
	return func() {
		_ = server.Close()
		serving.Wait()
	}, nil
}

func (run Command) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Trailer", outcomeTrailer)
	w.WriteHeader(http.StatusOK)
	var words []string
	err, outcome := json.NewDecoder(r.Body).Decode(&words), ""
	if err == nil {
		err = run(r.Context(), words, w)
	}
	if err != nil {
		outcome = err.Error()
	}
	w.Header().Set(outcomeTrailer, strconv.QuoteToASCII(outcome))
}

// Call has the directory's server carry out a command.
func Call(ctx context.Context, dir string, words []string, out io.Writer) error {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", filepath.Join(dir, socketName))
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNoServer, err)
	}
	defer conn.Close()
	body, err := json.Marshal(words)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://canfield/", bytes.NewReader(body))
	if err != nil {
		return err
	}
	transport := &http.Transport{
		DisableKeepAlives: true, DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil },
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return fmt.Errorf("the running server did not answer: %w", err)
	}
	defer response.Body.Close()
	if _, err := io.Copy(out, response.Body); err != nil {
		return err
	}
	switch outcome, err := strconv.Unquote(response.Trailer.Get(outcomeTrailer)); {
	case err != nil:
		return errors.New("the running server did not finish its answer")
	case outcome != "":
		return errors.New(outcome)
	}
	return nil
}
