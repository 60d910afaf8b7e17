package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"
)

// pages measures the lobby and the daily, and again with ten times the entries.
func (z sizes) pages(ctx context.Context, s *site, note note) error {
	addr, have := s.nodes[0].addr, 0
	ranking := fmt.Sprintf("/api/v1/daily/%s/%s", variant, time.Now().UTC().Format(time.DateOnly))
	for _, size := range []struct {
		name    string
		entries int
	}{{"few", z.entries}, {"many", 10 * z.entries}} {
		// All at once, since each waits out its countdown.
		add := size.entries - have
		if err := inParallel(ctx, add, add, func(int) error { return addEntries(ctx, addr) }); err != nil {
			return err
		}
		have = size.entries
		if err := checkRanked(ctx, addr, ranking, have); err != nil {
			return err
		}
		for page, path := range map[string]string{"lobby": "/", "rooms": "/api/v1/rooms", "daily": "/daily", "ranking": ranking} {
			cpu, err := z.pageCost(ctx, s, path)
			if err != nil {
				return err
			}
			note(page+" "+size.name, cpu)
		}
	}
	return nil
}

// pageCost is the microseconds of CPU that one request takes.
func (z sizes) pageCost(ctx context.Context, s *site, path string) (float64, error) {
	addr, requests := s.nodes[0].addr, 0
	token, err := newPlayer(ctx, addr)
	if err != nil {
		return 0, err
	}
	if err := call(ctx, "GET", addr, path, token, nil, nil); err != nil { // warms up
		return 0, err
	}
	used, err := s.spend(func() (err error) {
		for start := time.Now(); err == nil && time.Since(start) < z.pageWindow; requests++ {
			err = call(ctx, "GET", addr, path, token, nil, nil)
		}
		return err
	})
	return micros(used.total()) / float64(requests), err
}

// addEntries has a new player list a room, and play the daily for one move.
func addEntries(ctx context.Context, addr string) error {
	token, err := newPlayer(ctx, addr)
	if err != nil {
		return err
	}
	if _, err := newRoom(ctx, addr, "/api/v1/rooms", token, map[string]any{"variant": variant, "seed": seed, "listed": true}); err != nil {
		return err
	}
	code, err := newRoom(ctx, addr, "/api/v1/daily/"+string(variant), token, nil)
	if err != nil {
		return err
	}
	ws, _, err := dialer.DialContext(ctx, "ws://"+addr+"/api/v1/rooms/"+code+"/ws", authorization(token)) //nolint:bodyclose // the library does
	if err != nil {
		return err
	}
	defer ws.Close()
	err = errors.Join(ws.SetReadDeadline(time.Now().Add(patience)), ws.WriteJSON(map[string]any{"type": "ready"}))
	for err == nil {
		var heard struct {
			Type, Phase, Message string
			N                    int
		}
		switch err = ws.ReadJSON(&heard); {
		case heard.Type == "error":
			err = errors.New(heard.Message)
		case heard.Type == "board" && heard.N == 0:
			err = ws.WriteJSON(map[string]any{"type": "move", "n": 1, "move": "d"})
		case heard.Type == "board":
			err = ws.WriteJSON(map[string]any{"type": "stop"})
		case heard.Phase == "finished":
			return nil
		}
	}
	return fmt.Errorf("playing the daily: %w", err)
}

// checkRanked waits until a day's ranking has all its entries.
func checkRanked(ctx context.Context, addr, path string, want int) (err error) {
	waited := await(ctx, "the daily has ranked everyone", func() bool {
		for count, query := 0, ""; ; {
			var page struct {
				Entries []struct{}
				Next    string
			}
			err = call(ctx, "GET", addr, path+query, "", nil, &page)
			if count += len(page.Entries); page.Next == "" {
				return err != nil || count == want
			}
			query = "?cursor=" + url.QueryEscape(page.Next)
		}
	})
	return errors.Join(err, waited)
}
