package load

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
)

// Overlay has, by absolute name, content that takes the place of what is on the disk.
type Overlay map[string][]byte

// ReadFile is os.ReadFile under the overlay.
func (o Overlay) ReadFile(name string) ([]byte, error) {
	if content, ok := o[name]; ok {
		return content, nil
	}
	return os.ReadFile(name)
}

// writeTo puts the overlay in a scratch folder, and returns the flag that tells the go command of it.
func (o Overlay) writeTo(dir string) (flag string, err error) {
	index := struct{ Replace map[string]string }{map[string]string{}}
	for name, content := range o {
		index.Replace[name] = filepath.Join(dir, strconv.Itoa(len(index.Replace))+".go")
		if err := os.WriteFile(index.Replace[name], content, 0o600); err != nil {
			return "", err
		}
	}
	encoded, err := json.Marshal(index)
	if err != nil {
		return "", err
	}
	name := filepath.Join(dir, "overlay.json")
	return "-overlay=" + name, os.WriteFile(name, encoded, 0o600)
}
