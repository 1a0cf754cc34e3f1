// Package zones is the client of a name server.
package zones

import (
	"context"
	"errors"
	"fmt"
	"net/http"
)

var errAbsent = errors.New("absent")

type revokedError struct{ path string }

func (e *revokedError) Error() string { return e.path + " is revoked" }

type Client struct{ URL string }

func (c *Client) DropZone(ctx context.Context, name string) error {
	if err := c.drop(ctx, "/zones/"+name); !errors.Is(err, errAbsent) {
		return err
	}
	return nil
}

func (c *Client) DropKey(ctx context.Context, name string) error {
	err := c.drop(ctx, "/keys/"+name)
	if revoked := new(revokedError); errors.As(err, &revoked) {
		return nil
	}
	return err
}

func (c *Client) DropRecord(ctx context.Context, name string) error {
	return c.drop(ctx, "/records/"+name)
}

func (c *Client) drop(ctx context.Context, path string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodDelete, c.URL+path, nil)
	if err != nil {
		return err
	}
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	switch reply.StatusCode {
	case http.StatusOK:
		return nil
	case http.StatusNotFound:
		return fmt.Errorf("%s: %w", path, errAbsent)
	case http.StatusGone:
		return &revokedError{path}
	}
	return errors.New(reply.Status)
}
