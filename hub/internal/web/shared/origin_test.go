package shared

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

var behindTen = newOrigins(nil, []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")})

func requestFrom(peer, headers string) *http.Request {
	r := httptest.NewRequest(http.MethodGet, "http://inner/", nil)
	r.RemoteAddr = peer
	for line := range strings.Lines(headers) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		r.Header.Add(name, value)
	}
	return r
}

func TestClientIsTheNearestAddressThatIsNoProxy(t *testing.T) {
	testkit.Want(t, "from no proxy", behindTen.clientOf(requestFrom("[::ffff:192.0.2.1]:1", "X-Forwarded-For: 192.0.2.2")), "192.0.2.1")
	for want, forms := range map[string][]string{
		"192.0.2.1": {
			"X-Forwarded-For: 192.0.2.3, 192.0.2.1, 10.0.0.2", "X-Forwarded-For: 192.0.2.3\nX-Forwarded-For: 192.0.2.1",
			"X-Forwarded-For: 192.0.2.1:443", "X-Forwarded-For: 192.0.2.1:50123,10.0.0.2:1", "X-Forwarded-For: ::ffff:192.0.2.1",
			"Forwarded: for=192.0.2.1", `Forwarded: for=192.0.2.3, proto=https; For="192.0.2.1:_port";by=10.0.0.1`,
			`Forwarded: for="192.0.2.3, for=192.0.2.1`, "X-Real-IP: 192.0.2.1",
			"Forwarded: for=192.0.2.3\nX-Real-IP: 192.0.2.3\nX-Forwarded-For: 192.0.2.1",
		},
		"2001:db8::/64": {
			"X-Forwarded-For: 2001:db8::7", "X-Forwarded-For: [2001:db8::7]", "X-Forwarded-For: [2001:db8::7]:443",
			"X-Forwarded-For: 2001:db8::7:50123", "X-Forwarded-For: 2001:db8:0:0:1:2:3:4:443", `Forwarded: for="[2001:db8::7]:4711"`,
		},
		"10.0.0.1": {"", "X-Forwarded-For: 192.0.2.3, unknown", "Forwarded: for=192.0.2.3, for=_hidden", "Forwarded: for=192.0.2.3, proto=https"},
	} {
		for _, headers := range forms {
			testkit.Want(t, headers, behindTen.clientOf(requestFrom("10.0.0.1:1", headers)), want)
		}
	}
}

func TestOriginIsWhatTheFarthestProxyWasAskedFor(t *testing.T) {
	for headers, want := range map[string]string{
		"": "http://inner", "X-Forwarded-Proto: HTTPS": "https://inner", "X-Forwarded-Proto: https, http": "https://inner",
		"X-Forwarded-Proto: wss": "https://inner", "X-Forwarded-Proto: ws": "http://inner",
		"X-Forwarded-Host: cards.example, inner":                      "http://cards.example",
		`Forwarded: for=192.0.2.1;host="cards.example:8";proto=https`: "https://cards.example:8",
	} {
		testkit.Want(t, headers, behindTen.originOf(requestFrom("10.0.0.1:1", headers)), want)
		testkit.Want(t, "from no proxy", behindTen.originOf(requestFrom("192.0.2.1:1", headers)), "http://inner")
	}
}
