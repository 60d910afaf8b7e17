package visibility

import (
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/rules"
)

// Replayable gives a seat of a finished room whose moves a viewer may see.
// Such a seat never changes, so it may be kept.
func (s Scene) Replayable(v Viewer, number int) (*race.Seat, error) {
	switch seat := s.Seat(number); {
	case seat == nil:
		return nil, refusal.New(refusal.NotFound, "nobody had that seat")
	case s.Phase != race.Finished:
		return nil, refusal.New(refusal.NotPublic, "this game is not over")
	case Of(s.Room, v, s.Now)[number] < Board:
		return nil, refusal.New(refusal.NotPublic, "this daily deal shows once you have played it yourself, or its day has closed")
	default:
		return seat, nil
	}
}

// PublicRun is Replayable for everyone, which it is once the seed is public.
func (s Scene) PublicRun(number int) (*race.Seat, error) {
	if _, err := s.PublicSeed(); err != nil {
		return nil, err
	}
	return s.Replayable(Viewer{}, number)
}

// Frame is the face-up cards after a move, or after the deal.
type Frame struct {
	N     int         `json:"n"`
	Milli int64       `json:"ms"`
	Move  rules.Move  `json:"move,omitzero"`
	Best  int         `json:"best"`
	Board rules.Board `json:"board"`
}

// Frames replays a run, which may have no times, and gives at most limit of
// its frames after skipping some. Frame 0 is the start.
func Frames(start rules.Position, run race.Run, skip, limit int) ([]Frame, error) {
	frames, game := []Frame{}, rules.NewGame(start, true)
	for n := 0; n <= len(run.Moves) && len(frames) < limit; n++ {
		frame := Frame{N: n}
		if n > 0 {
			if _, err := game.Play(run.Moves[n-1]); err != nil {
				return nil, err
			}
			frame.Move = run.Moves[n-1]
		}
		if n > 0 && run.Millis != nil {
			frame.Milli = run.Millis[n-1]
		}
		if n >= skip {
			position := game.Position()
			frame.Best, frame.Board = game.Best(), position.Board()
			frames = append(frames, frame)
		}
	}
	return frames, nil
}
