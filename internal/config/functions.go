package config

// FunctionNames checks hints that do not come from a configuration file.
func FunctionNames(items []string) ([]string, error) {
	var checked []string
	for _, item := range items {
		names, err := checkFunction(item)
		if err != nil {
			return nil, err
		}
		checked = append(checked, names...)
	}
	return checked, nil
}
