package ratings_test

import (
	"math"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/features/ratings"
)

func skills(figures ...float64) (all []ratings.Skill) {
	for i := 0; i < len(figures); i += 2 {
		all = append(all, ratings.Skill{Mu: figures[i], Sigma: figures[i+1]})
	}
	return all
}

func wantNear(t *testing.T, got, want []ratings.Skill) {
	t.Helper()
	for i := range want {
		if math.Abs(got[i].Mu-want[i].Mu) > 1e-8 || math.Abs(got[i].Sigma-want[i].Sigma) > 1e-8 {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

// The wanted figures are what rate(teams, {rank}) gives in the npm package openskill 5.0.1.
func TestFiguresAreOpenSkills(t *testing.T) {
	newcomers := skills(25, 25.0/3, 25, 25.0/3)
	wantNear(t, ratings.Rate(newcomers, []int{1, 2}), skills(27.635389493, 8.065901414, 22.364610507, 8.065901414))
	wantNear(t, ratings.Rate(newcomers, []int{1, 1}), skills(25, 8.065901414, 25, 8.065901414))
	wantNear(t, ratings.Rate(skills(30, 4, 20, 7, 25, 2, 27, 8), []int{4, 1, 2, 2}),
		skills(29.178589275, 3.980295416, 22.877246674, 6.942949556, 24.996102423, 2.000674106, 26.588922059, 7.699630746))
	wantNear(t, ratings.Rate(skills(40, 1, 10, 1, 22, 5, 22, 5, 31, 3), []int{3, 3, 3, 1, 2}),
		skills(39.877159894, 1.003275015, 10.014845435, 1.003425071, 21.835381671, 4.938662966, 23.824636169, 4.983254017, 31.368092257, 2.99265869))

	var crowd []ratings.Skill
	var places []int
	for i := range 50 {
		crowd, places = append(crowd, ratings.Skill{Mu: float64(15 + i*7%20), Sigma: float64(2 + i%7)}), append(places, i+1)
	}
	after := ratings.Rate(crowd, places)
	wantNear(t, []ratings.Skill{after[0], after[24], after[49]}, skills(15.082296964, 2.001734178, 23.177060936, 4.998864241, 17.742911208, 2.0015458))
}
