//go:build unix

package faulttest

import (
	"crypto/tls"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// startProxy runs nginx on the documented configuration, with only its
// addresses, its paths and its log's level changed.
func startProxy(t *testing.T, program string, certificate *testkit.Certificate, f *fleet) (plain, secure nodetest.Site) {
	documented, err := os.ReadFile("../../../../docs/deploy/nginx.conf")
	testkit.Must(t, err)
	dir, plainAddr, secureAddr := t.TempDir(), testkit.FreeAddr(t), testkit.FreeAddr(t)
	config := strings.NewReplacer(
		"node1:8080", strings.TrimPrefix(f.site(0).URL, "http://"), "node2:8080", strings.TrimPrefix(f.site(1).URL, "http://"),
		"listen 80", "listen "+plainAddr, "listen 443", "listen "+secureAddr, "stderr crit", "stderr notice",
		"/etc/nginx/tls/cert.pem", certificate.File, "/etc/nginx/tls/key.pem", certificate.KeyFile,
		"http {", "http { client_body_temp_path a; proxy_temp_path b; fastcgi_temp_path c; uwsgi_temp_path d; scgi_temp_path e;",
	).Replace(string(documented))
	path := filepath.Join(dir, "nginx.conf")
	testkit.Must(t, os.WriteFile(path, []byte(config), 0o600))
	cmd := exec.Command(program, "-p", dir, "-c", path, "-e", "stderr", "-g", "daemon off; pid nginx.pid;")
	process, _, err := testkit.StartProcess(t, regexp.MustCompile("start worker process"), cmd)
	testkit.Must(t, err)
	t.Cleanup(func() { process.Stop(syscall.SIGTERM) }) // SIGKILL would leave its workers
	return nodetest.Site{T: t, URL: "http://" + plainAddr}, nodetest.Site{T: t, URL: "https://" + secureAddr}
}

func TestDocumentedProxy(t *testing.T) {
	program, certificate := testkit.Program(t, "nginx", "/usr/sbin/nginx"), testkit.NewCertificate(t)
	// Before Parallel, while no other test uses the transport.
	http.DefaultTransport.(*http.Transport).TLSClientConfig = &tls.Config{RootCAs: certificate.Pool}
	t.Parallel()
	takeTurn(t)
	f := startFleet(t, 2, onRedis(t), "--trusted-proxies=127.0.0.1")
	plain, site := startProxy(t, program, certificate, f)
	want(t, "redirect", plain.Get("/daily").Want(http.StatusPermanentRedirect).Header.Get("Location"), "https://127.0.0.1/daily")
	want(t, "the cookie is Secure", strings.Contains(site.Get("/").Want(http.StatusOK).Header.Get("Set-Cookie"), "; Secure"), true)
	site.With("Origin", "https://elsewhere.example").Post("/api/v1/players", "").Want(http.StatusForbidden)

	site = site.With("Origin", site.URL)
	c := nodetest.Race(racetest.WinOption, site.Player("Ada"), site.Player("Bo"))
	c[0].Play(racetest.WinLine[:50]...)
	f.nodes[0].Stop(syscall.SIGTERM)
	ada, bo := c[0].Open(c[0].Code), c[1].Open(c[1].Code)
	want(t, "moves, through the node that is left", ada.Own().N, 50)
	ada.Play(racetest.WinLine[50:]...)
	want(t, "status", bo.Send("stop").Phase("finished").Seats[0].Status, "won")
	f.nodes[1].Signal(syscall.SIGTERM)
	want(t, "close code", bo.Closed(), socket.Restart)
}
