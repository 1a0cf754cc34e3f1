// Package broker is the client of a service broker, the controllers' system outside the cluster.
package broker

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
)

var errNotFound = errors.New("not found")

// Client talks to the broker at URL.
type Client struct {
	URL string
}

// Instance is what the broker knows of one instance.
type Instance struct {
	Ready bool `json:"ready"`
}

// Instance fetches the state of an instance.
func (c *Client) Instance(ctx context.Context, name string) (Instance, error) {
	var instance Instance
	body, err := c.send(ctx, http.MethodGet, name)
	if err != nil {
		return instance, err
	}
	err = json.Unmarshal(body, &instance)
	return instance, err
}

// Deprovision destroys an instance. One that is gone already is no failure.
func (c *Client) Deprovision(ctx context.Context, name string) error {
	_, err := c.send(ctx, http.MethodDelete, name)
	if errors.Is(err, errNotFound) {
		return nil
	}
	return err
}

func (c *Client) send(ctx context.Context, method, name string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.URL+"/instances/"+name, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotFound {
		return nil, fmt.Errorf("%s instance %s: %w", method, name, errNotFound)
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s instance %s: %s", method, name, response.Status)
	}
	return io.ReadAll(response.Body)
}
