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
