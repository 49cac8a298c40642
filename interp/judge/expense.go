package judge

import "scn/stdlib/trace"

// Expense is what some grades took.
type Expense struct {
	Requests int          `json:"requests"` // retries included
	Usage    *trace.Usage `json:"usage"`    // nil when unknown
	Cost     *float64     `json:"cost"`     // nil when unknown
}

// NoExpense is known to be nothing.
func NoExpense() Expense { return Expense{Usage: new(trace.Usage), Cost: new(0.0)} }

// Add counts more. A sum with an unknown part is unknown.
func (e *Expense) Add(more Expense) {
	e.Requests += more.Requests
	if e.Usage != nil && more.Usage != nil {
		e.Usage.Add(*more.Usage)
	} else {
		e.Usage = nil
	}
	if e.Cost != nil && more.Cost != nil {
		*e.Cost += *more.Cost
	} else {
		e.Cost = nil
	}
}
