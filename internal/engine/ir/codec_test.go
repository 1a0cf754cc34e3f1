package ir

import (
	"bytes"
	"reflect"
	"strconv"
	"testing"
)

// fill gives every exported field a value of its own, so that one which the layout forgets shows.
func fill(v reflect.Value, count *int, depth int) {
	*count++
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString("s" + strconv.Itoa(*count%40))
	case reflect.Int, reflect.Int8, reflect.Int32:
		v.SetInt(int64(*count%100 + 1))
	case reflect.Uint8, reflect.Uint16:
		v.SetUint(uint64(*count%100 + 1))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), count, depth)
	case reflect.Slice:
		for i := 0; i < 2 && depth > 0; i++ {
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
			fill(v.Index(i), count, depth-1)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() {
				fill(v.Field(i), count, depth)
			}
		}
	default:
		panic("the test cannot fill a " + v.Type().String())
	}
}

func fullUnit(t testing.TB) (*Unit, []byte) {
	unit := new(Unit)
	fill(reflect.ValueOf(unit).Elem(), new(int), 4)
	data, err := unit.GobEncode()
	if err != nil {
		t.Fatal(err)
	}
	return unit, data
}

func TestEveryFieldSurvivesEncoding(t *testing.T) {
	unit, data := fullUnit(t)
	decoded := new(Unit)
	if err := decoded.GobDecode(data); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(unit, decoded) {
		t.Error("the decoded unit differs: layout.go lacks a field")
	}
	if again, _ := decoded.GobEncode(); !bytes.Equal(data, again) {
		t.Error("equal units have different encodings")
	}
}

func TestATruncatedUnitIsRefused(t *testing.T) {
	_, data := fullUnit(t)
	for size := 0; size < len(data); size += 37 {
		if new(Unit).GobDecode(data[:size]) == nil {
			t.Fatalf("the first %d of %d bytes were accepted", size, len(data))
		}
	}
}

func FuzzDecode(f *testing.F) {
	_, data := fullUnit(f)
	f.Add(data)
	f.Add([]byte{0, 0, 0, 0, 0, 0})
	f.Fuzz(func(t *testing.T, data []byte) {
		unit := new(Unit)
		if unit.GobDecode(data) != nil {
			return
		}
		encoded, _ := unit.GobEncode()
		if err := new(Unit).GobDecode(encoded); err != nil {
			t.Errorf("an accepted unit does not survive: %v", err)
		}
	})
}
