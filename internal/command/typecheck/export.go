package typecheck

import (
	"bytes"
	"fmt"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/gcexportdata"
)

// Export encodes the types of a package, with those that they mention in others.
func Export(fset *token.FileSet, pkg *types.Package) (data []byte, err error) {
	// The encoder panics on some declarations that failed to check.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("encoding the types of %s: %v", pkg.Path(), cause)
		}
	}()
	var encoded bytes.Buffer
	err = gcexportdata.Write(&encoded, fset, pkg)
	return encoded.Bytes(), err
}

// Import decodes what Export wrote. It reuses the packages in known, and adds to them and to
// known what they lack, so nothing may read those meanwhile.
func Import(fset *token.FileSet, known map[string]*types.Package, path string, data []byte) (*types.Package, error) {
	return gcexportdata.Read(bytes.NewReader(data), fset, known, path)
}
