package rules

// Play makes a move and all that then happens by itself. An illegal move
// changes nothing, and the error says why in a player's words.
func (p *Position) Play(m Move) error {
	if why := p.check(m); why != allowed {
		return p.explain(m, why)
	}
	p.apply(m)
	p.settle(nil)
	return nil
}

// apply moves the cards, unchecked.
func (p *Position) apply(m Move) {
	switch {
	case m == Draw:
		p.draw()
	case m.to() == foundation:
		card := p.pop(m.from())
		p.foundations[p.foundationFor(card)] = card
		p.home++
	case m.wholeColumn():
		var carried [maxCards]Card
		n := copy(carried[:], p.column(m.from()))
		p.cut(m.from(), uint8(n))
		p.push(m.to(), carried[:n]...)
	default:
		p.push(m.to(), p.pop(m.from()))
	}
}

func (p *Position) draw() {
	if p.wasteLen == p.talonLen {
		p.wasteLen = 0
	} else {
		p.wasteLen = min(p.wasteLen+p.spec.draw, p.talonLen)
	}
}

// settle plays what happens by itself, and adds it to auto unless that is nil.
func (p *Position) settle(auto *[]Move) {
	for m := p.nextAutomatic(); m != 0; m = p.nextAutomatic() {
		p.applyNoted(m, auto)
	}
	if p.reserveLen > 0 || p.talonLen > 0 {
		return
	}
	trial := *p
	trial.sendHome(nil)
	if trial.Won() {
		p.sendHome(auto)
	}
}

// sendHome plays foundation moves from the columns until none is left.
func (p *Position) sendHome(auto *[]Move) {
	for m := p.nextHome(); m != 0; m = p.nextHome() {
		p.applyNoted(m, auto)
	}
}

func (p *Position) applyNoted(m Move, auto *[]Move) {
	p.apply(m)
	if auto != nil {
		*auto = append(*auto, m)
	}
}

// nextAutomatic fills an empty column from the reserve or sends a base card up.
func (p *Position) nextAutomatic() Move {
	for c := firstColumn; c <= p.lastColumn() && p.reserveLen > 0; c++ {
		if len(p.column(c)) == 0 {
			return newMove(reserve, c)
		}
	}
	if p.spec.autoBase {
		for _, source := range [...]pile{1, 2, 3, 4, 5, reserve, waste} {
			if card := p.top(source); card != 0 && card.rank() == p.base {
				return newMove(source, foundation)
			}
		}
	}
	return 0
}

// nextHome is the next step of the automatic finish.
func (p *Position) nextHome() Move {
	for c := firstColumn; c <= p.lastColumn(); c++ {
		if card := p.top(c); card != 0 && p.foundationFor(card) >= 0 {
			return newMove(c, foundation)
		}
	}
	return 0
}
