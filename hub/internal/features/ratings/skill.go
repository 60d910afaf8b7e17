package ratings

import "math"

// The model is Weng and Lin's Bayesian approximation for Plackett–Luce ("A Bayesian
// Approximation Method for Online Ranking", 2011, algorithm 4), with OpenSkill's constants.
const (
	firstMu    = 25.0
	firstSigma = firstMu / 3
	beta       = firstSigma / 2   // how much one game's luck weighs
	tau        = firstSigma / 100 // the doubt that each game adds, so that a rating can always move
	kappa      = 0.0001           // the least share of its variance that a game leaves a rating

	// With these, a gap in points means about what it does in chess.
	firstPoints = 1500
	pointsPerMu = 30
)

// Skill is what is believed of a player: a mean, and its standard deviation.
type Skill struct {
	Mu    float64 `json:"mu"`
	Sigma float64 `json:"sigma"`
}

var newcomer = Skill{firstMu, firstSigma}

func (s Skill) points() int { return firstPoints + int(math.Round((s.Mu-firstMu)*pointsPerMu)) }

// Rate gives each skill after a race in which their players took some places. Equal places are a tie.
func Rate(skills []Skill, places []int) []Skill {
	variance, total := make([]float64, len(skills)), 0.0
	for i, s := range skills {
		variance[i] = s.Sigma*s.Sigma + tau*tau
		total += variance[i] + beta*beta
	}
	c := math.Sqrt(total)

	// For each player: the strength of all who did no better, and how many did as well.
	field, tied := make([]float64, len(skills)), make([]float64, len(skills))
	for q := range skills {
		for i, s := range skills {
			if places[i] >= places[q] {
				field[q] += math.Exp(s.Mu / c)
			}
			if places[i] == places[q] {
				tied[q]++
			}
		}
	}

	after := make([]Skill, len(skills))
	for i, s := range skills {
		surprise, information := 1/tied[i], 0.0
		for q := range skills {
			if places[q] <= places[i] {
				chance := math.Exp(s.Mu/c) / field[q]
				surprise, information = surprise-chance/tied[q], information+chance*(1-chance)/tied[q]
			}
		}
		share := math.Sqrt(variance[i]) / c
		after[i] = Skill{s.Mu + variance[i]/c*surprise, math.Sqrt(variance[i] * max(1-share*share*share*information, kappa))}
	}
	return after
}
