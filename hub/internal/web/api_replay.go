package web

import (
	"net/http"
	"strconv"

	"github.com/canfield-race/canfield/hub/internal/features/review"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/rules"
)

const framesPage = 1000

// seat is the path's seat number. One that is no number is a seat that nobody has.
func (c *call) seat() int {
	if number, err := strconv.Atoi(c.PathValue("seat")); err == nil {
		return number
	}
	return -1
}

func (c *call) frames(start rules.Position, run race.Run) error {
	skip, err := c.skip()
	if err != nil {
		return err
	}
	frames, err := visibility.Frames(start, run, skip, framesPage)
	if err != nil {
		return err
	}
	next := ""
	if skip+framesPage <= len(run.Moves) {
		next = strconv.Itoa(skip + framesPage)
	}
	return c.json(http.StatusOK, struct {
		Frames []visibility.Frame `json:"frames"`
		Next   string             `json:"next,omitempty"`
	}{frames, next})
}

func (s *Server) getReplay(c *call) error {
	var start rules.Position
	var seat *race.Seat
	err := s.look(c, c.PathValue("code"), func(room visibility.Scene, viewer visibility.Viewer) (err error) {
		start = room.Start()
		seat, err = room.Replayable(viewer, c.seat())
		return err
	})
	if err != nil {
		return err
	}
	return c.frames(start, seat.Played)
}

func (s *Server) getSolutionReplay(c *call) error {
	_, record, err := s.solution(c)
	if err != nil {
		return err
	}
	var run race.Run
	for _, m := range record.Players[0].Moves {
		run.Moves = append(run.Moves, m.Move)
	}
	return c.frames(race.DealSeed(record.Variant, record.Seed), run)
}

func (s *Server) getReview(c *call) error {
	var code string
	var start rules.Position
	var seat *race.Seat
	err := s.look(c, c.PathValue("code"), func(room visibility.Scene, _ visibility.Viewer) (err error) {
		code, start = room.Code, room.Start()
		if seat, err = room.PublicRun(c.seat()); err == nil && seat.Status == race.Won {
			return refusal.New(refusal.BadRequest, "this game was won, so there is nothing to review")
		}
		return err
	})
	if err == nil {
		err = s.Meter.Bucket(limits.SolverWork, c.client).Take()
	}
	if err != nil {
		return err
	}
	finding, err := s.Reviewer.Review(c.Context(), code, seat.Number, start, seat.Played.Moves)
	if err != nil {
		return err
	}
	frames, err := winningFrames(start, seat.Played.Moves, finding)
	if err != nil {
		return err
	}
	return c.json(http.StatusOK, struct {
		*review.Finding
		Frames []visibility.Frame `json:"frames"`
	}{finding, frames})
}

// winningFrames shows a finding's line, from the position where it begins.
func winningFrames(start rules.Position, played []rules.Move, finding *review.Finding) ([]visibility.Frame, error) {
	if finding.Winnable < 0 {
		return []visibility.Frame{}, nil
	}
	game := rules.NewGame(start, true)
	for _, m := range played[:min(finding.Winnable, len(played))] {
		if _, err := game.Play(m); err != nil {
			return nil, err
		}
	}
	return visibility.Frames(game.Position(), race.Run{Moves: finding.Line}, 0, len(finding.Line)+1)
}
