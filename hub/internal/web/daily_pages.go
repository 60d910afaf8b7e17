package web

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/features/history"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/views"
)

const playingShown = 8

type dailyPages struct {
	api     dailyAPI
	show    presenter
	games   ongoingGames
	history *history.History
	playing *recent[playingNow]
}

type playingNow struct {
	rooms []views.Room
	count int
}

func newPlayingNow(c Config, show presenter) *recent[playingNow] {
	return &recent[playingNow]{now: c.Now, timeout: c.Timeout, fetch: func(ctx context.Context) (playingNow, error) {
		rooms, count, err := c.Challenges.Playing(ctx, playingShown)
		if err != nil {
			return playingNow{}, err
		}
		rows, err := show.rows(ctx, rooms, "")
		return playingNow{rows, count}, err
	}}
}

// page is /daily, then optionally a variant, then optionally a date.
func (p dailyPages) page(c *call) error {
	page, err := p.livePart(c)
	if err != nil {
		return err
	}
	games, err := p.history.Games(c.Context(), c.caller.ID)
	if err != nil {
		return err
	}
	page.Days = history.Dailies(games)
	page.Streak = daily.Streak(page.Days, p.api.challenges.Today())
	if page.Current, err = p.games.of(c); err != nil {
		return err
	}
	return c.html(http.StatusOK, views.DailyPage(c.site(), page))
}

func (p dailyPages) part(c *call) error {
	page, err := p.livePart(c)
	if err != nil {
		return err
	}
	site := c.site()
	site.Player = cmp.Or(c.FormValue(shownField), site.Player) // its forms still act for the page's player
	return c.html(http.StatusOK, views.DailyPart(site, page))
}

func (p dailyPages) key(c *call) (key daily.Key, err error) {
	date := c.PathValue("which")
	first, rest, _ := strings.Cut(date, "/")
	if key.Variant, err = rules.ParseVariant(first); err == nil {
		date = rest
	}
	key.Variant = cmp.Or(key.Variant, rules.Double)
	key.Day, err = daily.ParseDay(cmp.Or(date, c.FormValue("date"), "today"), p.api.challenges.Today())
	return key, err
}

// livePart is the part of the page that changes by itself.
func (p dailyPages) livePart(c *call) (page views.Daily, err error) {
	key, err := p.key(c)
	if err != nil {
		return page, err
	}
	today := p.api.challenges.Today()
	page = views.Daily{Day: string(key.Day), Today: string(today), Variant: key.Variant, Now: p.api.now(), NextAt: today.EndsAt()}
	if page.Skip, err = c.skip(); err != nil {
		return page, err
	}
	for _, variant := range rules.Variants() {
		if err := p.addChallenge(c, &page, daily.Key{Day: key.Day, Variant: variant}); err != nil {
			return page, err
		}
	}
	playing, err := p.playing.get()
	page.Playing, page.PlayingCount = playing.rooms, playing.count
	return page, err
}

func (p dailyPages) addChallenge(c *call, page *views.Daily, key daily.Key) error {
	challenge, err := p.api.challenges.Get(c.Context(), key)
	if err != nil {
		return err
	}
	card := views.Challenge{Variant: key.Variant, Commitment: challenge.Commitment(), Difficulty: challenge.Difficulty()}
	card.Seed, _ = challenge.Seed(page.Now)
	if err := p.addOwnAttempt(c, &card, challenge); err != nil {
		return err
	}
	if card.Count, err = p.api.leaderboards.Count(c.Context(), key); err != nil {
		return err
	}
	page.Challenges = append(page.Challenges, card)
	if key.Variant != page.Variant {
		return nil
	}
	entries, next, err := p.api.entries(c, challenge, page.Skip, views.LeaderboardPage)
	page.Entries, page.More = values(entries, entryValue), next != 0
	return err
}

func (p dailyPages) addOwnAttempt(c *call, card *views.Challenge, challenge daily.Challenge) error {
	if !c.caller.Stored {
		return nil
	}
	attempt, err := p.api.challenges.Attempt(c.Context(), challenge, c.viewerID())
	if attempt != nil {
		var rows []views.Room
		if rows, err = p.show.rows(c.Context(), []*visibility.Snapshot{attempt}, c.caller.ID); err == nil {
			card.Attempt = &rows[0]
		}
	}
	// An entry outlives its room, once the day is closed.
	if err != nil || (attempt == nil && card.Seed == "") {
		return err
	}
	entry, err := p.api.leaderboards.EntryOf(c.Context(), challenge.Key, c.caller.Player)
	if entry != nil {
		card.Entry = new(entryValue(*entry))
	}
	return err
}

func (p dailyPages) solution(c *call) error {
	challenge, record, err := p.api.solutionInPath(c)
	if err != nil {
		return err
	}
	start := race.DealSeed(record.Variant, record.Seed)
	return c.html(http.StatusOK, views.SolutionPage(c.site(), string(challenge.Day), record.Variant, start.Board()))
}
