package web

import "net/http"

// api lists the routes that answer in JSON, the websocket aside.
func (s *Server) api() map[string]handler {
	return map[string]handler{
		"POST /api/v1/players":      s.createPlayer,
		"GET /api/v1/players/me":    s.getMe,
		"PATCH /api/v1/players/me":  s.renameMe,
		"DELETE /api/v1/players/me": s.deleteMe,

		"POST /api/v1/rooms":                     s.answerWith(http.StatusCreated, s.createRoom),
		"GET /api/v1/rooms":                      s.listRooms,
		"GET /api/v1/rooms/{code}":               s.getRoom,
		"GET /api/v1/rooms/{code}/record":        s.getRecord,
		"GET /api/v1/rooms/{code}/replay/{seat}": s.getReplay,
		"GET /api/v1/rooms/{code}/review/{seat}": s.getReview,
		"POST /api/v1/rooms/{code}/ghost/{seat}": s.answerWith(http.StatusCreated, s.challengeGhost),
		"POST /api/v1/quick/{variant}":           s.answerWith(http.StatusOK, s.quickRace),

		"POST /api/v1/daily/{variant}":                       s.answerWith(http.StatusOK, s.enterDaily),
		"GET /api/v1/daily/{variant}/{date...}":              s.getDaily,
		"GET /api/v1/daily/{variant}/{date}/solution":        s.getSolution,
		"GET /api/v1/daily/{variant}/{date}/solution/replay": s.getSolutionReplay,

		"/api/": noSuchRoute,
	}
}

// pages lists the routes that answer in HTML.
func (s *Server) pages() map[string]handler {
	return map[string]handler{
		"GET /{$}":         s.lobbyPage,
		"GET /parts/races": s.racesPart,
		"POST /new/{what}": s.startFromLobby,
		"POST /name":       s.rename("/", s.backToLobby("name")),
		"GET /join":        s.joinByCode,
		"GET /how-to-play": s.rulesPage,
		"GET /tv":          s.tvPage,

		"GET /r/{code}":               s.roomPage,
		"GET /r/{code}/{$}":           s.roomPage,
		"GET /r/{code}/watch":         s.watchPage,
		"GET /r/{code}/qr.svg":        s.inviteQR,
		"GET /r/{code}/replay":        s.replayPage,
		"GET /r/{code}/ghost/{seat}":  s.ghostPage,
		"POST /r/{code}/ghost/{seat}": s.goTo(s.challengeGhost, readyOnArrival),
		"POST /r/{code}/again":        s.goTo(s.practiseAgain, readyOnArrival),

		"GET /daily":                           s.dailyPage,
		"GET /daily/{which...}":                s.dailyPage,
		"GET /parts/daily/{which...}":          s.dailyPart,
		"POST /daily/{variant}":                s.goTo(s.enterDaily, readyOnArrival),
		"GET /daily/{variant}/{date}/solution": s.solutionPage,

		"GET /me":         s.mePage,
		"POST /me/name":   s.rename("/me", s.backToMe),
		"POST /me/link":   s.ownForm(s.makeLink),
		"POST /me/revoke": s.ownForm(s.revokeLink),
		"POST /me/delete": s.ownForm(s.deleteFromPage),
		"GET /link":       s.linkPage,
		"POST /link":      s.redeemLink,

		"/": noSuchRoute,
	}
}
