package nnlib_test

import (
	"bytes"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

func write(t testing.TB, path string, content []byte) {
	t.Helper()
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
}

func saved(t testing.TB, m nnlib.Model) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "model.json")
	if err := nnlib.Save(path, m); err != nil {
		t.Fatal(err)
	}
	return must(os.ReadFile(path))
}

// kinds is subjects with the one kind of model that no recipe returns.
func kinds() []subject {
	labelled := of("som-labelled", nnlib.SOM{Rows: 2, Cols: 3}, nnlib.Load[nnlib.SOMModel], "reals")
	fit := labelled.fit
	labelled.fit = func(ctx context.Context, r any, ds *nnlib.Dataset) (nnlib.Model, error) {
		return must(fit(ctx, r, ds)).(*nnlib.SOMModel).Label(ds)
	}
	labelled.load = func(path string) (nnlib.Model, error) { return nnlib.Load[nnlib.LabeledSOMModel](path) }
	return append(subjects(), labelled)
}

func TestLoadGivesBackTheSameModel(t *testing.T) {
	for _, s := range kinds() {
		m, path := s.model(must(s.data().MinMax())), filepath.Join(t.TempDir(), "模型 1.json")
		write(t, path, saved(t, m))
		same(t, s.name, must(s.load(path)), m)

		// An editor may add a byte order mark, and change the line ends and the indent.
		write(t, path, []byte("\ufeff"+strings.ReplaceAll(string(saved(t, m)), "\n", "\r\n\t")))
		same(t, s.name, must(s.load(path)), m)
	}
}

// answersOf writes down what a model says about data.
func answersOf(m nnlib.Model, ds *nnlib.Dataset) string {
	answers := []any{flatten(m.Weights()), flatten(must(nnlib.Inputs(m, ds)).X)[:2]}
	if c, ok := m.(nnlib.Clusterer); ok {
		answers = append(answers, must(c.Assign(ds)))
	}
	if c, ok := asClassifier(m); ok {
		answers = append(answers, must(c.Classify(ds)))
	}
	return fmt.Sprintln(answers...)
}

// TestKeptFilesStillOpen guards the promise that a saved model opens in every
// later version. The files in testdata/models are never rewritten.
func TestKeptFilesStillOpen(t *testing.T) {
	for _, s := range kinds() {
		path := "testdata/models/v1/" + s.name
		if _, err := os.Stat(path + ".json"); *update && os.IsNotExist(err) {
			m := s.model(must(s.data().MinMax()))
			write(t, path+".json", saved(t, m))
			write(t, path+".txt", []byte(answersOf(m, s.data())))
		}
		m := must(s.load(path + ".json"))
		same(t, s.name+": its answers", answersOf(m, s.data()), string(must(os.ReadFile(path+".txt"))))
		var file struct {
			Model struct{ Summary nnlib.Summary }
		}
		same(t, s.name+": reading it", json.Unmarshal(must(os.ReadFile(path+".json")), &file), nil)
		if written := file.Model.Summary; written.StopCode == nnlib.UnderWay { // it has sentences in place of codes
			written.StopCode = m.Summary().StopCode
			same(t, s.name+": its summary", m.Summary(), written)
			same(t, s.name+": its code", written.StopCode == nnlib.StopAtLimit, !written.Converged)
			same(t, s.name+": finished", strings.Contains(written.String(), ", finished"),
				strings.HasSuffix(written.Stop, "schedule"))
		}
		var before, after struct{ Model any }
		if err := errors.Join(json.Unmarshal(must(os.ReadFile(path+".json")), &before),
			json.Unmarshal(saved(t, m), &after)); err != nil {
			t.Fatal(err)
		}
		same(t, s.name+": all of it survives loading", holds(after.Model, before.Model), true)
	}
}

// holds reports whether a JSON value has all that an older one had. It may have new fields.
func holds(newer, older any) bool {
	fields, ok := older.(map[string]any)
	if !ok {
		return reflect.DeepEqual(newer, older)
	}
	newFields, _ := newer.(map[string]any)
	for name, value := range fields {
		if !holds(newFields[name], value) {
			return false
		}
	}
	return true
}

func TestDamagedFilesAreRefused(t *testing.T) {
	good, path := saved(t, must(nnlib.KMeans{K: 3}.Fit(ctx, data.Iris()))), filepath.Join(t.TempDir(), "m.json")
	replace := func(old, changed string) []byte { return bytes.Replace(good, []byte(old), []byte(changed), 1) }
	for message, content := range map[string][]byte{
		"cut short":        good[:len(good)/2],
		"not a model file": []byte(`{"cells": []}`),
		"altered":          replace("3.428", "3.429"),
		"checksum":         replace("KMeansModel", "LVQModel"),
		"newer":            replace(`"Version": 1`, `"Version": 2`),
		"damaged":          nil,
	} {
		write(t, path, content)
		refused(t, errorOf(nnlib.Load[nnlib.KMeansModel](path)), message, path)
	}
	write(t, path, good)
	refused(t, errorOf(nnlib.Load[nnlib.LVQModel](path)), "holds a KMeansModel, not a LVQModel")
	refused(t, errorOf(nnlib.Load[nnlib.LVQModel](path+".missing")), "no such file")
	if err := os.Truncate(path, 3<<30); err != nil {
		t.Fatal(err)
	}
	refused(t, errorOf(nnlib.Load[nnlib.KMeansModel](path)), "limit")
}

