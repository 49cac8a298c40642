package config

import "scn/stdlib/trace"

// Price is what a million tokens cost, in the user's own currency.
type Price struct{ Input, Cached, CacheWrite, Output float64 }

// Cost prices one reply. It is nil when there is no price, or the usage is unknown.
func (p *Price) Cost(u *trace.Usage) *float64 {
	if p == nil || u == nil {
		return nil
	}
	fresh := max(u.Input-u.Cached-u.CacheWrite, 0)
	sum := float64(fresh)*p.Input + float64(u.Cached)*p.Cached + float64(u.CacheWrite)*p.CacheWrite + float64(u.Output)*p.Output
	return new(sum / 1e6)
}
