package font

import (
	"encoding/binary"
	"slices"
)

// Face returns the first font of [CJK] as a TrueType file of its own. The collection's tables do
// not start at multiples of four bytes, and x/image/font/sfnt refuses such a file.
func Face() []byte {
	const firstFont, headerSize, recordSize = 12, 12, 16
	collection := file()
	if string(collection[:4]) != "ttcf" { // a handout has cut it down to one font
		return collection
	}
	header := collection[binary.BigEndian.Uint32(collection[firstFont:]):]
	tables := int(binary.BigEndian.Uint16(header[4:]))
	face := slices.Grow(slices.Clone(header[:headerSize+recordSize*tables]), len(collection))
	for i := range tables {
		record := face[headerSize+recordSize*i:]
		offset, length := binary.BigEndian.Uint32(record[8:]), binary.BigEndian.Uint32(record[12:])
		binary.BigEndian.PutUint32(record[8:], uint32(len(face)))
		face = append(face, collection[offset:offset+length]...)
		face = append(face, make([]byte, -length&3)...)
	}
	return face
}
