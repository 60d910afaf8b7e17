package shared

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/internal/tests/wordstest"
	"github.com/canfield-race/canfield/hub/words"
)

func TestAnswerIsSharedForASecondInEachLanguage(t *testing.T) {
	now, fetches := int64(5000), 0
	app := &App{Now: func() int64 { return now }, Timeout: func() time.Duration { return time.Minute }}
	cached := NewCached(app, func(ctx context.Context) (string, error) {
		fetches++
		return fmt.Sprint(words.Of(ctx).Tag, " ", fetches), nil
	})
	for _, step := range []struct {
		later          int64
		language, want string
	}{{0, "en", "en 1"}, {999, "en", "en 1"}, {1, "en", "en 2"}, {-500, "en", "en 3"}, {0, wordstest.Language, wordstest.Language + " 4"}, {0, "en", "en 3"}} {
		now += step.later
		got, err := cached.Get(words.With(t.Context(), wordstest.Catalogue().Choose(step.language)))
		testkit.Must(t, err)
		testkit.Want(t, "the answer", got, step.want)
	}
}
