package web

import (
	"net/http"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/plumbing/paging"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/rules"
)

type dailyAPI struct {
	challenges   *daily.Challenges
	leaderboards *daily.Leaderboards
	now          func() int64
}

// inPath is the challenge that the path's variant and date name.
func (api dailyAPI) inPath(c *call) (daily.Challenge, error) {
	variant, err := c.variant()
	if err != nil {
		return daily.Challenge{}, err
	}
	day, err := daily.ParseDay(c.PathValue("date"), api.challenges.Today())
	if err != nil {
		return daily.Challenge{}, err
	}
	return api.challenges.Get(c.Context(), daily.Key{Day: day, Variant: variant})
}

// withRooms names the attempts' rooms to a viewer who may look into them.
func (api dailyAPI) withRooms(c *call, challenge daily.Challenge, entries []daily.Entry) ([]daily.Entry, error) {
	if _, secret := challenge.Seed(api.now()); secret != nil && len(entries) > 0 {
		if played, err := api.challenges.Played(c.Context(), challenge.Key, c.viewerID()); !played {
			return entries, err
		}
	}
	entries = slices.Clone(entries)
	for i := range entries {
		entries[i].Room = challenge.Code(entries[i].Player)
	}
	return entries, nil
}

// entries is a page of one of a challenge's boards.
func (api dailyAPI) entries(c *call, challenge daily.Challenge, board daily.Board, skip, limit int) (entries []daily.Entry, next int, err error) {
	if entries, next, err = api.leaderboards.Entries(c.Context(), board, skip, limit); err == nil {
		entries, err = api.withRooms(c, challenge, entries)
	}
	return entries, next, err
}

func (api dailyAPI) leaderboard(c *call) error {
	challenge, err := api.inPath(c)
	if err != nil {
		return err
	}
	return api.answer(c, challenge, api.leaderboards.Public(challenge.Key))
}

func (api dailyAPI) answer(c *call, challenge daily.Challenge, board daily.Board) error {
	cursors := paging.Cursors{Set: board}
	skip, limit, err := c.pageIn(cursors)
	if err != nil {
		return err
	}
	entries, next, err := api.entries(c, challenge, board, skip, limit)
	if err != nil {
		return err
	}
	cursor, err := cursors.At(c.Context(), next)
	if err != nil {
		return err
	}
	seed, _ := challenge.Seed(api.now())
	return c.json(http.StatusOK, struct {
		Date       daily.Day     `json:"date"`
		Commitment string        `json:"commitment"`
		Seed       string        `json:"seed,omitempty"`
		Entries    []daily.Entry `json:"entries"`
		Next       string        `json:"next,omitempty"`
	}{challenge.Day, challenge.Commitment(), seed, entries, cursor})
}

// all has each variant's challenge of a day.
func (api dailyAPI) all(c *call, day daily.Day) (all []daily.Challenge, err error) {
	for _, variant := range rules.Variants() {
		challenge, err := api.challenges.Get(c.Context(), daily.Key{Day: day, Variant: variant})
		if err != nil {
			return nil, err
		}
		all = append(all, challenge)
	}
	return all, nil
}

func (api dailyAPI) solutionInPath(c *call) (daily.Challenge, *rules.Record, error) {
	challenge, err := api.inPath(c)
	if err != nil {
		return challenge, nil, err
	}
	record, err := api.challenges.Solution(c.Context(), challenge)
	return challenge, record, err
}

func (api dailyAPI) solution(c *call) error {
	challenge, record, err := api.solutionInPath(c)
	if err != nil {
		return err
	}
	return c.record(string(challenge.Variant)+"-"+string(challenge.Day), record)
}

func (api dailyAPI) solutionFrames(c *call) error {
	_, record, err := api.solutionInPath(c)
	if err != nil {
		return err
	}
	var run race.Run
	for _, m := range record.Players[0].Moves {
		run.Moves = append(run.Moves, m.Move)
	}
	return c.frames(visibility.NewReplay(race.DealSeed(record.Variant, record.Seed), run))
}
