package race

var (
	botManners = map[string]string{"weak": "Easy", "average": "Steady", "strong": "Sharp"}
	botNames   = [...]string{
		"Pip", "Jack", "Ace", "Trey", "Deuce", "Queenie", "Rex", "Joker", "Cater", "Cinque",
		"Sice", "Knave", "Tenace", "Talon", "Riffle", "Cutter", "Dealer", "Shuffle", "Spade", "Clover",
		"Heart", "Diamond", "Whist", "Rummy", "Euchre", "Piquet", "Crib", "Bridge", "Skat", "Tarot",
		"Ombre", "Bezique", "Faro", "Brag", "Snap", "Nap", "Loo", "Gin", "Meld", "Trick",
		"Ruff", "Slam", "Bower", "Kitty", "Ante", "Bluff", "Flush", "Gambit", "Finesse", "Patience",
	}
)

// Every seat has a name.
const _ = uint(len(botNames) - MaxSeats)

// BotName is what a bot, or a ghost of one, is called: a word for its level, and
// one for its number, so that no two in a room are alike.
func BotName(level string, number int) string { return botManners[level] + " " + botNames[number] }
