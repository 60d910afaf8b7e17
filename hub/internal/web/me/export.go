package me

import (
	"context"
	"errors"
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/web/shared"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// exportedRecord has the text of a game's record, or says why it is missing.
type exportedRecord struct {
	Code    string `json:"code"`
	Record  string `json:"record,omitempty"`
	Missing string `json:"missing,omitempty"`
}

// download sends long lists as it reads them, so that neither memory nor the time for a request
// limits their length. A failure among them breaks the download off, rather than pass for all.
func download(c *shared.Call) error {
	id, err := c.Owner()
	if c.SignedOut() {
		return shared.ErrSignedOut
	} else if err != nil {
		return err
	}
	if err := c.Meter.Bucket(limits.Downloads, c.Client).Take(); err != nil {
		return err
	}
	all, err := c.Accounts.Export(c.Context(), c.Caller)
	if err != nil {
		return err
	}
	all["records"] = records(c.App, id)
	c.W.Header().Set("Content-Type", "application/json")
	c.W.Header().Set("Content-Disposition", `attachment; filename="canfield-data.json"`)
	out := &jsonStream{w: c.W, timeout: c.Timeout}
	ctx := context.WithoutCancel(c.Context())
	out.members(ctx, all)
	// The lists of a player who has been erased meanwhile have ended early.
	out.step(ctx, func(ctx context.Context) error {
		_, err := c.Accounts.Authenticate(ctx, c.Caller.Token)
		return err
	})
	out.text("}\n")
	if out.err != nil {
		panic(http.ErrAbortHandler)
	}
	return nil
}

func records(app *shared.App, player string) account.Batches {
	results := app.History.Reader(player)
	var games []model.Game
	return func(ctx context.Context) (_ []any, err error) {
		if len(games) == 0 {
			if games, err = results.Next(ctx); len(games) == 0 {
				return nil, err
			}
		}
		record, err := recordOf(ctx, app, games[0].Code, player)
		games = games[1:]
		return []any{record}, err
	}
}

func recordOf(ctx context.Context, app *shared.App, code, player string) (exportedRecord, error) {
	var record *rules.Record
	room, err := app.Audiences.Glance(ctx, code)
	if err == nil {
		record, err = app.RecordOf(ctx, room, visibility.Viewer{Player: player})
	}
	if refusal.Is(err, refusal.NotFound) {
		return exportedRecord{Code: code, Missing: "the server no longer keeps this game"}, nil
	} else if _, refused := refusal.Of(err); refused || errors.Is(err, store.ErrDamaged) {
		return exportedRecord{Code: code, Missing: err.Error()}, nil
	} else if err != nil {
		return exportedRecord{}, err
	}
	return exportedRecord{Code: code, Record: record.String()}, nil
}
