package tested

var cache = Names{"one": true}
