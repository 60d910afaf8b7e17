package main

import (
	"regexp"
	"testing"
)

func TestLinkPrintsACodeOnARunningServerAndAStoppedOne(t *testing.T) {
	t.Chdir(t.TempDir())
	s := startServe(t, anyPort)
	id := regexp.MustCompile(`"id":"(\w+)"`).FindStringSubmatch(s.fetch("POST", "/api/v1/players", `{"name":"Ada"}`))[1]
	link := func() string {
		_, out, _ := call(t, "", "moderate", "link", id)
		return regexp.MustCompile(`(?m)^\w{10}$`).FindString(out)
	}
	codes := []string{link()}
	s.stop()
	codes = append(codes, link())
	s = startServe(t, anyPort)
	for _, code := range codes {
		wantIn(t, s.fetch("POST", "/api/v1/pairings", `{"code":"`+code+`"}`), "200 OK", id)
	}
	wantCall(t, 1, "there is no player", "moderate", "link", "nobody")
}
