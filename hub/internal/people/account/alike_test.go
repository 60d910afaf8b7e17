package account_test

import (
	"testing"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestNamesThatShowNobodyAreRefused(t *testing.T) {
	for _, name := range []string{"\ufffc", "\u3164", "\u2800\u200d", "\U0001d159", "\uffff"} {
		_, err := account.CleanName(name)
		testkit.WantError(t, err, "cannot be empty")
	}
	for _, name := range []string{"Deleted player", " deleted  PLAYER.", "D\u0435leted p\u200blayer", "Deleted player 2", "DeIeted pIayer"} {
		_, err := account.CleanName(name)
		testkit.WantError(t, err, "someone who has gone")
	}
	for _, name := range []string{"Deleted", "Not a deleted player", "7", "🎲"} {
		_, err := account.CleanName(name)
		testkit.Must(t, err)
	}
}
