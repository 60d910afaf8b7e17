//go:build linux

package crossbrowsertest

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// firefox starts the browser until the test ends.
func firefox(t *testing.T) endpoint {
	t.Helper()
	browser := testkit.Program(t, "firefox-esr", "firefox")
	driver := startDriver(t, testkit.Program(t, "geckodriver"), "--websocket-port=0")
	prefs := object{"network.dns.disabled": true} // keeps it from calling its maker's services
	return newSession(t, driver, object{"moz:firefoxOptions": object{"binary": browser, "prefs": prefs}})
}

// webKit starts WebKitGTK's MiniBrowser until the test ends.
func webKit(t *testing.T) endpoint {
	t.Helper()
	program := testkit.Program(t, "WebKitWebDriver")
	debian, _ := filepath.Glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser") // the pattern is valid
	browser := testkit.Program(t, append([]string{"MiniBrowser"}, debian...)...)
	return newSession(t, startDriver(t, program), object{"webkitgtk:browserOptions": object{"binary": browser, "args": []string{"--automation"}}})
}

// startDriver runs a WebDriver server with a display and a home folder of its own.
func startDriver(t *testing.T, program string, args ...string) endpoint {
	t.Helper()
	home, display, addr := testkit.ShortDir(t), startDisplay(t), testkit.FreeAddr(t)
	_, port, _ := net.SplitHostPort(addr)
	cmd := exec.Command(program, append(args, "--port="+port)...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home, "DISPLAY=" + display, "NO_AT_BRIDGE=1", "DBUS_SESSION_BUS_ADDRESS=disabled:"}
	var output strings.Builder
	cmd.Stdout, cmd.Stderr = &output, &output
	// The browser's processes share the driver's group, and end with it.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	cmd.WaitDelay = testkit.Patience
	testkit.Must(t, cmd.Start())
	t.Cleanup(func() {
		testkit.Must(t, syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL))
		_ = cmd.Wait() // it was killed
		if t.Failed() {
			t.Logf("%s printed:\n%s", program, &output)
		}
	})
	return endpoint("http://" + addr)
}

// startDisplay runs an X server, and gives its name. A browser does not outlive
// its display, so none is left even by a test that is killed.
func startDisplay(t *testing.T) string {
	t.Helper()
	cmd := exec.Command(testkit.Program(t, "Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset")
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	server, number, err := testkit.StartProcess(t, regexp.MustCompile(`^\d+$`), cmd)
	testkit.Must(t, err)
	t.Cleanup(func() { server.Stop(syscall.SIGTERM) }) // so that it removes its socket
	return ":" + number[0]
}
