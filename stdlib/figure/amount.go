package figure

import (
	"math/big"
	"regexp"
	"strings"
	"unicode/utf8"
)

// longestAmount is the most bytes that are read as a number, since exact arithmetic on more takes long.
const longestAmount = 400

// The ways of writing a number's digits. A comma before exactly three digits groups thousands.
var (
	ungrouped    = regexp.MustCompile(`^(?:(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|\.[0-9]+)(?:e[+-][0-9]{1,3})?$`)
	grouped      = regexp.MustCompile(`^[1-9][0-9]*(?:(?:[,，'][0-9]{3})+|(?:,[0-9]{2})+,[0-9]{3})(?:\.[0-9]+)?$`) // 1,200.50, and India's 1,20,000
	decimalComma = regexp.MustCompile(`^(?:[1-9][0-9]*(?:[.,][0-9]{3})*,[0-9]{1,2}|0,[0-9]+|[1-9][0-9]{0,2}(?:\.[0-9]{3}){2,})$`)

	betweenCommas = regexp.MustCompile(`[^,，]+`)
	myriadPart    = regexp.MustCompile(`^([0-9][0-9.,，]*[0-9]|[0-9])?(百|千|万|億|兆)?`)
	scaleWord     = regexp.MustCompile(`^(?: ?(thousand|million|billion|trillion)|(k|bn))\b`)
)

// amount reads a cluster of digits and marks as one number.
func amount(digits string) (*big.Rat, bool) {
	switch {
	case len(digits) > longestAmount:
		return nil, false
	case ungrouped.MatchString(digits):
	case grouped.MatchString(digits):
		digits = without(digits, ",，'")
	case decimalComma.MatchString(digits):
		whole, fraction := digits, "0"
		if comma := strings.LastIndexByte(digits, ','); comma >= 0 {
			whole, fraction = digits[:comma], digits[comma+1:]
		}
		digits = without(whole, ".,") + "." + fraction
	default:
		return nil, false
	}
	return new(big.Rat).SetString(digits)
}

func without(text, marks string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(marks, r) }), "")
}

func scale(word string) *big.Rat {
	factor := map[string]int64{
		"百": 1e2, "千": 1e3, "万": 1e4, "億": 1e8, "兆": 1e12,
		"k": 1e3, "thousand": 1e3, "million": 1e6, "bn": 1e9, "billion": 1e9, "trillion": 1e12,
	}[word]
	return big.NewRat(factor, 1)
}

// withMyriads reads on through Japanese multipliers, as in 3億5千万 or 1万2000, from a first number that ends at end.
func withMyriads(first *big.Rat, text string, end int) (value *big.Rat, newEnd int) {
	if end == len(text) || text[end] < utf8.RuneSelf {
		return first, end
	}
	// 百 and 千 multiply the digits before them. 万, 億 and 兆 multiply all since the last of their kind.
	total, group, digits := new(big.Rat), new(big.Rat), first
	for start := end; end-start < longestAmount; {
		found := myriadPart.FindStringSubmatch(text[end:])
		if found[1] != "" {
			more, ok := amount(found[1])
			if !ok || digits.Sign() != 0 || end == start {
				break
			}
			digits = more
		}
		end += len(found[0])
		if found[2] == "" {
			break
		}
		if found[2] == "百" || found[2] == "千" {
			group.Add(group, digits.Mul(digits, scale(found[2])))
		} else {
			total.Add(total, group.Mul(group.Add(group, digits), scale(found[2])))
			group = new(big.Rat)
		}
		digits = new(big.Rat)
	}
	return total.Add(total, group.Add(group, digits)), end
}
