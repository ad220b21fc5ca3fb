package nnlib

import (
	"bytes"
	"encoding/json"
	"reflect"
)

// Encode is Save without the file.
var Encode = encode

// Decode is Load without the file, for a model of the same type as like.
func Decode(data []byte, like Model) (Model, error) {
	m := reflect.New(reflect.TypeOf(like).Elem()).Interface().(stored)
	return m, decode(data, m)
}

// Seal puts a valid envelope round any body, so that a fuzzer gets past the checksum.
func Seal(body []byte, like Model) ([]byte, error) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, body); err != nil {
		return nil, err
	}
	kind := kindOf(like.(stored))
	return json.Marshal(envelope{formatName, formatVersion, kind, checksum(kind, compact.Bytes()), compact.Bytes()})
}

// WithoutRule returns the model as a file would give it back.
func WithoutRule(m *CustomModel) *CustomModel {
	bare := *m
	bare.recipe.Rule = nil
	return &bare
}
