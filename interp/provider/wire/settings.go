package wire

import (
	"scn/stdlib/jsonv"
)

// Settings builds an object of the settings that are set.
type Settings []jsonv.Member

// Set adds a setting, unless value is null or an empty object.
func (s *Settings) Set(key string, value jsonv.Value) {
	if !value.IsNull() && (value.Kind() != jsonv.KindObject || value.Len() > 0) {
		*s = append(*s, jsonv.Pair(key, value))
	}
}

// Sampling adds the temperature and the token limit, under the protocol's name for it.
func (s *Settings) Sampling(d *Draft, tokenLimit string) {
	if d.Temperature != nil {
		s.Set("temperature", jsonv.Float(*d.Temperature))
	}
	if d.MaxTokens > 0 {
		s.Set(tokenLimit, jsonv.Int(d.MaxTokens))
	}
}

// Value returns the settings as an object.
func (s *Settings) Value() jsonv.Value { return jsonv.Object(*s...) }

// Unset returns params without a setting. A null stays, since it keeps the field out of the request.
func Unset(params jsonv.Value, key string) jsonv.Value {
	if params.Get(key).IsNull() {
		return params
	}
	return params.Without(key)
}
