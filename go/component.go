package podfate

import (
	"bytes"
	"encoding/binary"
	"errors"
)

var componentHeader = []byte("\x00asm\x0d\x00\x01\x00")

const coreModuleSection = 1

// coreModule finds the module that holds the rules. The small ones beside it only wire up a destructor.
func coreModule(component []byte) ([]byte, error) {
	rest, isComponent := bytes.CutPrefix(component, componentHeader)
	if !isComponent {
		return nil, errors.New("podfate: this is not a WebAssembly component")
	}
	var largest []byte
	for len(rest) > 0 {
		id := rest[0]
		size, width := binary.Uvarint(rest[1:])
		if width <= 0 || size > uint64(len(rest)-1-width) {
			return nil, errors.New("podfate: the component is cut short")
		}
		body := rest[1+width:][:size]
		if id == coreModuleSection && len(body) > len(largest) {
			largest = body
		}
		rest = rest[1+width+len(body):]
	}
	if largest == nil {
		return nil, errors.New("podfate: the component holds no module")
	}
	return largest, nil
}
