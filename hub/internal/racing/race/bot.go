package race

// BotName is what a bot, or a ghost of one, is called: a word for its level,
// and one for its seat, so that no two in a room are alike.
func BotName(bot *Seat) string {
	manner := map[string]string{"weak": "Easy", "average": "Steady", "strong": "Sharp"}[bot.Level]
	return manner + " " + [MaxSeats]string{"Pip", "Jack", "Ace", "Trey", "Deuce", "Queenie", "Rex", "Joker"}[bot.Number]
}
