// Command command is not told again what its import was told.
package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/selectormismatch/selectors/requirement"
)

func main() { _ = requirement.Run(ctrl.GetConfigOrDie()) }
