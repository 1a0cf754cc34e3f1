// Package controllers keeps a list of the functions that set its controllers up.
package controllers

import ctrl "sigs.k8s.io/controller-runtime"

var setups []func(ctrl.Manager) error

func AddAll(mgr ctrl.Manager) error {
	for _, setup := range setups {
		if err := setup(mgr); err != nil {
			return err
		}
	}
	return nil
}
