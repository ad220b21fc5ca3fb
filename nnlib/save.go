package nnlib

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"

	"github.com/nnlab-go/nnlab/internal/atomicfile"
)

const (
	formatName    = "nnlib model"
	formatVersion = 1
)

// stored is a model that Save and Load know.
type stored interface {
	Model
	core() *base
	// state returns a pointer to all that the model keeps beside its base.
	state() any
	// restore sets what follows from a loaded state, and reports whether that fits the base, so that recall is safe.
	restore() (fits bool)
}

// envelope is the outside of a model file.
type envelope struct {
	Format  string
	Version int
	Kind    string
	// SHA256 covers Kind and Model without its white space.
	SHA256 string
	Model  json.RawMessage
}

type savedModel struct {
	Summary Summary
	Inputs  int
	Columns []string
	Scaler  *Scaler
	State   any
	Weights [][]float64
	History []float64
}

// Save writes a model to a JSON file. If it fails, or the program is killed, an earlier file of that name stays whole.
func Save(path string, m Model) error {
	data, err := encode(m)
	if err == nil {
		err = atomicfile.Write(path, data)
	}
	if err != nil {
		return fmt.Errorf("cannot save %s: %w", path, err)
	}
	return nil
}

// Load reads a model that Save wrote, bit for bit:
//
//	m, err := nnlib.Load[nnlib.LVQModel]("iris.json")
func Load[M any, P interface {
	*M
	stored
}](path string) (*M, error) {
	m := P(new(M))
	data, err := readModelFile(path)
	if err == nil {
		err = decode(data, m)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot load %s: %w", path, err)
	}
	return m, nil
}

func readModelFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.Size() > mostFileSize {
		return nil, fmt.Errorf("it has %d bytes, past the limit of %d for a model", info.Size(), mostFileSize)
	}
	return io.ReadAll(io.LimitReader(f, mostFileSize))
}

func encode(m Model) ([]byte, error) {
	b, err := coreOf(m)
	if err != nil {
		return nil, err
	}
	if b.weights.N == 0 {
		return nil, errNoUnits
	}
	s := m.(stored)
	body, err := json.Marshal(savedModel{b.summary, b.inputs, b.columns, b.scaler, s.state(), split(b.weights), b.history})
	if err != nil {
		return nil, err
	}
	data, err := json.MarshalIndent(envelope{formatName, formatVersion, kindOf(s), checksum(kindOf(s), body), body}, "", " ")
	return append(data, '\n'), err
}

func decode(data []byte, m stored) error {
	var e envelope
	// Windows editors put a byte order mark in front.
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &e); err != nil {
		return fmt.Errorf("it is cut short, damaged or not a model file: %w", err)
	}
	var body bytes.Buffer
	switch {
	case e.Format != formatName || e.Version < 1:
		return errors.New("it is not a model file written by nnlib.Save")
	case e.Version > formatVersion:
		return fmt.Errorf("it has format version %d, newer than the version %d that this nnlib reads: update nnlab", e.Version, formatVersion)
	case json.Compact(&body, e.Model) != nil || checksum(e.Kind, body.Bytes()) != e.SHA256:
		return errors.New("it was altered or damaged after it was saved: its checksum does not match")
	case e.Kind != kindOf(m):
		return fmt.Errorf("it holds a %s, not a %s: use nnlib.Load[nnlib.%[1]s]", e.Kind, kindOf(m))
	}
	saved := savedModel{State: m.state()}
	if err := json.Unmarshal(body.Bytes(), &saved); err != nil {
		return fmt.Errorf("it is damaged: %w", err)
	}
	weights, err := gather("the weights", saved.Weights)
	if err := cmp.Or(err, checkSize(weights.N, weights.Cols), checkWeights("the file", weights), saved.Scaler.check(saved.Inputs)); err != nil {
		return fmt.Errorf("it is damaged: %w", err)
	}
	*m.core() = base{weights, saved.Inputs, saved.Columns, saved.Scaler, saved.Summary, saved.History}
	if saved.Inputs < 1 || len(saved.Columns) != 0 && len(saved.Columns) != saved.Inputs || !m.restore() {
		return errors.New("it is damaged: its parts do not fit together")
	}
	return nil
}

// kindOf is the name of the model's type, which is thus part of the file format.
func kindOf(m stored) string { return reflect.Indirect(reflect.ValueOf(m)).Type().Name() }

func checksum(kind string, body []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(append([]byte(kind), body...)))
}
