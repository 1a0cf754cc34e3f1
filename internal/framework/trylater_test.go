package framework

import "testing"

func TestSignOfStatus(t *testing.T) {
	for _, test := range []struct{ name, typeName, operator, constant, want string }{
		{"Code", grpcCode, "==", "14", "the code Unavailable"},
		{"Code", grpcCode, "==", "8", "the code ResourceExhausted"},
		{"Code", grpcCode, "==", "5", ""},
		{"Code", grpcCode, "!=", "14", ""},
		{"StatusCode", "int", "==", "429", "the status 429"},
		{"Replicas", "int", "==", "429", ""},
	} {
		if got := SignOfStatus(test.name, test.typeName, test.operator, test.constant); got != test.want {
			t.Errorf("%s %s %s is %q, want %q", test.name, test.operator, test.constant, got, test.want)
		}
	}
}

func TestSuggestsRetry(t *testing.T) {
	for name, want := range map[string]bool{
		"IsRetryable": true, "IsTimeout": true, "IsRecoverable": true, "IsRateLimited": true,
		"IsNonRetryable": false, "IsUnrecoverable": false, "IsNotFound": false,
	} {
		if got := SuggestsRetry(name); got != want {
			t.Errorf("SuggestsRetry(%q) = %t, want %t", name, got, want)
		}
	}
}
