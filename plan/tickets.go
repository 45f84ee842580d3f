package plan

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/plan/internal/card"
)

var ticketKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b[A-Z][A-Z\d]+-\d+\b`) })

// addTickets lets a ticket's key, such as BILL-101, stand for the cards that have it in their title or alone after a label.
func (r *resolver) addTickets() {
	for _, s := range r.slices {
		written := []string{s.Title}
		for _, l := range s.card.Loose {
			if l.Label != "" && !strings.Contains(strings.TrimSpace(l.Rest), " ") {
				written = append(written, l.Rest)
			}
		}
		written = slices.DeleteFunc(written, func(text string) bool { return !strings.Contains(text, "-") })
		for _, ticket := range ticketKey().FindAllString(strings.Join(written, " "), -1) {
			key := card.Key(ticket)
			if isID := r.shapes[card.Shape(ticket)]; !isID && !has(r.tickets[key], s) {
				r.tickets[key] = append(r.tickets[key], s)
			}
		}
	}
}
