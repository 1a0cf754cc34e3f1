package framework

import (
	"go/token"
	"go/types"
	"testing"
)

func namedStruct(path, name string) types.Type {
	return types.NewNamed(types.NewTypeName(token.NoPos, types.NewPackage(path, "p"), name, nil), types.NewStruct(nil, nil), nil)
}

func variablesOf(all ...types.Type) *types.Tuple {
	var variables []*types.Var
	for _, t := range all {
		variables = append(variables, types.NewParam(token.NoPos, nil, "", t))
	}
	return types.NewTuple(variables...)
}

func TestGeneratedRequestIsKnownByItsOperation(t *testing.T) {
	const library = "example.com/library"
	results := variablesOf(types.NewPointer(namedStruct("net/http", "Response")), types.Universe.Lookup("error").Type())
	for builder, want := range map[string]struct {
		operation string
		mutates   bool
	}{
		"ApiGetZoneRequest":            {"GetZone", false},
		"ZonesAPIListZonesRequest":     {"ListZones", false},
		"ZoneApiApiDeleteZoneRequest":  {"DeleteZone", true},
		"ApiZonesRetrieveRequest":      {"ZonesRetrieve", false},
		"ApiZonesDestroyRequest":       {"ZonesDestroy", true},
		"ApiCreateAccessListRequest":   {"CreateAccessList", true},
		"ApiGetPendingUpdateRequest":   {"GetPendingUpdate", false},
		"ApiRebootInstanceNowRequest":  {"RebootInstanceNow", true},
		"ApiRotateApiKeyByNameRequest": {"RotateApiKeyByName", true},
	} {
		receiver := namedStruct(library, builder)
		signature := types.NewSignatureType(variablesOf(receiver).At(0), nil, nil, nil, results, false)
		callee := Callee{Func: types.NewFunc(token.NoPos, types.NewPackage(library, "library"), "Execute", signature), Receiver: receiver, FirstParty: true}
		if operation, got := OperationOf(callee), Classify(callee); operation != want.operation || got.Op != External || got.Has(Mutates) != want.mutates {
			t.Errorf("%s sends %q and means %+v, want %+v", builder, operation, got, want)
		}
	}
}

func TestUnknownLibraryWrapsAnErrorByName(t *testing.T) {
	failure := types.Universe.Lookup("error").Type()
	signature := types.NewSignatureType(nil, nil, nil, variablesOf(namedStruct("context", "Context"), failure), variablesOf(failure), false)
	for name, wraps := range map[string]bool{"Wrap": true, "Annotatef": true, "WrapWithCode": true, "Ignore": false} {
		got := Classify(Callee{Func: types.NewFunc(token.NoPos, types.NewPackage("example.com/library", "library"), name, signature)})
		if (got.Op == WrapError && got.Arg == 1) != wraps {
			t.Errorf("%s means %+v; want it to wrap its second argument: %t", name, got, wraps)
		}
	}
}
