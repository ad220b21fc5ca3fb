package keep

import (
	"encoding/binary"
	"io"
	"reflect"
	"unsafe"
)

// Values are written as they lie in memory, private fields and all. So no field can be left out of
// a hash, every bit of a result comes back, and reading is as quick as a copy, where JSON
// can take longer than the training. Only the same source on the same machine reads them again.

// encode writes what pointer points at. It fails on a function or a map, which have no fixed bytes.
func encode(w io.Writer, pointer any) bool { return write(w, reflect.ValueOf(pointer).Elem()) }

// none is the length of a nil slice, pointer or interface.
const none = -1

func write(w io.Writer, v reflect.Value) bool {
	length := func(n int) { _, _ = w.Write(binary.AppendVarint(nil, int64(n))) }
	switch kind := v.Kind(); {
	case isNumber(kind):
		_, _ = w.Write(memory(v.Addr().UnsafePointer(), v.Type(), 1))
	case kind == reflect.String:
		length(v.Len())
		_, _ = io.WriteString(w, v.String())
	case kind == reflect.Struct || kind == reflect.Array:
		return eachPart(v, func(part reflect.Value) bool { return write(w, part) })
	case v.IsNil():
		length(none)
	case kind == reflect.Slice:
		length(v.Len())
		if !isNumber(v.Type().Elem().Kind()) {
			return eachPart(v, func(part reflect.Value) bool { return write(w, part) })
		}
		_, _ = w.Write(memory(v.UnsafePointer(), v.Type().Elem(), v.Len()))
	case kind == reflect.Pointer:
		length(1)
		return write(w, v.Elem())
	case kind == reflect.Interface:
		value := reflect.New(v.Elem().Type()).Elem()
		value.Set(v.Elem())
		return write(w, reflect.ValueOf(value.Type().String())) && write(w, value)
	default:
		return false
	}
	return true
}

// decode reads what encode wrote. It fails on an interface that is not nil, since a name does not give a type.
func decode(content []byte, pointer any) bool {
	r := reader(content)
	return r.read(reflect.ValueOf(pointer).Elem())
}

type reader []byte

func (r *reader) fill(to []byte) { *r = (*r)[copy(to, *r):] }

func (r *reader) read(v reflect.Value) bool {
	kind := v.Kind()
	if isNumber(kind) {
		r.fill(memory(v.Addr().UnsafePointer(), v.Type(), 1))
		return true
	}
	if kind == reflect.Struct || kind == reflect.Array {
		return eachPart(v, r.read)
	}
	length, size := binary.Varint(*r)
	*r = (*r)[size:]
	switch n := int(length); {
	case n == none:
	case kind == reflect.String:
		text := make([]byte, n)
		r.fill(text)
		v.SetString(string(text))
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		if !isNumber(v.Type().Elem().Kind()) {
			return eachPart(v, r.read)
		}
		r.fill(memory(v.UnsafePointer(), v.Type().Elem(), n))
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return r.read(v.Elem())
	default:
		return false
	}
	return true
}

func isNumber(kind reflect.Kind) bool { return reflect.Bool <= kind && kind <= reflect.Complex128 }

func memory(start unsafe.Pointer, t reflect.Type, count int) []byte {
	return unsafe.Slice((*byte)(start), count*int(t.Size()))
}

// eachPart visits the items of a slice or an array, or the fields of a struct, for as long as visit succeeds.
func eachPart(v reflect.Value, visit func(reflect.Value) bool) bool {
	count, part := v.Len, v.Index
	if v.Kind() == reflect.Struct {
		count, part = v.NumField, v.Field
	}
	for i := range count() {
		p := part(i)
		if !visit(reflect.NewAt(p.Type(), p.Addr().UnsafePointer()).Elem()) { // which opens a private field
			return false
		}
	}
	return true
}
