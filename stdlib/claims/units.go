package claims

import (
	"slices"
	"strings"
	"sync"
)

// unit is a unit of measure. A value in it is (value + offset) × size in its dimension's base unit.
type unit struct {
	dimension    dimension
	size, offset float64
}

type dimension uint8

const (
	duration dimension = iota + 1
	distance
	weight
	volume
	temperature
	storage
	speed
)

// The sizes of the units of duration.
const (
	minute = 60
	hour   = 60 * minute
	day    = 24 * hour
	week   = 7 * day
	year   = 365 * day
	month  = year / 12
)

// to converts a value in u.
func (u unit) to(other unit, value float64) float64 {
	return (value+u.offset)*u.size/other.size - other.offset
}

func (u unit) String() string {
	i := slices.IndexFunc(units(), func(named namedUnit) bool { return named.unit == u })
	name, _, _ := strings.Cut(units()[i].names, " ")
	return name
}

type namedUnit struct {
	unit
	names string // the first is for messages, and an underscore stands for a space
}

// units lists every unit. A name in several rows has several readings.
var units = sync.OnceValue(func() []namedUnit {
	return []namedUnit{
		{unit{duration, 0.001, 0}, "ms millis millisecond milliseconds ミリ秒"},
		{unit{duration, 1, 0}, "seconds s sec secs second 秒 秒間"},
		{unit{duration, minute, 0}, "minutes m min mins minute 分 分間"},
		{unit{duration, hour, 0}, "hours h hr hrs hour business_hours 時間"},
		{unit{duration, day, 0}, "days day night nights business_day business_days working_day working_days calendar_days more_days 日 日間 営業日 泊"},
		{unit{duration, week, 0}, "weeks wk wks week 週 週間"},
		{unit{duration, month, 0}, "months month か月 ヶ月 カ月 ケ月 ヵ月 箇月"},
		{unit{duration, year, 0}, "years yr yrs year 年 年間 歳"},
		{unit{distance, 0.001, 0}, "mm millimeters millimetres ミリ"},
		{unit{distance, 0.01, 0}, "cm centimeters centimetres センチ"},
		{unit{distance, 1, 0}, "m meter meters metre metres メートル"},
		{unit{distance, 1000, 0}, "km kilometer kilometers kilometre kilometres キロ キロメートル"},
		{unit{distance, 0.0254, 0}, "inches inch インチ"},
		{unit{distance, 0.3048, 0}, "ft foot feet フィート"},
		{unit{distance, 1609.344, 0}, "mi mile miles マイル"},
		{unit{weight, 0.001, 0}, "mg milligrams ミリ ミリグラム"},
		{unit{weight, 1, 0}, "g gram grams グラム"},
		{unit{weight, 1000, 0}, "kg kgs kilo kilos kilogram kilograms キロ キログラム"},
		{unit{weight, 1e6, 0}, "tonne tonnes トン"},
		{unit{weight, 28.349523125, 0}, "oz ounce ounces オンス"},
		{unit{weight, 453.59237, 0}, "lb lbs pound pounds ポンド"},
		{unit{volume, 0.001, 0}, "ml milliliters millilitres ミリ ミリリットル"},
		{unit{volume, 1, 0}, "l liter liters litre litres リットル"},
		{unit{volume, 0.0295735, 0}, "oz fl_oz ounce ounces"},
		{unit{volume, 3.785411784, 0}, "gal gallon gallons"},
		{unit{temperature, 1, 0}, "°c ℃ celsius degrees_celsius degrees_c ° degrees"},
		{unit{temperature, 5.0 / 9, -32}, "°f ℉ fahrenheit degrees_fahrenheit degrees_f ° degrees"},
		{unit{storage, 1, 0}, "bytes byte バイト"},
		{unit{storage, 1e3, 0}, "kb kilobytes"}, {unit{storage, 1 << 10, 0}, "kb kib kilobytes"},
		{unit{storage, 1e6, 0}, "mb megabytes"}, {unit{storage, 1 << 20, 0}, "mb mib megabytes"},
		{unit{storage, 1e9, 0}, "gb gigabytes"}, {unit{storage, 1 << 30, 0}, "gb gib gigabytes"},
		{unit{storage, 1e12, 0}, "tb terabytes"}, {unit{storage, 1 << 40, 0}, "tb tib terabytes"},
		{unit{speed, 1, 0}, "km/h kmh kph km_per_hour kilometers_per_hour kilometres_per_hour キロ"},
		{unit{speed, 3.6, 0}, "m/s mps meters_per_second metres_per_second メートル"},
		{unit{speed, 1.609344, 0}, "mph miles_per_hour"},
		{unit{speed, 1.852, 0}, "knots"},
	}
})

var unitTable = sync.OnceValue(func() lexicon[[]unit] {
	table := lexicon[[]unit]{}
	for _, u := range units() {
		for name := range strings.FieldsSeq(u.names) {
			name = strings.ReplaceAll(name, "_", " ")
			table[name] = slices.Clip(append(table[name], u.unit))
		}
	}
	return table
})
