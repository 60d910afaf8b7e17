package replica

import (
	"context"

	"golang.org/x/sync/semaphore"

	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
)

// publisher runs a machine's publications outside the replica's lock. The node
// that stores news owes its publication.
type publisher struct {
	log     *log
	id      string
	logLock *semaphore.Weighted
	task    *background.Task

	// running is held throughout a publication, and guards the log's counts as
	// they were at the last that succeeded. A news of 0 calls for everything.
	running      *semaphore.Weighted
	news, resets int

	// These belong to logLock. confirmed is the log's news when nothing was last owed.
	owed      bool
	confirmed int
}

// owe is called under logLock. The task sees to it, if the caller does not.
func (p *publisher) owe() {
	p.owed = true
	p.task.Wake()
}

// publish returns once the state, as it is when it is called, has been published.
func (p *publisher) publish(ctx context.Context, everything bool) error {
	if err := p.running.Acquire(ctx, 1); err != nil {
		return err
	}
	defer p.running.Release(1)
	if everything {
		p.news = 0
	}
	if err := p.logLock.Acquire(ctx, 1); err != nil {
		return err
	}
	l := p.log
	news, resets, over := l.news, l.resets, l.machine.Over()
	if !l.exists() || news == p.news {
		p.logLock.Release(1)
		return nil
	}
	if !p.owed {
		p.owe() // so that the task confirms it
	}
	publication := l.machine.Publication(l.config.Runner.Now(), p.news == 0 || resets != p.resets)
	p.logLock.Release(1)

	err := publication(ctx)
	if err == nil && over {
		err = l.config.Schedule.Remove(ctx, p.id)
	}
	if err != nil {
		p.news = 0 // some of it may have been written
		return err
	}
	p.news, p.resets = news, resets
	return nil
}

// settle is the task. After publishing it reads the log again, since its writes
// may have overtaken another node's, for news that came later.
func (p *publisher) settle(ctx context.Context) {
	ctx, cancel := p.log.config.Runner.Bound(ctx)
	defer cancel()
	err := p.publish(ctx, false)
	if err == nil {
		err = p.confirm(ctx)
	}
	if err != nil {
		p.task.WakeIn(background.RetryAfter)
	}
}

func (p *publisher) confirm(ctx context.Context) error {
	if err := p.running.Acquire(ctx, 1); err != nil {
		return err
	}
	defer p.running.Release(1)
	if err := p.logLock.Acquire(ctx, 1); err != nil {
		return err
	}
	defer p.logLock.Release(1)
	if err := p.log.catchUp(ctx); err != nil {
		return err
	}
	p.owed = p.log.exists() && p.log.news != p.news
	if p.owed {
		p.task.Wake()
	} else {
		p.confirmed = p.log.news
	}
	return nil
}
