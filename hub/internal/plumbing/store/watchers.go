package store

import (
	"slices"
	"sync"
)

// Watchers keeps a Store's watches. The zero value is ready to use.
type Watchers struct {
	mu    sync.Mutex
	byLog map[string][]*func(Notice)
}

// Add registers notify.
func (w *Watchers) Add(log string, notify func(Notice)) (remove func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byLog == nil {
		w.byLog = map[string][]*func(Notice){}
	}
	w.byLog[log] = append(w.byLog[log], &notify)
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		// Notify may be reading the old slice.
		rest := slices.DeleteFunc(slices.Clone(w.byLog[log]), func(f *func(Notice)) bool { return f == &notify })
		w.byLog[log] = rest
		if len(rest) == 0 {
			delete(w.byLog, log)
		}
	}
}

// Has reports whether a log has a watcher.
func (w *Watchers) Has(log string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.byLog[log]) > 0
}

// Notify calls each of a log's watchers.
func (w *Watchers) Notify(log string, notice Notice) {
	w.mu.Lock()
	watchers := w.byLog[log]
	w.mu.Unlock()
	for _, notify := range watchers {
		(*notify)(notice)
	}
}
