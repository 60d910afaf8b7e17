package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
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

// download sends the records one by one, so that neither memory nor the time for a request
// limits their number. A failure among them breaks the download off, rather than pass for all.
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
	games, err := e.history.Games(c.Context(), id)
	if err != nil {
		return err
	}
	text, err := json.Marshal(all)
	if err != nil {
		return err
	}
	c.w.Header().Set("Content-Type", "application/json")
	c.w.Header().Set("Content-Disposition", `attachment; filename="canfield-data.json"`)
	_, _ = fmt.Fprintf(c.w, "%s,\n\"records\":[", text[:len(text)-1])
	separator := "\n"
	for _, game := range games {
		record, err := e.record(c, game.Code)
		if err == nil {
			_ = http.NewResponseController(c.w).SetWriteDeadline(time.Now().Add(e.timeout())) // not every writer has one
			text, _ = json.Marshal(record)
			_, err = fmt.Fprintf(c.w, "%s%s", separator, text)
		}
		if separator = ",\n"; err != nil {
			panic(http.ErrAbortHandler)
		}
	}
	_, _ = fmt.Fprintln(c.w, "]}")
	return nil
}

func (e exports) record(c *call, code string) (exportedRecord, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(c.Context()), e.timeout())
	defer cancel()
	text, err := e.text(ctx, code, c.caller.ID)
	if refusal.Is(err, refusal.NotFound) {
		return exportedRecord{Code: code, Missing: "the server no longer keeps this game"}, nil
	} else if _, refused := refusal.Of(err); refused || errors.Is(err, store.ErrDamaged) {
		return exportedRecord{Code: code, Missing: err.Error()}, nil
	}
	return exportedRecord{Code: code, Record: text}, err
}

func (e exports) text(ctx context.Context, code, player string) (string, error) {
	room, err := e.find.rooms.Snapshot(ctx, code)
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
