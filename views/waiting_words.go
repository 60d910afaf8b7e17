package views

// calledClosing is how many milliseconds racers have once time is called.
const calledClosing = 30_000

// holdingUp names those whom a waiting room waits for, the viewer aside.
func (r Room) holdingUp() []string {
	names := r.names(func(s Seat) bool { return !s.Ready && !r.isOwn(s) })
	for _, u := range r.Unseated {
		if u.Awaited {
			names = append(names, u.labelled())
		}
	}
	return names
}

func (r Room) othersAreReady() bool {
	return len(r.holdingUp()) == 0 && r.find(func(s Seat) bool { return s.Kind == "human" && !r.isOwn(s) }) != nil
}

// waitingFor says why the countdown has not begun, to someone who has done their part.
func (r Room) waitingFor() string {
	switch names := r.holdingUp(); {
	case len(names) > 0:
		return "Waiting for " + listed(names, namesInASentence) + "."
	case r.leftAlone():
		return "Nobody else is here."
	case r.own() != nil && len(r.Seats) == 1:
		return "Waiting for friends to join."
	case r.hosting():
		return map[bool]string{true: "Everyone here is ready.", false: "Waiting for friends to join."}[len(r.Seats) > 0]
	}
	return "Waiting for " + isolate(r.hostName()) + " to start."
}

// hostMayStart reports whether the host has someone to start with, or has waited for someone.
func (r Room) hostMayStart() bool {
	if own := r.own(); own != nil && own.Ready {
		return len(r.Seats) > 1 || len(r.holdingUp()) > 0 || r.leftAlone()
	}
	return r.find(func(s Seat) bool { return s.Ready && s.Kind == "human" }) != nil
}

// leftAlone reports whether the viewer is the last of a party, and not the first.
func (r Room) leftAlone() bool {
	own := r.own()
	return own != nil && len(r.Seats) == 1 && r.Round != 0 && (r.Round > 1 || r.Owner != own.Player)
}

func (r Room) startLabel() string {
	if len(r.holdingUp()) > 0 {
		return "Start without them"
	}
	return "Start now"
}

// callable reports whether calling time would end a running race sooner.
func (r Room) callable() bool {
	return r.Phase == "racing" && !r.solo() && !r.Quick && (r.EndsAt == 0 || r.EndsAt > r.Now+calledClosing) &&
		r.find(func(s Seat) bool { return s.Kind == "human" && !s.done() && !r.isOwn(s) }) != nil
}

// timeCalled reports whether the closing clock was started by hand.
func (r Room) timeCalled() bool {
	won := r.find(func(s Seat) bool {
		return s.Status == "won" && r.EndsAt == r.StartsAt+s.Milli+int64(r.Options.Closing)*1000
	})
	return r.Closes && won == nil
}

// playOn tells those who still play what a win means for them.
func (r Room) playOn() string {
	if r.Closes && !r.timeCalled() {
		return "You have " + span(r.Options.Closing) + " to play for your place."
	}
	return "Play on for your place."
}

// stillPlaying says whom a running race waits for.
func (r Room) stillPlaying() string {
	onlyMachines := r.onlyMachinesPlay()
	return "Still playing: " + listed(r.names(func(s Seat) bool { return !s.done() && (s.Kind == "human" || onlyMachines) }), namesInASentence) + "."
}
