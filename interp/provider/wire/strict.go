package wire

import (
	"strings"

	"scn/interp/provider"
	"scn/lang/schema/strict"
	"scn/stdlib/jsonv"
)

// ToolSchema returns the schema to send for a tool, and whether to call it strict.
func (d *Draft) ToolSchema(tool provider.Tool, dialect strict.Dialect) (jsonv.Value, bool) {
	if !tool.Strict {
		return tool.Schema, false
	}
	return d.strictForm("tool "+tool.Name, tool.Schema, dialect)
}

// AnswerForm returns the schema to send for the answer, and whether it is in the strict form.
func (d *Draft) AnswerForm(dialect strict.Dialect) (jsonv.Value, bool) {
	return d.strictForm("the answer", d.AnswerSchema, dialect)
}

func (d *Draft) strictForm(subject string, schema jsonv.Value, dialect strict.Dialect) (jsonv.Value, bool) {
	form, described, err := dialect.Form(schema)
	mode := dialect.String() + "'s strict mode"
	if err != nil {
		d.Report(subject + " is not constrained: " + mode + " cannot express " + err.Error())
		return schema, false
	}
	if len(described) > 0 {
		d.Report(mode + " lacks " + strings.Join(described, ", ") + ", which " + subject + " states in its descriptions instead; scn still checks the full schema")
	}
	return form, true
}

// RootCombinator returns the keyword by which a schema's root joins other schemas, or "".
func RootCombinator(schema jsonv.Value) string {
	for _, keyword := range []string{"anyOf", "oneOf", "allOf"} {
		if schema.Has(keyword) {
			return keyword
		}
	}
	return ""
}
