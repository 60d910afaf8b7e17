package race

var (
	botManners = map[string]string{"weak": "Easy", "average": "Steady", "strong": "Sharp"}
	botNames   = [...]string{"Pip", "Jack", "Ace", "Trey", "Deuce", "Queenie", "Rex", "Joker"}
)

// Every seat has a name.
const _ = uint(len(botNames) - MaxSeats)

// BotName is what a bot, or a ghost of one, is called: a word for its level,
// and one for its seat, so that no two in a room are alike.
func BotName(level string, seat int) string { return botManners[level] + " " + botNames[seat] }
