package framework

// MarksController reports whether code that uses this name of a package must belong to a controller:
// it builds one, takes keys from a queue, or says how a pass ends. It is for files that have no types.
func MarksController(path, name string) bool {
	path = unversioned(path)
	if path == workqueue || path+"."+name == ResultType || path+"."+name == runtimeRoot+".Result" {
		return true
	}
	for _, lib := range libraries {
		switch meaning := lib.calls[path+"."+name]; meaning.Role {
		case NewBuilder, NewController, InjectedController, TopologyController:
			return true
		}
	}
	return false
}
