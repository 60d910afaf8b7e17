package ratings

import "github.com/canfield-race/canfield/hub/internal/racing/protocol"

// A rule of thumb: a twentieth of the goal for each 100 points behind the best.
const (
	pointsPerGoal = 2000
	leastGap      = 100
	// leastGames keeps one lucky race from deciding it.
	leastGames = 3
)

// SuggestHeadStarts gives cards for those of some players who are well behind the best of them.
func SuggestHeadStarts(players map[string]protocol.Rating, goal int) map[string]int {
	best, cards := 0, map[string]int{}
	for _, rating := range players {
		if rating.Games >= leastGames {
			best = max(best, rating.Rating)
		}
	}
	for player, rating := range players {
		if gap := best - rating.Rating; rating.Games >= leastGames && gap >= leastGap {
			cards[player] = min((goal*gap+pointsPerGoal/2)/pointsPerGoal, goal/2)
		}
	}
	return cards
}
