package main

import (
	"net/http"
	"net/http/pprof"

	"github.com/canfield-race/canfield/hub"
)

// monitor is what --metrics-addr serves. It leaves out pprof's cmdline, which
// can hold the Redis password.
func monitor(service *hub.Hub) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", service.Metrics())
	mux.HandleFunc("GET /debug/pprof/", pprof.Index)
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("GET /debug/pprof/trace", pprof.Trace)
	return mux
}
