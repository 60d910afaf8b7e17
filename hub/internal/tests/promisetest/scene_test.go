package promisetest

import (
	"regexp"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// scene is the product as one promise meets it. Promises share no state.
type scene struct {
	*testing.T
	binary string
	// world is nil when the binary serves, and dir is then where it runs.
	world *nodetest.World
	dir   string
	// site is the server to a stranger, and ada to the player who acts.
	site, ada nodetest.Site
}

// understand fails a promise that would otherwise go partly unchecked.
func (s *scene) understand(understood bool) {
	s.Helper()
	if !understood {
		s.Fatal("the test does not know how to check this line")
	}
}

func (s *scene) expect(found facts, want []string, answer string) {
	s.Helper()
	if broken := found.broken(want); broken != nil {
		s.Fatalf("no longer holds: %s\nof: %.600s", broken, answer)
	}
}

func (s *scene) startNode(world *nodetest.World) {
	s.world, s.site = world, world.Start().Site
	s.ada = s.site.Player("Ada")
}

// served starts the binary's server, unless the scene has a server.
func (s *scene) served() *scene {
	if s.site.URL == "" {
		s.serve()
	}
	return s
}

var placeholder = regexp.MustCompile(`\{[a-z-]+\}`)

// fill replaces each {NAME}.
func (s *scene) fill(words []string) (filled []string) {
	for _, word := range words {
		filled = append(filled, placeholder.ReplaceAllStringFunc(word, func(name string) string {
			return s.value(name[1 : len(name)-1])
		}))
	}
	return filled
}

func (s *scene) value(name string) string {
	switch name {
	case "cores":
		return cores
	case "redis":
		return testkit.StartRedis(s).URL()
	case "addr":
		return s.served().site.URL[len("http://"):]
	case "data": // the server was given no --data, so this is the default
		return s.served().dir + "/canfield-data"
	case "backup":
		path := s.TempDir() + "/backup.jsonl"
		s.succeed("export", "--data", s.value("data"), path)
		return path
	case "record":
		return s.file("canfield 1\nvariant: double\nseed: vec-0\nplayer: Ada\nmoves: d d\n")
	case "player":
		return s.served().ada.ID
	case "day": // on whose leaderboard {player} is
		var room struct{ Day string }
		s.served().site.Get("/api/v1/rooms/" + s.value("daily-finished")).Into(&room)
		return room.Day
	case "link":
		return s.find(`/link#([^"<\s]+)`, s.ada.Post("/me/link", "").Body)
	case "asset":
		return s.find(`"/static/([^"]+\.css)"`, s.site.Get("/").Body)
	}
	return s.served().situation(name).Code
}

// find gives a pattern's first group.
func (s *scene) find(pattern, text string) string {
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		s.Fatalf("no %s in %.600s", pattern, text)
	}
	return match[1]
}
