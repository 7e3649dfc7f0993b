package level

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// decodeJSON names the line of a mistake.
func decodeJSON(text []byte, into any) error {
	text, values := scanJSON(text)
	if values > maxElements { // two bytes of JSON can ask for hundreds in memory
		return fmt.Errorf("it has more than %d JSON values; split the level", maxElements)
	}
	err := json.Unmarshal(text, into)
	line := func(offset int64) int { return 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d is not valid JSON: %w", line(syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := strings.ToLower(wrong.Field[strings.LastIndex(wrong.Field, ".")+1:])
		return fmt.Errorf("line %d: the field %.40q cannot be a JSON %.40s", line(wrong.Offset), field, wrong.Value)
	}
	return err
}

// scanJSON counts a text's values by its commas, but for a Tiled layer's "data", which has a limit of its own.
// It also writes whole numbers such as 4.0 and 1e3 as integers: glTF allows those, and encoding/json does not.
func scanJSON(text []byte) (plain []byte, values int) {
	var key []byte // the latest string
	inTiles, copied := false, 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			end := i + 1
			for end < len(text) && text[end] != '"' {
				if text[end] == '\\' {
					end++
				}
				end++
			}
			key, i = text[i+1:min(end, len(text))], end
		case c == '[':
			inTiles, key = string(key) == "data", nil
		case c == ']' || c == '{':
			inTiles = false
		case c == ',' && !inTiles:
			values++
		case '0' <= c && c <= '9':
			end := len(text) - len(bytes.TrimLeft(text[i:], "0123456789.eE+-"))
			if whole, ok := asInteger(text[i:end]); ok {
				plain = strconv.AppendInt(append(plain, text[copied:i]...), whole, 10)
				copied = end
			}
			i = end - 1
		}
	}
	if copied == 0 {
		return text, values
	}
	return append(plain, text[copied:]...), values
}

// asInteger fails for a number that is written as one already.
func asInteger(number []byte) (int64, bool) {
	if !bytes.ContainsAny(number, ".eE") {
		return 0, false
	}
	x, err := strconv.ParseFloat(string(number), 64)
	if err != nil || x != math.Floor(x) || x > math.MaxUint32 {
		return 0, false
	}
	return int64(x), true
}

// at returns the item that a file refers to by number.
func at[T any](items []T, what string, i int) (*T, error) {
	if i < 0 || i >= len(items) {
		return nil, fmt.Errorf("there is no %s %d: the file has %d", what, i, len(items))
	}
	return &items[i], nil
}

// jsonText gives a JSON string without its quotes, and any other value as it is written.
func jsonText(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) == nil {
		return text
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, value) // it was parsed as a part of its file
	return compact.String()
}
