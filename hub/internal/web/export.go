package web

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/canfield-race/canfield/hub/internal/features/history"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// exports gives a player all their data.
type exports struct {
	find     roomFinder
	accounts *account.Accounts
	history  *history.History
	timeout  func() time.Duration
}

// exportedRecord has the text of a game's record, or says why it is missing.
type exportedRecord struct {
	Code    string `json:"code"`
	Record  string `json:"record,omitempty"`
	Missing string `json:"missing,omitempty"`
}

// download sends long lists as it reads them, so that neither memory nor the time for a request
// limits their length. A failure among them breaks the download off, rather than pass for all.
func (e exports) download(c *call) error {
	id, err := c.owner()
	if c.proof == deadCookie {
		return errSignedOut
	} else if err != nil {
		return err
	}
	if err := e.find.meter.Bucket(limits.Downloads, c.client).Take(); err != nil {
		return err
	}
	all, err := e.accounts.Export(c.Context(), c.caller)
	if err != nil {
		return err
	}
	all["records"] = e.records(id)
	c.w.Header().Set("Content-Type", "application/json")
	c.w.Header().Set("Content-Disposition", `attachment; filename="canfield-data.json"`)
	out := &jsonStream{w: c.w, timeout: e.timeout}
	ctx := context.WithoutCancel(c.Context())
	out.members(ctx, all)
	// The lists of a player who has been erased meanwhile have ended early.
	out.step(ctx, func(ctx context.Context) error {
		_, err := e.accounts.Authenticate(ctx, c.caller.Token)
		return err
	})
	if out.text("}\n"); out.err != nil {
		panic(http.ErrAbortHandler)
	}
	return nil
}

func (e exports) records(player string) account.Batches {
	results := e.history.Reader(player)
	var games []history.Game
	return func(ctx context.Context) (_ []any, err error) {
		if len(games) == 0 {
			if games, err = results.Next(ctx); len(games) == 0 {
				return nil, err
			}
		}
		record, err := e.record(ctx, games[0].Code, player)
		games = games[1:]
		return []any{record}, err
	}
}

func (e exports) record(ctx context.Context, code, player string) (exportedRecord, error) {
	text, err := e.text(ctx, code, player)
	if refusal.Is(err, refusal.NotFound) {
		return exportedRecord{Code: code, Missing: "the server no longer keeps this game"}, nil
	} else if _, refused := refusal.Of(err); refused || errors.Is(err, store.ErrDamaged) {
		return exportedRecord{Code: code, Missing: err.Error()}, nil
	}
	return exportedRecord{Code: code, Record: text}, err
}

func (e exports) text(ctx context.Context, code, player string) (string, error) {
	room, err := e.find.rooms.Glance(ctx, code)
	if err != nil {
		return "", err
	}
	named, err := e.find.show.named(ctx, []*visibility.Snapshot{room}, visibility.Viewer{Player: player})
	if err != nil {
		return "", err
	}
	record, err := named[0].Record()
	if err != nil {
		return "", err
	}
	return record.String(), nil
}
