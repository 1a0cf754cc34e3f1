// Package cloud is the HTTP client of a system outside the cluster.
package cloud

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
)

// ErrGone says that a machine does not exist.
var ErrGone = errors.New("no such machine")

// StatusError is a reply that is no success.
type StatusError struct{ Code int }

func (e *StatusError) Error() string { return http.StatusText(e.Code) }

// Machine is what the cloud knows of one machine.
type Machine struct {
	ID, State string
	Size      int32
}

// Client calls the cloud.
type Client struct {
	HTTP *http.Client
	URL  string
}

// Describe reads a machine.
func (c *Client) Describe(ctx context.Context, id string) (*Machine, error) {
	return c.call(ctx, http.MethodGet, id)
}

// Launch makes a machine.
func (c *Client) Launch(ctx context.Context, id string) (*Machine, error) {
	return c.call(ctx, http.MethodPost, id)
}

// Resize changes a machine.
func (c *Client) Resize(ctx context.Context, id string, size int32) error {
	_, err := c.call(ctx, http.MethodPatch, fmt.Sprintf("%s?size=%d", id, size))
	return err
}

// Terminate starts to destroy a machine.
func (c *Client) Terminate(ctx context.Context, id string) (*Machine, error) {
	return c.call(ctx, http.MethodDelete, id)
}

func (c *Client) call(ctx context.Context, method, path string) (*Machine, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.URL+"/machines/"+path, nil)
	if err != nil {
		return nil, err
	}
	response, err := c.HTTP.Do(request)
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", method, path, err)
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotFound {
		return nil, ErrGone
	}
	if response.StatusCode != http.StatusOK {
		return nil, &StatusError{Code: response.StatusCode}
	}
	var machine Machine
	if err := json.NewDecoder(response.Body).Decode(&machine); err != nil {
		return nil, err
	}
	return &machine, nil
}
