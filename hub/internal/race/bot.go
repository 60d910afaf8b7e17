package race

// BotName is what a bot, or a ghost of one, is called.
func BotName(bot Entrant) string {
	return map[string]string{"weak": "Easy Pip", "average": "Steady Jack", "strong": "Sharp Ace"}[bot.Level]
}
