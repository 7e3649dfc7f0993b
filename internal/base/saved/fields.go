package saved

import (
	"bytes"
	"encoding/json"
	"strings"
)

// KeepUnknownFields returns after, with the fields of stored that this build's type lacks. Two versions of a game run
// side by side in a rollout, and the older would otherwise drop what the newer has saved. before is stored as this
// build encodes it. The elements of an array have no identity, so fields inside them cannot be kept.
func KeepUnknownFields(stored, before, after []byte) ([]byte, error) {
	if len(stored) == 0 || bytes.Equal(stored, before) {
		return after, nil
	}
	var values [3]any
	for i, encoded := range [][]byte{stored, before, after} {
		decoder := json.NewDecoder(bytes.NewReader(encoded))
		decoder.UseNumber() // a float64 would round a large integer
		if err := decoder.Decode(&values[i]); err != nil {
			return nil, err
		}
	}
	copyUnknownFields(values[0], values[1], values[2])
	return json.Marshal(values[2])
}

func copyUnknownFields(stored, before, after any) {
	storedFields, _ := stored.(map[string]any)
	known, _ := before.(map[string]any)
	written, _ := after.(map[string]any)
	if written == nil {
		return
	}
	for name, value := range storedFields {
		knownName, isKnown := findField(known, name)
		_, isWritten := findField(written, name)
		switch {
		case isKnown:
			copyUnknownFields(value, known[knownName], written[knownName])
		case !isWritten:
			written[name] = value
		}
	}
}

// findField matches a name as encoding/json does: exactly, or else in any case.
func findField(fields map[string]any, name string) (string, bool) {
	if _, exact := fields[name]; exact {
		return name, true
	}
	for other := range fields {
		if strings.EqualFold(other, name) {
			return other, true
		}
	}
	return "", false
}
