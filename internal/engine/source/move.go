package source

import "reflect"

var positionType = reflect.TypeFor[Position]()

// Move replaces each position in the exported fields of some plain data, in which no two pointers are the same.
func Move[Data any](data *Data, move func(Position) Position) { moveIn(reflect.ValueOf(data), move) }

func moveIn(value reflect.Value, move func(Position) Position) {
	switch kind := value.Kind(); {
	case !value.IsValid() || !value.CanInterface():
	case value.Type() == positionType:
		at := value.Addr().Interface().(*Position)
		if moved := move(*at); moved != *at {
			*at = moved
		}
	case kind == reflect.Pointer || kind == reflect.Interface:
		moveIn(value.Elem(), move)
	case kind == reflect.Struct:
		for i := range value.NumField() {
			moveIn(value.Field(i), move)
		}
	case kind == reflect.Slice:
		for i := range value.Len() {
			moveIn(value.Index(i), move)
		}
	}
}
