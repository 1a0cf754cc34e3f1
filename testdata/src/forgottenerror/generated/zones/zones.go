// Code generated for a fixture. DO NOT EDIT.

// Package zones has the shape of a client that is made from an OpenAPI description.
package zones

import (
	"context"
	"net/http"
)

type Zone struct{ Name string }

type Service struct{}

type ApiCreateZoneRequest struct{ zone Zone }

func (*Service) CreateZone(context.Context) ApiCreateZoneRequest { return ApiCreateZoneRequest{} }

func (r ApiCreateZoneRequest) Zone(zone Zone) ApiCreateZoneRequest { return ApiCreateZoneRequest{zone} }

func (r ApiCreateZoneRequest) Execute() (*Zone, *http.Response, error) { return &r.zone, nil, nil }

type ApiZonesRetrieveRequest struct{}

func (*Service) ZonesRetrieve(context.Context, string) ApiZonesRetrieveRequest {
	return ApiZonesRetrieveRequest{}
}

func (ApiZonesRetrieveRequest) Execute() (*Zone, *http.Response, error) { return new(Zone), nil, nil }
