package daily

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

var (
	compactDate = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)$`)
	utcTime     = regexp.MustCompile(`(\d)t\d\d:\d\d(:[\d.]+)?z$`)
	dateParts   = regexp.MustCompile(`\d+|[a-z]+`)
	fillers     = strings.Fields("st nd rd th of the")
	weekdays    = strings.Fields("monday tuesday wednesday thursday friday saturday sunday")
	months      = strings.Fields("january february march april may june july august september october november december")
)

// ParseDay reads a date in any usual spelling that has one meaning, such as
// 2026-12-25, 25.12.2026, Dec 25th 2026 or yesterday. It refuses one that is
// ambiguous, impossible or after today, and says which.
func ParseDay(typed string, today Day) (Day, error) {
	text := strings.Trim(strings.ToLower(norm.NFKC.String(typed)), " ./")
	switch text {
	case "today":
		return today, nil
	case "yesterday":
		return today.Add(-1), nil
	case "tomorrow":
		text = string(today.Add(1))
	}
	numbers, month, ok := splitDate(compactDate.ReplaceAllString(utcTime.ReplaceAllString(text, "$1"), "$1 $2 $3"))
	if !ok {
		return "", refusal.New(refusal.BadRequest, "refusal.date.unreadable", "typed", refusal.Quote(typed), "today", today)
	}
	year, month, day, why := arrange(numbers, month)
	if why != "" {
		return "", refusal.New(refusal.BadRequest, why, "typed", refusal.Quote(typed), "today", today)
	}
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if date.Year() != year || int(date.Month()) != month || date.Day() != day {
		return "", refusal.New(refusal.BadRequest, "refusal.date.impossible", "typed", refusal.Quote(typed))
	}
	if DayOf(date.UnixMilli()) > today {
		return "", refusal.New(refusal.NotFound, "refusal.date.future", "day", DayOf(date.UnixMilli()), "today", today)
	}
	return DayOf(date.UnixMilli()), nil
}

// splitDate finds three numbers, or two and a month's name.
func splitDate(text string) (numbers []string, month int, ok bool) {
	for _, part := range dateParts.FindAllString(text, -1) {
		abbreviates := func(word string) bool { return len(part) >= 3 && strings.HasPrefix(word, part) }
		switch named := slices.IndexFunc(months, abbreviates) + 1; {
		case part[0] <= '9' && len(part) <= 4:
			numbers = append(numbers, part)
		case named > 0 && month == 0:
			month = named
		case !slices.Contains(fillers, part) && !slices.ContainsFunc(weekdays, abbreviates):
			return nil, 0, false
		}
	}
	return numbers, month, len(numbers) == 3-min(month, 1)
}

// arrange says which number is which, or gives the message on why that cannot be told.
func arrange(numbers []string, named int) (year, month, day int, ambiguous string) {
	values := make([]int, len(numbers))
	for i, number := range numbers {
		values[i], _ = strconv.Atoi(number) // at most four digits
	}
	last := len(numbers) - 1
	switch yearFirst := len(numbers[0]) == 4; {
	case !yearFirst && len(numbers[last]) != 4:
		return 0, 0, 0, "refusal.date.noYear"
	case named != 0 && yearFirst:
		return values[0], named, values[1], ""
	case named != 0:
		return values[1], named, values[0], ""
	case yearFirst:
		return values[0], values[1], values[2], ""
	case values[0] == values[1] || max(values[0], values[1]) > 12:
		return values[2], min(values[0], values[1]), max(values[0], values[1]), ""
	}
	return 0, 0, 0, "refusal.date.whichMonth"
}