type wrapper struct {
	*nnlib.KMeansModel
	Extra int
}

type valueWrapper struct{ nnlib.KMeansModel }

func TestATypeThatEmbedsAModelIsRefused(t *testing.T) {
	m, path := must(nnlib.KMeans{K: 3}.Fit(ctx, data.Iris())), filepath.Join(t.TempDir(), "m.json")
	for _, mine := range []nnlib.Model{wrapper{m, 1}, &wrapper{m, 1}, &wrapper{}, &valueWrapper{*m}} {
		refused(t, nnlib.Save(path, mine), "not one of nnlib's")
	}
	write(t, path, saved(t, m))
	refused(t, errorOf(nnlib.Load[wrapper](path)), "not one of nnlib's")
	refused(t, errorOf(nnlib.Load[valueWrapper](path)), "not one of nnlib's")
	refused(t, json.Unmarshal(saved(t, m), &wrapper{}), "named field")
}

// roundTrips returns what comes back from JSON and from gob.
func roundTrips(t *testing.T, v any) []any {
	t.Helper()
	fromJSON, fromGob := reflect.New(reflect.TypeOf(v)), reflect.New(reflect.TypeOf(v))
	var stream bytes.Buffer
	err := errors.Join(json.Unmarshal(must(json.Marshal(v)), fromJSON.Interface()),
		gob.NewEncoder(&stream).Encode(v), gob.NewDecoder(&stream).DecodeValue(fromGob))
	if err != nil {
		t.Fatal(err)
	}
	return []any{fromJSON.Elem().Interface(), fromGob.Elem().Interface()}
}

func TestModelsAndRunsPassThroughJSONAndGob(t *testing.T) {
	for _, s := range kinds() {
		m := s.model(must(s.data().MinMax()))
		same(t, s.name, roundTrips(t, m), []any{m, m})
		same(t, s.name+" as a value", must(json.Marshal(reflect.ValueOf(m).Elem().Interface())), must(json.Marshal(m)))
	}
	forEachSubject(t, func(t *testing.T, s subject) {
		run := must(s.trace(ctx, s.recipe, s.data(), nnlib.Watch{Steps: nnlib.First(45), Snapshots: nnlib.Spread(4)}))
		back := roundTrips(t, run.whole)
		if _, custom := s.recipe.(nnlib.Custom); !custom {
			same(t, "the run", back, []any{run.whole, run.whole})
			same(t, "the recipe", roundTrips(t, s.recipe), []any{s.recipe, s.recipe})
		} else {
			refused(t, errorOf(json.Marshal(s.recipe)), "func")
		}
		for _, again := range back {
			same(t, "the run's JSON", string(must(json.Marshal(again))), string(must(json.Marshal(run.whole))))
		}
	})
	ds := must(samples(5, 3, "targets").Standardize())
	same(t, "a dataset", roundTrips(t, ds), []any{ds, ds})
}

func TestTextThatCouldNotBeSavedIsRefusedEarly(t *testing.T) {
	refused(t, errorOf(nnlib.LVQ{K: 2}.Fit(ctx, labeled(dataset(column(0, 1)...), "a", "\xff"))), "UTF-8")
}

func FuzzLoad(f *testing.F) {
	all := kinds()
	models := each(all, func(s subject) nnlib.Model { return s.model(must(s.data().MinMax())) })
	for k, m := range models {
		var file struct{ Model json.RawMessage }
		if err := json.Unmarshal(saved(f, m), &file); err != nil {
			f.Fatal(err)
		}
		f.Add(uint8(k), must(json.Marshal(file.Model)))
	}
	f.Fuzz(func(t *testing.T, k uint8, body []byte) {
		kind := int(k) % len(models)
		file, err := nnlib.Seal(body, models[kind])
		if err != nil {
			file = body
		}
		m, err := nnlib.Decode(file, models[kind])
		if err != nil {
			return
		}
		// Whatever loads must be safe to use, and save again.
		accessors(m)
		_, _ = recallOn(m, all[kind].data())
		again := must(nnlib.Decode(must(nnlib.Encode(m)), m))
		if !slices.Equal(flatten(again.Weights()), flatten(m.Weights())) {
			t.Error("the weights changed")
		}
	})
}
