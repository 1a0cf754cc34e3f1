package flow

import "github.com/reconcilelint/reconcilelint/internal/framework"

// convertFetched makes a blank typed object stand for the unstructured one that a Get has fetched. It reports false for any other conversion.
func (a *activation) convertFetched(conversion *Effect) bool {
	typed := conversion.Argument(conversion.Arg).Only()
	if typed == nil || typed.API == nil || typed.API.IsStored() || typed.API.List {
		return false
	}
	var source *Object
	for _, origin := range a.OriginsWithin(conversion.Argument(conversion.Arg - 1)) {
		holder := origin.Holder()
		if holder == nil || source != nil && holder.Original() != source {
			return false
		}
		source = holder.Original()
	}
	if source == nil || source.API.Read == nil || source.API.Read.Op != framework.Get {
		return false
	}
	read := source.API.Read
	if source.API.Own && !framework.IsKnown(a.Primary) {
		a.Primary = typed.API.Kind
	}
	a.frame.noteSet(typed)
	typed.open, typed.API.Read = true, read
	typed.API.Own = a.namesOwn(a.keyOf(read), typed.API.Kind, false)
	read.Own = read.Own || typed.API.Own
	return true
}
