package framework

import (
	"cmp"
	"go/types"
	"path"
	"strings"
)

// ConfigurationMetaField is the pointer in which an apply configuration embeds its metadata.
const ConfigurationMetaField = "ObjectMetaApplyConfiguration"

// IsConfiguration reports whether t is the apply configuration of a whole object.
func IsConfiguration(t types.Type) bool {
	if !strings.HasSuffix(TypeName(t), "ApplyConfiguration") {
		return false
	}
	return hasMethods(t, "WithKind", "WithLabels", "WithName") && !types.IsInterface(t)
}

// configurationFunction recognises the generated constructor, which has the name of the kind and takes
// the object's name and perhaps its namespace.
func configurationFunction(callee Callee) (Meaning, bool) {
	made := result(callee.Func, 0)
	if !IsConfiguration(made) || TypeName(made) != callee.Pkg().Path()+"."+callee.Name()+"ApplyConfiguration" {
		return Meaning{}, false
	}
	kind := cmp.Or(extractedKind(callee), importedKind(callee))
	return Meaning{Op: Configure, Kind: kind}, kind != ""
}

// extractedKind reads the Go type off the constructor's twin that starts from a stored object.
func extractedKind(constructor Callee) Kind {
	extract, _ := constructor.Pkg().Scope().Lookup("Extract" + constructor.Name()).(*types.Func)
	if extract == nil || extract.Signature().Params().Len() == 0 {
		return ""
	}
	kind, _ := KindOf(extract.Signature().Params().At(0).Type())
	return kind
}

// importedKind is for a constructor with no such twin. It returns the one custom kind of that name and version which the caller imports.
func importedKind(constructor Callee) (found Kind) {
	if constructor.Caller == nil {
		return ""
	}
	for _, imported := range constructor.Caller.Imports() {
		declared, _ := imported.Scope().Lookup(constructor.Name()).(*types.TypeName)
		if declared == nil || path.Base(imported.Path()) != path.Base(constructor.Pkg().Path()) {
			continue
		}
		switch kind, _ := KindOf(declared.Type()); {
		case kind == "" || IsBuiltIn(kind):
		case found != "":
			return ""
		default:
			found = kind
		}
	}
	return found
}

// configurationMethod recognises WithLabels, WithSpec and their like.
func configurationMethod(callee Callee) (Meaning, bool) {
	field, isSetter := strings.CutPrefix(callee.Name(), "With")
	isChained := isSetter && callee.Signature().Params().Len() == 1 && types.Identical(result(callee.Func, 0), callee.Receiver)
	return Meaning{Op: ConfigureField, Detail: field, Traits: Guessed}, isChained && IsConfiguration(callee.Receiver)
}
