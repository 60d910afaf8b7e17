// Package sample has a test for each way in which one can end.
package sample

import (
	"os"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestPasses(*testing.T) {}

func TestSlow(t *testing.T) { testkit.OnlyInAll(t, "long runs") }

func TestLacksAProgram(t *testing.T) { testkit.Program(t, "no-such-program") }

func TestFails(t *testing.T) { t.Fatal("the reason") }

func TestExits(t *testing.T) {
	t.Log("its last words")
	os.Exit(3)
}
