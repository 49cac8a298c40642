package claims

import (
	"math/bits"
	"strings"
	"sync"
)

// currencies is a set, since $ and ¥ each stand for several. The empty set means that none is known.
type currencies uint64

func (c currencies) agrees(other currencies) bool { return c == 0 || other == 0 || c&other != 0 }

// String gives the code of one currency, or the symbol that several share.
func (c currencies) String() string {
	rows := strings.Split(currencyNames, "\n")
	names := strings.Fields(rows[min(bits.TrailingZeros64(uint64(c)), len(rows)-1)])
	if bits.OnesCount64(uint64(c)) > 1 {
		return names[1]
	}
	return strings.ToUpper(names[0])
}

// currencyNames has a row for each currency: its code, then its symbols and names.
const currencyNames = `usd $ us$ dollar dollars bucks ドル 米ドル us_dollar us_dollars u.s._dollars
cad $ c$ ca$ dollar dollars ドル カナダドル canadian_dollars
aud $ a$ au$ dollar dollars ドル 豪ドル australian_dollars
nzd $ nz$ dollar dollars ドル
sgd $ s$ dollar dollars ドル singapore_dollars
hkd $ hk$ dollar dollars ドル 香港ドル
twd $ nt$ dollar dollars ドル 元 台湾ドル
mxn $ mx$ peso pesos ペソ
ars $ peso pesos ペソ
clp $ peso pesos ペソ
php ₱ peso pesos ペソ
brl $ r$ reais レアル
eur € euro euros ユーロ
gbp £ pound pounds sterling quid ポンド pounds_sterling british_pounds
jpy ¥ jp¥ yen 円 日本円 japanese_yen
cny ¥ cn¥ rmb yuan renminbi 元 人民元
krw ₩ won ウォン
inr ₹ rs rupee rupees ルピー
pkr rs rupee rupees ルピー
chf franc francs フラン swiss_francs
sek kr krona kronor クローナ
nok kr krone kroner クローネ
dkk kr krone kroner クローネ
pln zł zloty zlotys
czk kč koruna
huf forint forints
thb ฿ baht バーツ
vnd ₫ dong
idr rp rupiah
myr ringgit
ils ₪ shekel shekels
aed dirham dirhams
sar riyal riyals
zar rand
ngn ₦ naira
uah ₴ hryvnia
rub ₽ ruble rubles rouble roubles
btc ₿ bitcoin`

var currencyTable = sync.OnceValue(func() lexicon[currencies] {
	table := lexicon[currencies]{}
	for i, row := range strings.Split(currencyNames, "\n") {
		for name := range strings.FieldsSeq(row) {
			table[strings.ReplaceAll(name, "_", " ")] |= 1 << i
		}
	}
	return table
})

// isCents reports whether a word names the hundredth of a currency.
func isCents(word string) bool { return among(word, "cent cents pence ¢ セント minor") }

// lexicon maps words, phrases and symbols to their meanings.
type lexicon[T any] map[string]T

// longestTerm is the most bytes in a lexicon's key.
const longestTerm = 20

// opening returns the longest term that s opens with, as whole words.
func (l lexicon[T]) opening(s string) (term string, meaning T) {
	for n := min(len(s), longestTerm); n > 0; n-- {
		if n < len(s) && isLetter(s[n-1]) && isLetter(s[n]) {
			continue
		}
		if meaning, ok := l[s[:n]]; ok {
			return s[:n], meaning
		}
	}
	return "", meaning
}

// closing returns the longest term that s ends in, as whole words.
func (l lexicon[T]) closing(s string) (term string, meaning T) {
	for i := max(len(s)-longestTerm, 0); i < len(s); i++ {
		if i > 0 && isLetter(s[i-1]) && isLetter(s[i]) {
			continue
		}
		if meaning, ok := l[s[i:]]; ok {
			return s[i:], meaning
		}
	}
	return "", meaning
}
