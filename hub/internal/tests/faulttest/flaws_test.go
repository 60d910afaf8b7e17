//go:build unix

package faulttest

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/canfield-race/canfield/hub/internal/node"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/boltstore"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/redisstore"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
)

// With flawVariable set, the test binary is a node whose store has that flaw.
// The product has no such switch.
const (
	flawVariable = "CANFIELD_TEST_FLAW"

	diesAfterStoring = "dies between storing a move and answering it"
	diesAfterResult  = "dies between storing a result and counting it"
	answersFirst     = "answers a move before storing it"
)

func serveWithFlaw(flaw, storeFlag string) (err error) {
	var s store.Store
	if name, value, _ := strings.Cut(storeFlag, "="); name == "--data" {
		s, err = boltstore.Open(value, slog.Default())
	} else {
		s, err = redisstore.Open(context.Background(), value)
	}
	if err != nil {
		return err
	}
	var moves atomic.Int32
	flawed := map[string]store.Store{
		diesAfterStoring: dyingStore{s, func(entry []byte) bool { return isMove(entry) && moves.Add(1) == 20 }},
		diesAfterResult:  dyingStore{s, func(entry []byte) bool { return strings.Contains(string(entry), `"stopped"`) }},
		answersFirst:     &hastyStore{Store: s, behind: map[string]chan struct{}{}},
	}[flaw]
	n, err := node.Start(context.Background(), node.Config{
		Store: flawed, Log: slog.Default(), Clock: clockwork.NewRealClock(), Deal: race.DealSeed, NoRateLimits: true,
	})
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Printf("Canfield Race is at http://%s\n", listener.Addr())
	return http.Serve(listener, n)
}

func isMove(entry []byte) bool {
	event, err := race.Decode(entry)
	return err == nil && event.Move != 0
}

// dyingStore has its process killed once a certain entry is stored.
type dyingStore struct {
	store.Store
	fatal func(entry []byte) bool
}

func (s dyingStore) Append(ctx context.Context, log string, at store.Head, entry []byte) error {
	err := s.Store.Append(ctx, log, at, entry)
	if err == nil && s.fatal(entry) {
		_ = syscall.Kill(syscall.Getpid(), syscall.SIGKILL)
		select {}
	}
	return err
}

// hastyStore writes moves behind, in order. Its own node cannot tell.
type hastyStore struct {
	store.Store
	mu     sync.Mutex
	behind map[string]chan struct{} // by log, closed once its last entry is written
}

func (s *hastyStore) Append(ctx context.Context, log string, at store.Head, entry []byte) error {
	if !isMove(entry) {
		s.catchUp(log)
		return s.Store.Append(ctx, log, at, entry)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	before, written := s.behind[log], make(chan struct{})
	s.behind[log] = written
	time.AfterFunc(50*time.Millisecond, func() {
		defer close(written)
		if before != nil {
			<-before
		}
		_ = s.Store.Append(context.Background(), log, at, entry)
	})
	return nil
}

func (s *hastyStore) Read(ctx context.Context, log string, from store.Head) ([]store.Entry, error) {
	s.catchUp(log)
	return s.Store.Read(ctx, log, from)
}

func (s *hastyStore) catchUp(log string) {
	s.mu.Lock()
	written := s.behind[log]
	s.mu.Unlock()
	if written != nil {
		<-written
	}
}
