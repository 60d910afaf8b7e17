package shared

import (
	"net/http"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/paging"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/hub/words"
	"github.com/canfield-race/canfield/rules"
)

// ChallengeInPath is the one that the path's variant and date name.
func ChallengeInPath(c *Call) (daily.Challenge, error) {
	variant, err := c.Variant()
	if err != nil {
		return daily.Challenge{}, err
	}
	day, err := daily.ParseDay(c.PathValue("date"), c.Challenges.Today())
	if err != nil {
		return daily.Challenge{}, err
	}
	return c.Challenges.Get(c.Context(), daily.Key{Day: day, Variant: variant})
}

// ChallengesOf has each variant's challenge of a day.
func ChallengesOf(c *Call, day daily.Day) (all []daily.Challenge, err error) {
	for _, variant := range rules.Variants() {
		challenge, err := c.Challenges.Get(c.Context(), daily.Key{Day: day, Variant: variant})
		if err != nil {
			return nil, err
		}
		all = append(all, challenge)
	}
	return all, nil
}

// ShowEntries are a copy for the caller. They name the attempts' rooms to one who may look into them.
func ShowEntries(c *Call, challenge daily.Challenge, entries []model.Entry) (_ []model.Entry, err error) {
	_, secret := challenge.Seed(c.Now())
	mayLook := secret == nil
	if !mayLook && len(entries) > 0 {
		mayLook, err = c.Challenges.Played(c.Context(), challenge.Key, c.ViewerID())
	}
	entries = slices.Clone(entries)
	for i, e := range entries {
		if mayLook {
			entries[i].Room = challenge.Code(e.Player)
		}
		if e.Name == account.DeletedName {
			entries[i].Name = words.T(c.Context(), "name.deleted")
		}
	}
	return entries, err
}

// Entries is a page of one of a challenge's boards.
func Entries(c *Call, challenge daily.Challenge, board daily.Board, skip, limit int) (entries []model.Entry, next int, err error) {
	if entries, next, err = c.Leaderboards.Entries(c.Context(), board, skip, limit); err == nil {
		entries, err = ShowEntries(c, challenge, entries)
	}
	return entries, next, err
}

// AnswerBoard is the API's answer with one of them.
func AnswerBoard(c *Call, challenge daily.Challenge, board daily.Board) error {
	entries, cursor, err := ReadPage(c, paging.Cursors{Set: board}, func(skip, limit int) ([]model.Entry, int, error) {
		return Entries(c, challenge, board, skip, limit)
	})
	if err != nil {
		return err
	}
	seed, _ := challenge.Seed(c.Now())
	return c.JSON(http.StatusOK, struct {
		Date       daily.Day     `json:"date"`
		Commitment string        `json:"commitment"`
		Seed       string        `json:"seed,omitempty"`
		Entries    []model.Entry `json:"entries"`
		Next       string        `json:"next,omitempty"`
	}{challenge.Day, challenge.Commitment(), seed, entries, cursor})
}
