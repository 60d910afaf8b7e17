package web

import (
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/features/history"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/coach"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

// afterwards is what a player is told of their own game once it has ended, and that its
// room does not know. A page that is open by then fetches each part.
type afterwards struct {
	find    roomFinder
	daily   dailyAPI
	careers careers
	clubs   clubTables
}

func endedSeat(view visibility.View, player string) *race.SeatSummary {
	if seat := view.SeatOf(player); seat != nil && seat.Status.Done() && view.Phase.Dealt() {
		return seat
	}
	return nil
}

// value is a room for a whole page, with those parts in it.
func (a afterwards) value(c *call, view visibility.View) (room views.Room, err error) {
	if room = roomValue(view); endedSeat(view, c.viewerID()) == nil {
		return room, nil
	}
	if room.Coaching, err = a.coaching(c, view); err == nil && view.Day != "" {
		room.DailyResult, err = a.dailyResult(c, view)
	}
	return room, err
}

func (a afterwards) inPath(c *call) (visibility.View, error) {
	view, err := a.find.view(c, c.PathValue("code"))
	if err == nil && endedSeat(view, c.viewerID()) == nil {
		err = refusal.ForPrograms(refusal.NotPublic, "this is only for your own game, once it has ended")
	}
	return view, err
}

func (a afterwards) coachPart(c *call) error {
	view, err := a.inPath(c)
	if err != nil {
		return err
	}
	room := roomValue(view)
	if room.Coaching, err = a.coaching(c, view); err != nil {
		return err
	}
	return c.html(http.StatusOK, views.CoachPart(room))
}

func (a afterwards) dailyPart(c *call) error {
	view, err := a.inPath(c)
	if err != nil {
		return err
	} else if view.Day == "" {
		return noSuchRoute(c)
	}
	room := roomValue(view)
	if room.DailyResult, err = a.dailyResult(c, view); err != nil {
		return err
	}
	return c.html(http.StatusOK, views.DailyResultPart(room, c.origin))
}

func (a afterwards) dailyResult(c *call, view visibility.View) (*views.DailyResult, error) {
	key, today := daily.KeyOf(view.Summary), a.daily.challenges.Today()
	result := &views.DailyResult{Today: string(today), Now: a.daily.now(), NextAt: today.EndsAt()}
	entry, err := a.daily.leaderboards.EntryOf(c.Context(), key, c.caller.Player)
	if err != nil {
		return nil, err
	} else if entry != nil {
		result.Entry = new(entryValue(*entry))
	}
	career, _, err := a.careers.of(c)
	if err != nil {
		return nil, err
	}
	result.Streak, result.StreakUntil = career.Streak.At(result.Now)
	challenges, err := a.daily.all(c, key.Day)
	if err == nil {
		result.Clubs, _, err = a.clubs.own(c, challenges)
	}
	if err != nil {
		return nil, err
	}
	result.Count, err = a.daily.leaderboards.Public(key).People(c.Context())
	return result, err
}

func (a afterwards) coaching(c *call, view visibility.View) (*views.Coaching, error) {
	notes, err := view.Notes(view.Access)
	if err != nil {
		return nil, err
	}
	career, err := a.careers.history.Career(c.Context(), c.caller.ID)
	if err != nil {
		return nil, err
	}
	rival, rivalSplits, err := a.pacesetter(c, view)
	if err != nil {
		return nil, err
	}
	coaching := coachingValue(notes)
	seat := view.SeatOf(c.viewerID())
	own, best := seat.Splits(view.Options), career.BestBeside(history.GameOf(view.Summary, *seat))
	for i := 0; i < race.Splits && !view.TakenUp; i++ {
		if split := (views.Split{Cards: view.Options.SplitCards(i), Own: orZero(own, i), Best: best[i], Rival: orZero(rivalSplits, i)}); split.Own+split.Best+split.Rival > 0 {
			coaching.Splits = append(coaching.Splits, split)
		}
	}
	coaching.Rival = rival
	return coaching, nil
}

func orZero(millis []int64, i int) int64 {
	if i < len(millis) {
		return millis[i]
	}
	return 0
}

// pacesetter gives the name and the splits of who stands first in a race or on a daily's
// leaderboard, or else next to the caller if they do. It is zero for nobody.
func (a afterwards) pacesetter(c *call, view visibility.View) (rival views.Pacesetter, splits []int64, err error) {
	if view.Day == "" {
		for _, seat := range view.Seats {
			if !view.Access.Owns(seat.Number) && (rival.Place == 0 || seat.Place < rival.Place) {
				rival, splits = views.Pacesetter{Name: view.Names.Of(seat), Place: seat.Place}, seat.Splits(view.Options)
			}
		}
		return rival, splits, nil
	}
	challenge, err := a.daily.challenges.Get(c.Context(), daily.KeyOf(view.Summary))
	if err != nil {
		return rival, nil, err
	}
	entries, _, err := a.daily.leaderboards.Entries(c.Context(), a.daily.leaderboards.Public(challenge.Key), 0, 2)
	for _, entry := range entries {
		if entry.Player != c.caller.ID && !entry.Scripted {
			attempt, err := a.daily.challenges.Attempt(c.Context(), challenge, entry.Player)
			if attempt == nil {
				return rival, nil, err
			}
			return views.Pacesetter{Name: entry.Name, Place: entry.Place}, attempt.Seats[0].Splits(view.Options), nil
		}
	}
	return rival, nil, err
}

func coachingValue(notes coach.Notes) *views.Coaching {
	coaching := &views.Coaching{Passes: notes.Passes, Fruitless: notes.Fruitless, FruitlessMilli: notes.FruitlessMilli, Reserve: notes.Reserve}
	if notes.Cleared != nil {
		coaching.ClearedMilli, coaching.ClearedN = notes.Cleared.Milli, notes.Cleared.N
	}
	for _, miss := range notes.Missed {
		coaching.Missed = append(coaching.Missed, views.Miss{Card: miss.Card, Move: miss.Move, Milli: miss.First.Milli, Times: miss.Times})
	}
	return coaching
}
