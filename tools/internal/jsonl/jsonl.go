// Package jsonl reads manifests that hold one JSON object on each line.
package jsonl

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
)

// Read returns the valid rows of a file. Its error names every bad row, so that one run shows them all.
func Read[Row any](file string, validate func(Row) error) ([]Row, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var rows []Row
	var errs []error
	for i, line := range bytes.Split(data, []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var row Row
		err := json.Unmarshal(line, &row)
		if err == nil {
			err = validate(row)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s:%d: %w", file, i+1, err))
		} else {
			rows = append(rows, row)
		}
	}
	return rows, errors.Join(errs...)
}
