package web

import (
	"compress/gzip"
	"net/http"

	"github.com/klauspost/compress/gzhttp"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/static"
)

// handlers has a small type for each feature's routes.
type handlers struct {
	identity identity

	players     playerAPI
	exports     exports
	rooms       roomAPI
	newRooms    newRooms
	replays     replays
	daily       dailyAPI
	socket      *roomSocket
	parties     partyAPI
	partySocket partySocket

	lobby      lobbyPages
	roomPages  roomPages
	partyPages partyPages
	tv         tvPage
	bigScreens bigScreens
	dailyPages dailyPages
	clubs      clubPages
	afterwards afterwards
	me         mePages
	link       linkPages
}

// api lists the routes that answer in JSON, the websockets aside.
func (h handlers) api() map[string]handler {
	n := h.newRooms
	return map[string]handler{
		"POST /api/v1/players":          h.players.create,
		"GET /api/v1/players/me":        h.players.get,
		"PATCH /api/v1/players/me":      h.players.rename,
		"DELETE /api/v1/players/me":     h.players.erase,
		"GET /api/v1/players/me/games":  h.players.games,
		"GET /api/v1/players/me/export": h.exports.download,

		"POST /api/v1/rooms":                        n.answerWith(http.StatusCreated, n.fromJSON),
		"GET /api/v1/rooms":                         h.rooms.list,
		"GET /api/v1/rooms/{code}":                  h.rooms.get,
		"GET /api/v1/rooms/{code}/record":           h.rooms.record,
		"GET /api/v1/rooms/{code}/replay/{seat}":    h.replays.frames,
		"GET /api/v1/rooms/{code}/review/{seat}":    h.replays.review,
		"POST /api/v1/rooms/{code}/ghost/{seat}":    n.answerWith(http.StatusCreated, n.ghost),
		"POST /api/v1/rooms/{code}/practice/{seat}": n.answerWith(http.StatusCreated, n.takeUp),
		"POST /api/v1/quick/{variant}":              n.answerWith(http.StatusOK, n.quick),

		"POST /api/v1/parties":                                 h.parties.create,
		"GET /api/v1/parties/{code}":                           h.parties.get,
		"POST /api/v1/parties/{code}/members":                  h.parties.join,
		"DELETE /api/v1/parties/{code}/members/me":             h.parties.leave,
		"GET /api/v1/parties/{code}/daily/{variant}/{date...}": h.clubs.leaderboard,

		"POST /api/v1/daily/{variant}":                       n.answerWith(http.StatusOK, n.daily),
		"GET /api/v1/daily/{variant}/{date...}":              h.daily.leaderboard,
		"GET /api/v1/daily/{variant}/{date}/solution":        h.daily.solution,
		"GET /api/v1/daily/{variant}/{date}/solution/replay": h.daily.solutionFrames,

		"/api/": noSuchRoute,
	}
}

