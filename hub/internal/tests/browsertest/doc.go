// Package browsertest plays the product in real Chromium. It has only tests.
package browsertest
