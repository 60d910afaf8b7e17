// Package sourcetest reads the source, and holds it to the project's rules of size and of words.
package sourcetest
