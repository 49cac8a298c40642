package trace

// Expense is what some requests took.
type Expense struct {
	Usage    *Usage   `json:"usage"` // nil when unknown
	Requests int      `json:"requests"`
	Cost     *float64 `json:"cost"` // nil when unknown
}

// NoExpense is known to be nothing.
func NoExpense() Expense { return Expense{Usage: new(Usage), Cost: new(0.0)} }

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
