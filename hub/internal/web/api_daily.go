package web

import (
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/views"
)

func (c *call) variant() (rules.Variant, error) {
	variant, err := rules.ParseVariant(c.PathValue("variant"))
	if err != nil {
		return "", refusal.New(refusal.NotFound, "%v", err)
	}
	return variant, nil
}

// challenge is the one that the path's variant and date name.
func (s *Server) challenge(c *call) (daily.Challenge, error) {
	variant, err := c.variant()
	if err != nil {
		return daily.Challenge{}, err
	}
	day, err := daily.ParseDay(c.PathValue("date"), s.Daily.Today())
	if err != nil {
		return daily.Challenge{}, err
	}
	return s.Daily.Challenge(c.Context(), daily.Key{Day: day, Variant: variant})
}

func (s *Server) enterDaily(c *call, player string) (code string, err error) {
	variant, err := c.variant()
	if err != nil {
		return "", err
	}
	return s.Daily.Enter(c.Context(), variant, player)
}

// entries is a page of a leaderboard. It names the attempts' rooms to a viewer
// who may look into them.
func (s *Server) entries(c *call, challenge daily.Challenge, skip, limit int) (entries []views.Entry, next int, err error) {
	if entries, next, err = s.Daily.Entries(c.Context(), challenge.Key, skip, limit); err != nil {
		return nil, 0, err
	}
	if _, secret := challenge.Seed(s.Lease.Now()); secret != nil {
		if played, err := s.Daily.Played(c.Context(), challenge.Key, c.viewerID()); !played {
			return entries, next, err
		}
	}
	for i := range entries {
		entries[i].Room = challenge.Code(entries[i].Player)
	}
	return entries, next, nil
}

func (s *Server) getDaily(c *call) error {
	challenge, err := s.challenge(c)
	if err != nil {
		return err
	}
	skip, limit, err := s.pageOf(c, challenge.Board())
	if err != nil {
		return err
	}
	entries, next, err := s.entries(c, challenge, skip, limit)
	if err != nil {
		return err
	}
	cursor, err := s.cursorAt(c, challenge.Board(), next)
	if err != nil {
		return err
	}
	seed, _ := challenge.Seed(s.Lease.Now())
	return c.json(http.StatusOK, struct {
		Date       daily.Day     `json:"date"`
		Commitment string        `json:"commitment"`
		Seed       string        `json:"seed,omitempty"`
		Entries    []views.Entry `json:"entries"`
		Next       string        `json:"next,omitempty"`
	}{challenge.Day, challenge.Commitment(), seed, entries, cursor})
}

func (s *Server) solution(c *call) (daily.Challenge, *rules.Record, error) {
	challenge, err := s.challenge(c)
	if err != nil {
		return challenge, nil, err
	}
	record, err := s.Daily.Solution(c.Context(), challenge)
	return challenge, record, err
}

func (s *Server) getSolution(c *call) error {
	challenge, record, err := s.solution(c)
	if err != nil {
		return err
	}
	return c.record(string(challenge.Variant)+"-"+string(challenge.Day), record)
}
