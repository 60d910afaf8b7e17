package web

import (
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/features/daily"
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

// entries is a page of a leaderboard. It names the attempts' rooms to a viewer
// who may look into them.
func (api dailyAPI) entries(c *call, challenge daily.Challenge, skip, limit int) (entries []daily.Entry, next int, err error) {
	if entries, next, err = api.leaderboards.Entries(c.Context(), challenge.Key, skip, limit); err != nil {
		return nil, 0, err
	}
	if _, secret := challenge.Seed(api.now()); secret != nil {
		if played, err := api.challenges.Played(c.Context(), challenge.Key, c.viewerID()); !played {
			return entries, next, err
		}
	}
	for i := range entries {
		entries[i].Room = challenge.Code(entries[i].Player)
	}
	return entries, next, nil
}

func (api dailyAPI) leaderboard(c *call) error {
	challenge, err := api.inPath(c)
	if err != nil {
		return err
	}
	cursors := api.leaderboards.Cursors(challenge.Key)
	skip, limit, err := c.pageIn(cursors)
	if err != nil {
		return err
	}
	entries, next, err := api.entries(c, challenge, skip, limit)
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
