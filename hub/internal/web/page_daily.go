package web

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/features/history"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/views"
)

const playingShown = 8

type playingNow struct {
	rooms []views.Room
	count int
}

// dailyPage is /daily, then optionally a variant, then optionally a date.
func (s *Server) dailyPage(c *call) error {
	if err := s.welcome(c); err != nil {
		return err
	}
	page, err := s.dailyLobby(c)
	if err != nil {
		return err
	}
	games, err := s.History.Games(c.Context(), c.caller.ID)
	if err != nil {
		return err
	}
	page.Days = history.Dailies(games)
	page.Streak = history.Streak(page.Days, s.Daily.Today())
	if page.Current, err = s.currentGames(c); err != nil {
		return err
	}
	return c.html(http.StatusOK, views.DailyPage(c.site(), page))
}

func (s *Server) dailyPart(c *call) error {
	page, err := s.dailyLobby(c)
	if err != nil {
		return err
	}
	return c.html(http.StatusOK, views.DailyPart(c.site(), page))
}

func (s *Server) dailyKey(c *call) (key daily.Key, err error) {
	date := c.PathValue("which")
	first, rest, _ := strings.Cut(date, "/")
	if key.Variant, err = rules.ParseVariant(first); err == nil {
		date = rest
	}
	key.Variant = cmp.Or(key.Variant, rules.Double)
	key.Day, err = daily.ParseDay(cmp.Or(date, c.FormValue("date"), "today"), s.Daily.Today())
	return key, err
}

// dailyLobby is the part of the page that changes by itself.
func (s *Server) dailyLobby(c *call) (page views.Daily, err error) {
	key, err := s.dailyKey(c)
	if err != nil {
		return page, err
	}
	today := s.Daily.Today()
	page = views.Daily{Day: string(key.Day), Today: string(today), Variant: key.Variant, Now: s.Lease.Now(), NextAt: today.EndsAt()}
	if page.Skip, err = c.skip(); err != nil {
		return page, err
	}
	for _, variant := range rules.Variants() {
		if err := s.addChallenge(c, &page, daily.Key{Day: key.Day, Variant: variant}); err != nil {
			return page, err
		}
	}
	playing, err := s.playing.get(s.Lease.Now, func(ctx context.Context) (now playingNow, err error) {
		if now.rooms, _, err = s.Daily.Playing().Page(ctx, s.Rooms, "", 0, playingShown); err == nil {
			now.count, err = s.Daily.Playing().Len(ctx)
		}
		return now, err
	})
	page.Playing, page.PlayingCount = playing.rooms, playing.count
	return page, err
}

func (s *Server) addChallenge(c *call, page *views.Daily, key daily.Key) error {
	ctx := c.Context()
	challenge, err := s.Daily.Challenge(ctx, key)
	if err != nil {
		return err
	}
	view := views.Challenge{Variant: key.Variant, Commitment: challenge.Commitment(), Difficulty: challenge.Difficulty()}
	view.Seed, _ = challenge.Seed(page.Now)
	if view.Count, err = s.Daily.Count(ctx, key); err != nil {
		return err
	}
	if view.Attempt, err = s.Daily.Attempt(ctx, challenge, c.viewerID()); err != nil {
		return err
	}
	// An entry outlives its room, once the day is closed.
	if c.caller.Player != nil && (view.Attempt != nil || view.Seed != "") {
		if view.Entry, err = s.Daily.EntryOf(ctx, key, c.caller.Player); err != nil {
			return err
		}
	}
	page.Challenges = append(page.Challenges, view)
	if key.Variant != page.Variant {
		return nil
	}
	var next int
	page.Entries, next, err = s.entries(c, challenge, page.Skip, views.LeaderboardPage)
	page.More = next != 0
	return err
}

func (s *Server) solutionPage(c *call) error {
	challenge, record, err := s.solution(c)
	if err != nil {
		return err
	}
	start := race.DealSeed(record.Variant, record.Seed)
	return c.html(http.StatusOK, views.SolutionPage(c.site(), string(challenge.Day), record.Variant, start.Board()))
}
