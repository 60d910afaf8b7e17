package me

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"slices"
	"time"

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
	if err != nil {
		return err
	} else if c.SignedOut() {
		return shared.ErrSignedOut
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
	before := "{"
	for _, name := range slices.Sorted(maps.Keys(all)) {
		sendJSON(c, before, name)
		if list, long := all[name].(account.Batches); long {
			sendList(c, list)
		} else {
			sendJSON(c, ":", all[name])
		}
		before = ",\n"
	}
	// The lists of a player who has been erased meanwhile have ended early.
	inTime(c, func(ctx context.Context) (account.Caller, error) { return c.Accounts.Authenticate(ctx, c.Caller.Token) })
	send(c, "}\n")
	return nil
}

// orAbort breaks off an answer that has begun, in net/http's way.
func orAbort[T any](value T, err error) T {
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	return value
}

// inTime gives one read as long as a whole request has.
func inTime[T any](c *shared.Call, read func(context.Context) (T, error)) T {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(c.Context()), c.Timeout())
	defer cancel()
	return orAbort(read(ctx))
}

func send(c *shared.Call, text string) {
	_ = http.NewResponseController(c.W).SetWriteDeadline(time.Now().Add(c.Timeout())) // not every writer has one
	orAbort(io.WriteString(c.W, text))
}

func sendJSON(c *shared.Call, before string, value any) {
	send(c, before+string(orAbort(json.Marshal(value))))
}

func sendList(c *shared.Call, next account.Batches) {
	send(c, ":[")
	before := ""
	for batch := inTime(c, next); len(batch) > 0; batch = inTime(c, next) {
		for _, element := range batch {
			sendJSON(c, before, element)
			before = ",\n"
		}
	}
	send(c, "]")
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
	room, err := app.Rooms.Glance(ctx, code)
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
