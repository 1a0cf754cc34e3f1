package framework

import (
	"go/types"
	"strings"
)

// ConfigurationMetaField is the pointer in which an apply configuration embeds its metadata.
const ConfigurationMetaField = "ObjectMetaApplyConfiguration"

// isConfiguration reports whether t is the apply configuration of a whole object.
func isConfiguration(t types.Type) bool {
	if !strings.HasSuffix(TypeName(t), "ApplyConfiguration") {
		return false
	}
	return hasMethods(t, "WithKind", "WithLabels", "WithName") && !types.IsInterface(t)
}

// configurationFunction recognises the generated constructor, which has the name of the kind and takes
// the object's name and perhaps its namespace.
func configurationFunction(callee Callee) (Meaning, bool) {
	made := result(callee.Func, 0)
	if !isConfiguration(made) || TypeName(made) != callee.Pkg().Path()+"."+callee.Name()+"ApplyConfiguration" {
		return Meaning{}, false
	}
	// Only its twin that starts from a stored object mentions the kind's Go type.
	extract, _ := callee.Pkg().Scope().Lookup("Extract" + callee.Name()).(*types.Func)
	if extract == nil || extract.Signature().Params().Len() == 0 {
		return Meaning{}, false
	}
	kind, _ := KindOf(extract.Signature().Params().At(0).Type())
	return Meaning{Op: Configure, Kind: kind}, kind != ""
}

// configurationMethod recognises WithLabels, WithSpec and their like.
func configurationMethod(callee Callee) (Meaning, bool) {
	field, isSetter := strings.CutPrefix(callee.Name(), "With")
	isChained := isSetter && callee.Signature().Params().Len() == 1 && types.Identical(result(callee.Func, 0), callee.Receiver)
	return Meaning{Op: ConfigureField, Detail: field, Traits: Guessed}, isChained && isConfiguration(callee.Receiver)
}
