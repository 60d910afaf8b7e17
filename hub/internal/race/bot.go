package race

// BotName is what a bot, or a ghost of one, is called.
func BotName(bot Entrant) string {
	return map[string]string{"easy": "Pip", "medium": "Jack", "hard": "Ace"}[bot.Level]
}
