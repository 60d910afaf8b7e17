// Package scaletest checks that time and memory keep in proportion. Its tests
// measure the whole process, so they have one of their own.
package scaletest
