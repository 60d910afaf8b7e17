package nodetest

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// incoming is the messages that have come on a socket, and then why no more will.
type incoming struct {
	mu      sync.Mutex
	texts   [][]byte
	end     error
	arrived chan struct{}
}

// receive reads a socket until it closes.
func receive(conn *socket.Client) *incoming {
	in := &incoming{arrived: make(chan struct{}, 1)}
	go func() {
		for in.put(conn.Read(context.Background())) {
			continue
		}
	}()
	return in
}

func (in *incoming) put(text []byte, end error) (more bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.end = end; end == nil {
		in.texts = append(in.texts, text)
	}
	select {
	case in.arrived <- struct{}{}:
	default:
	}
	return end == nil
}

func (in *incoming) take() (text []byte, end error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if len(in.texts) == 0 {
		return nil, in.end
	}
	text, in.texts = in.texts[0], in.texts[1:]
	return text, nil
}

func (in *incoming) next() ([]byte, error) {
	for giveUp := time.After(testkit.Patience); ; {
		if text, end := in.take(); text != nil || end != nil {
			return text, end
		}
		select {
		case <-in.arrived:
		case <-giveUp:
			return nil, errors.New("no message came")
		}
	}
}
