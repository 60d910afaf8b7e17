package views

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

func (r Room) searches() bool { return r.Quick && r.own() != nil }

// invites reports whether the room still looks for players.
func (r Room) invites() bool {
	return r.searches() || (!r.solo() && !r.Quick && r.Round == 0 && r.freeSeats() > 0)
}

// managed reports whether the viewer has the host's tools.
func (r Room) managed(frame Frame) bool {
	return r.hosting() && !frame.Watch && !r.solo() && !r.Quick && r.find(func(s Seat) bool { return s.Kind == "ghost" }) == nil
}

func (r Room) removed() (people []Person) {
	for _, u := range r.Unseated {
		if u.Removed {
			people = append(people, u.Person)
		}
	}
	return people
}