// pages lists the routes that answer in HTML. A page that one can act from gives
// its visitor a cookie, and a form acts only for the player that its page showed.
func (h handlers) pages() map[string]handler {
	page, form, ownForm, n := h.identity.page, h.identity.form, h.identity.ownForm, h.newRooms
	start := func(room roomMaker, fragment string) handler {
		return form(h.lobby.explain("start", n.goTo(room, fragment)))
	}
	return map[string]handler{
		"GET /{$}":                    page(h.lobby.page),
		"GET /parts/races":            h.lobby.racesPart,
		"POST /new/party":             form(h.lobby.explain("start", h.parties.createFromForm)),
		"POST /new/race":              start(n.raceFromForm, ""),
		"POST /new/quick":             start(n.quickFromForm, ""),
		"POST /new/practice":          start(n.practiceFromForm, readyOnArrival),
		"POST /new/bot":               start(n.botFromForm, readyOnArrival),
		"POST /name":                  ownForm(h.lobby.explain("name", h.lobby.rename)),
		"GET /join":                   page(h.lobby.explain("code", h.lobby.join)),
		"POST /join":                  page(h.lobby.explain("code", h.lobby.join)),
		"GET /how-to-play":            page(rulesPage),
		"GET /parts/lesson/{variant}": lessonPart,
		"GET /tv":                     page(h.tv.page),
		"GET /parts/tv":               h.tv.choices,

		"GET /r/{code}":                  page(h.roomPages.room),
		"GET /r/{code}/{$}":              page(h.roomPages.room),
		"GET /r/{code}/watch":            page(h.roomPages.watch),
		"GET /r/{code}/tv":               h.bigScreens.room,
		"GET /r/{code}/qr.svg":           h.roomPages.inviteQR,
		"GET /r/{code}/replay":           page(h.replays.page),
		"GET /r/{code}/ghost/{seat}":     page(h.replays.ghostPage),
		"POST /r/{code}/ghost/{seat}":    form(n.goTo(n.ghost, readyOnArrival)),
		"POST /r/{code}/practice/{seat}": form(n.goTo(n.takeUp, readyOnArrival)),
		"GET /parts/coach/{code}":        h.afterwards.coachPart,
		"GET /parts/result/{code}":       h.afterwards.dailyPart,
		"POST /r/{code}/again":           form(n.goTo(n.again, readyOnArrival)),

		"GET /p/{code}":        page(h.partyPages.page),
		"GET /p/{code}/{$}":    page(h.partyPages.page),
		"GET /p/{code}/tv":     h.bigScreens.party,
		"GET /p/{code}/qr.svg": h.partyPages.inviteQR,

		"POST /new/club":         form(h.clubs.create),
		"GET /p/{code}/daily":    page(h.clubs.page),
		"POST /p/{code}/daily":   form(h.clubs.join),
		"GET /parts/club/{code}": h.clubs.part,

		"GET /daily":                           page(h.dailyPages.page),
		"GET /daily/{which...}":                page(h.dailyPages.page),
		"GET /parts/daily/{which...}":          h.dailyPages.part,
		"POST /daily/{variant}":                form(h.dailyPages.play(n.goTo(n.daily, readyOnArrival))),
		"GET /daily/{variant}/{date}/solution": h.dailyPages.solution,

		"GET /me":         page(h.me.page),
		"GET /me/export":  h.exports.download,
		"POST /me/name":   ownForm(h.me.rename),
		"POST /me/link":   ownForm(h.me.makeLink),
		"POST /me/revoke": ownForm(h.me.revoke),
		"POST /me/delete": h.me.erase,
		"GET /link":       page(h.link.page),
		"POST /link":      h.link.redeem,

		"/": noSuchRoute,
	}
}

func (h handlers) routes(g *gate, ready http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", liveness)
	mux.Handle("GET /readyz", ready)
	// A browser fetches each file once, so they are worth making as small as can be. These options are valid.
	smallest, _ := gzhttp.NewWrapper(gzhttp.MinSize(200), gzhttp.CompressionLevel(gzip.BestCompression), gzhttp.PreferZstd(false))
	mux.Handle("GET /static/", smallest(static.Handler()))
	mux.Handle("GET /favicon.ico", http.RedirectHandler(static.URL("icon.svg"), http.StatusFound))

	mux.Handle("GET /api/v1/rooms/{code}/ws", g.serve(h.socket.open, (*call).failJSON))
	mux.Handle("GET /api/v1/parties/{code}/ws", g.serve(h.partySocket.open, (*call).failJSON))
	for pattern, handle := range h.api() {
		mux.Handle(pattern, gzhttp.GzipHandler(g.serve(handle, (*call).failJSON)))
	}
	for pattern, handle := range h.pages() {
		mux.Handle(pattern, gzhttp.GzipHandler(g.serve(handle, (*call).failPage)))
	}
	return mux
}

func noSuchRoute(c *call) error {
	if c.onOverlay() { // a mistyped address may still hold a code
		return refusal.ForPrograms(refusal.NotFound, "there is nothing at this address")
	}
	return refusal.ForPrograms(refusal.NotFound, "there is nothing at %s %.80s", c.Method, c.URL.Path)
}
