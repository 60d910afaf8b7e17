// Package crossbrowsertest plays a short race in real Firefox and WebKit, which
// it drives over W3C WebDriver. It has only tests. Chromium's are in browsertest.
package crossbrowsertest
