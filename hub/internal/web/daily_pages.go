package web

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/views"
)

const playingShown = 8

type dailyPages struct {
	api     dailyAPI
	show    presenter
	careers careers
	clubs   clubTables
	playing *recent[playingNow]
}

type playingNow struct {
	rooms []views.Room
	count int
}

func newPlayingNow(c Config, show presenter) *recent[playingNow] {
	return newRecent(c, func(ctx context.Context) (playingNow, error) {
		rooms, count, err := c.Challenges.Playing(ctx, playingShown)
		if err != nil {
			return playingNow{}, err
		}
		rows, err := show.rows(ctx, rooms, "")
		return playingNow{rows, count}, err
	})
}

// page is /daily, then optionally a variant, then optionally a date.
func (p dailyPages) page(c *call) error {
	page, err := p.livePart(c)
	if err != nil {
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

// key has no variant unless the path names one.
func (p dailyPages) key(c *call) (key daily.Key, err error) {
	date := c.PathValue("which")
	first, rest, _ := strings.Cut(date, "/")
	if key.Variant, err = rules.ParseVariant(first); err == nil {
		date = rest
	}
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
	page = views.Daily{
		Day: string(key.Day), Today: string(today), FirstDay: string(p.api.challenges.FirstDay()), Variant: key.Variant,
		Now: p.api.now(), NextAt: today.EndsAt(), Used: c.FormValue(usedField) != "",
	}
	if page.Skip, err = c.skip(); err != nil {
		return page, err
	}
	challenges, err := p.api.all(c, key.Day)
	for i := 0; i < len(challenges) && err == nil; i++ {
		err = p.addChallenge(c, &page, challenges[i])
	}
	if err == nil {
		err = p.addOwn(c, &page, challenges)
	}
	if err == nil {
		err = p.addLeaderboard(c, &page, challenges)
	}
	if err != nil {
		return page, err
	}
	playing, err := p.playing.get()
	page.Playing, page.PlayingCount = playing.rooms, playing.count
	return page, err
}

func (p dailyPages) addOwn(c *call, page *views.Daily, challenges []daily.Challenge) error {
	career, current, err := p.careers.of(c)
	if err != nil {
		return err
	}
	page.Current, page.Days = current, career.Days(challenges[0].Day.Start())
	page.Streak, page.StreakUntil = career.Streak.At(page.Now)
	page.Clubs, page.OtherClubs, err = p.clubs.own(c, challenges)
	return err
}

func (p dailyPages) addChallenge(c *call, page *views.Daily, challenge daily.Challenge) (err error) {
	card := views.Challenge{Variant: challenge.Variant, Commitment: challenge.Commitment(), Difficulty: challenge.Difficulty()}
	card.Seed, _ = challenge.Seed(page.Now)
	if err := p.addOwnAttempt(c, &card, challenge); err != nil {
		return err
	}
	card.Count, err = p.api.leaderboards.Public(challenge.Key).People(c.Context())
	page.Challenges = append(page.Challenges, card)
	return err
}

// addLeaderboard shows that of the variant that was asked for, or else of the first that the caller has played.
func (p dailyPages) addLeaderboard(c *call, page *views.Daily, challenges []daily.Challenge) error {
	shown := slices.IndexFunc(page.Challenges, func(card views.Challenge) bool {
		return card.Variant == page.Variant || (page.Variant == "" && card.Entry != nil)
	})
	challenge := challenges[max(shown, 0)]
	page.Variant = challenge.Variant
	entries, next, err := p.api.entries(c, challenge, p.api.leaderboards.Public(challenge.Key), page.Skip, views.LeaderboardPage)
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

// usedField has the daily's page say why Play led back to it.
const usedField = "used"

// play is the form that begins an attempt, unless a stale page sent it after that has ended.
func (p dailyPages) play(begin handler) handler {
	return func(c *call) error {
		variant, err := c.variant()
		if err != nil {
			return err
		}
		used, err := p.api.challenges.Played(c.Context(), daily.Key{Day: p.api.challenges.Today(), Variant: variant}, c.viewerID())
		if err != nil {
			return err
		} else if used {
			return c.redirect("/daily/" + string(variant) + "?" + usedField + "=yes")
		}
		return begin(c)
	}
}

func (p dailyPages) solution(c *call) error {
	challenge, record, err := p.api.solutionInPath(c)
	if err != nil {
		return err
	}
	start := race.DealSeed(record.Variant, record.Seed)
	return c.html(http.StatusOK, views.SolutionPage(c.site(), string(challenge.Day), record.Variant, start.Board()))
}
