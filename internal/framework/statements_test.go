package framework

import "testing"

func TestStatementTraits(t *testing.T) {
	for text, want := range map[string]Trait{
		"select count(*) from t":               0,
		"SHOW GRANTS FOR ?":                    0,
		"SELECT pg_terminate_backend(pid)":     Mutates,
		"SELECT a INTO b FROM c":               Mutates,
		"SELECT 1; DROP TABLE t":               Mutates,
		" ? ":                                  Mutates,
		"DROP USER ?":                          Mutates,
		"drop user if\n exists ?;":             Mutates | Repeatable,
		"INSERT INTO t ON CONFLICT DO NOTHING": Mutates | Repeatable,
		"INSERT INTO t":                        Mutates,
		"DELETE FROM t":                        Mutates | Repeatable,
	} {
		if got := StatementTraits(text); got != want {
			t.Errorf("%q: got %b, want %b", text, got, want)
		}
	}
}
