package framework

import (
	"slices"
	"strings"
)

// StatementTraits says what an SQL statement does, given the parts of its text that are spelled out, from its start on.
func StatementTraits(text string) Trait {
	terms := strings.Fields(strings.ToUpper(text))
	hasClause := func(clause string) bool { return strings.Contains(strings.Join(terms, " "), clause) }
	isUpsert := hasClause("ON CONFLICT") || hasClause("ON DUPLICATE KEY") || hasClause("INSERT IGNORE")
	switch {
	case len(terms) == 0 || strings.Contains(strings.TrimRight(text, "; \t\n"), ";"):
		return Mutates
	case terms[0] == "SHOW", terms[0] == "SELECT" && len(terms) > 1 && !callsFunction(terms[1]) && !slices.Contains(terms, "INTO"):
		return 0
	case hasClause("IF EXISTS") || hasClause("IF NOT EXISTS") || hasClause("OR REPLACE") || isUpsert || hasClause("DELETE FROM") && terms[0] == "DELETE":
		return Mutates | Repeatable
	}
	return Mutates
}

// callsFunction recognises a column that may be a procedure in disguise.
func callsFunction(column string) bool {
	name, _, isCall := strings.Cut(column, "(")
	return isCall && name != "COUNT" && name != "EXISTS"
}

// TakesEffectAtOnce reports whether the next read is known to see the change that a call makes.
func (m Meaning) TakesEffectAtOnce() bool { return m.Role == Statement }
