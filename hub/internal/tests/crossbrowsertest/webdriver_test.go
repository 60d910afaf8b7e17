//go:build linux

package crossbrowsertest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// object is a JSON object.
type object = map[string]any

// endpoint is the URL of a WebDriver server, or of one of its sessions.
type endpoint string

// call sends a command, and decodes its value into result unless that is nil.
func (e endpoint) call(method, path string, parameters object, result any) error {
	var body bytes.Buffer
	if parameters != nil {
		if err := json.NewEncoder(&body).Encode(parameters); err != nil {
			return err
		}
	}
	request, err := http.NewRequest(method, string(e)+path, &body)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Close = true
	response, err := (&http.Client{Timeout: testkit.Patience}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s %s: %.500s", method, path, answer)
	}
	return json.Unmarshal(answer, &struct{ Value any }{result})
}

// newSession waits for a driver that is starting, and has it run a browser until the test ends.
func newSession(t *testing.T, driver endpoint, capabilities object) endpoint {
	t.Helper()
	testkit.Eventually(t, "the driver answers", func() bool { return driver.call(http.MethodGet, "/status", nil, nil) == nil })
	var made struct {
		SessionID    string
		Capabilities struct{ BrowserName, BrowserVersion string }
	}
	testkit.Must(t, driver.call(http.MethodPost, "/session", object{"capabilities": object{"alwaysMatch": capabilities}}, &made))
	t.Log(made.Capabilities.BrowserName, made.Capabilities.BrowserVersion)
	session := driver + "/session/" + endpoint(made.SessionID)
	t.Cleanup(func() {
		if err := session.call(http.MethodDelete, "", nil, nil); err != nil {
			t.Errorf("the browser did not close: %v", err)
		}
	})
	return session
}
