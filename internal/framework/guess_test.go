package framework

import (
	"go/token"
	"go/types"
	"testing"
)

func TestLibraryMethodsAreGuessedByWhatTheyTake(t *testing.T) {
	named := func(path, name string) types.Type {
		return types.NewNamed(types.NewTypeName(token.NoPos, types.NewPackage(path, "p"), name, nil), types.NewStruct(nil, nil), nil)
	}
	variable := func(t types.Type) *types.Var { return types.NewParam(token.NoPos, nil, "", t) }
	const library = "example.com/library"
	receiver := named(library, "Helper")
	for want, argument := range map[Op]types.Type{KubeHelper: named(clientPath, "Object"), External: types.Typ[types.String]} {
		signature := types.NewSignatureType(variable(receiver), nil, nil,
			types.NewTuple(variable(named("context", "Context")), variable(argument)), types.NewTuple(variable(types.Universe.Lookup("error").Type())), false)
		patch := types.NewFunc(token.NoPos, types.NewPackage(library, "library"), "Patch", signature)
		if got := Classify(Callee{Func: patch, Receiver: receiver}); got.Op != want || !got.Has(Mutates) {
			t.Errorf("Patch of a %s means %+v, want a mutation with op %d", argument, got, want)
		}
	}
}

func TestLibraryHelperThatIsNamedForItsSourceOnlyReads(t *testing.T) {
	variable := func(path, name string) *types.Var {
		return types.NewParam(token.NoPos, nil, "", types.NewNamed(types.NewTypeName(token.NoPos, types.NewPackage(path, "p"), name, nil), types.NewStruct(nil, nil), nil))
	}
	signature := types.NewSignatureType(nil, nil, nil, types.NewTuple(variable("context", "Context"), variable(clientPath, "Client")),
		types.NewTuple(types.NewParam(token.NoPos, nil, "", types.Universe.Lookup("error").Type())), false)
	for name, mutates := range map[string]bool{"FromConfigMap": false, "From": false, "Freeze": true} {
		got := Classify(Callee{Func: types.NewFunc(token.NoPos, types.NewPackage("example.com/library", "library"), name, signature)})
		if got.Op != KubeHelper || got.Has(Mutates) != mutates {
			t.Errorf("%s means %+v, want a helper for which Mutates is %t", name, got, mutates)
		}
	}
}

func TestLibraryTypeIsRemoteByTheConnectionThatItHolds(t *testing.T) {
	library := types.NewPackage("example.com/library", "library")
	named := func(pkg *types.Package, name string, field types.Type) types.Type {
		fields := []*types.Var{types.NewField(token.NoPos, pkg, "field", field, false)}
		return types.NewPointer(types.NewNamed(types.NewTypeName(token.NoPos, pkg, name, nil), types.NewStruct(fields, nil), nil))
	}
	text := types.Typ[types.String]
	client := named(library, "Client", named(types.NewPackage("net/http", "http"), "Client", text))
	service, table := named(library, "ZoneService", client), named(library, "Table", text)
	for _, test := range []struct {
		receiver types.Type
		method   string
		want     Meaning
	}{
		{client, "GetZone", reads},
		{service, "Delete", mutates},
		{service, "ParseZone", does(Fill)},
		{client, "SetBaseURL", does(Fill)},
		{table, "GetZone", does(Pure)},
	} {
		failure := types.NewParam(token.NoPos, nil, "", types.Universe.Lookup("error").Type())
		signature := types.NewSignatureType(types.NewParam(token.NoPos, nil, "", test.receiver), nil, nil, nil, types.NewTuple(failure), false)
		test.want.Traits |= Guessed
		if got := Classify(Callee{Func: types.NewFunc(token.NoPos, library, test.method, signature), Receiver: test.receiver}); got != test.want {
			t.Errorf("%s of a %s means %+v, want %+v", test.method, test.receiver, got, test.want)
		}
	}
}

func TestGeneratedClientIsRemoteByItsRequest(t *testing.T) {
	library := types.NewPackage("example.com/library", "library")
	named := func(pkg *types.Package, name string, underlying types.Type) types.Type {
		return types.NewNamed(types.NewTypeName(token.NoPos, pkg, name, nil), underlying, nil)
	}
	record := func(fields ...*types.Var) types.Type {
		return types.NewPointer(named(library, "Params", types.NewStruct(fields, nil)))
	}
	sender := types.NewField(token.NoPos, library, "Sender", types.NewPointer(named(types.NewPackage("net/http", "http"), "Client", types.NewStruct(nil, nil))), false)
	context := types.NewField(token.NoPos, library, "Context", named(types.NewPackage("context", "context"), "Context", types.NewInterfaceType(nil, nil)), false)
	service, client := named(library, "Service", types.NewInterfaceType(nil, nil)), named(library, "Zones", types.NewStruct(nil, nil))
	for _, test := range []struct {
		receiver, request types.Type
		method            string
		want              Meaning
	}{
		{service, record(context, sender), "DeleteZone", mutates},
		{client, record(context, sender), "GetZone", reads},
		{client, record(sender), "GetZone", does(Pure)},
		{service, record(context, sender), "ValidateZone", does(Pure)},
	} {
		request, failure := types.NewParam(token.NoPos, nil, "", test.request), types.NewParam(token.NoPos, nil, "", types.Universe.Lookup("error").Type())
		signature := types.NewSignatureType(types.NewParam(token.NoPos, nil, "", test.receiver), nil, nil, types.NewTuple(request), types.NewTuple(failure), false)
		test.want.Traits |= Guessed
		if got := Classify(Callee{Func: types.NewFunc(token.NoPos, library, test.method, signature), Receiver: test.receiver}); got != test.want {
			t.Errorf("%s of a %s means %+v, want %+v", test.method, test.receiver, got, test.want)
		}
	}
}

func TestLibraryHelperMayBeHandedItsClientInAStruct(t *testing.T) {
	library := types.NewPackage("example.com/library", "library")
	named := func(pkg *types.Package, name string, fields ...*types.Var) types.Type {
		return types.NewNamed(types.NewTypeName(token.NoPos, pkg, name, nil), types.NewStruct(fields, nil), nil)
	}
	variable := func(t types.Type) *types.Var { return types.NewParam(token.NoPos, nil, "", t) }
	client := types.NewField(token.NoPos, library, "client", named(types.NewPackage(clientPath, "client"), "Client"), false)
	scope, options := types.NewPointer(named(library, "Scope", client)), named(library, "Options")
	for _, test := range []struct {
		name     string
		argument types.Type
		isHelper bool
	}{
		{"EnsureSecrets", scope, true},
		{"EnsureSecrets", options, false},
		{"RenderSecrets", scope, false},
	} {
		params := types.NewTuple(variable(named(types.NewPackage("context", "context"), "Context")), variable(test.argument))
		signature := types.NewSignatureType(nil, nil, nil, params, types.NewTuple(variable(types.Universe.Lookup("error").Type())), false)
		if got := Classify(Callee{Func: types.NewFunc(token.NoPos, library, test.name, signature)}); (got.Op == KubeHelper) != test.isHelper {
			t.Errorf("%s of a %s means %+v; want a helper: %t", test.name, test.argument, got, test.isHelper)
		}
	}
}
