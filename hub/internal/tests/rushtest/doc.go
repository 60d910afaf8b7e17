// Package rushtest counts the work that rushes and floods cause: writes, commits and bytes.
package rushtest
