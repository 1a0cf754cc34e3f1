// Package remote has calls whose signatures do not show that they leave the process.
package remote

func Quota(string) (int, error) { return 0, nil }

//reconcilelint:external
func store(string, int) error { return nil }

func Reserve(name string, size int) error { return store(name, size) }

//reconcilelint:besteffort
func Tidy(name string) error { return store(name, 0) }

func Confirm(name string) error { return store(name, 1) }
