package replay

import (
	"encoding/json"
	"math"
	"testing"
)

func TestAnInfinityIsPrintedAsText(t *testing.T) {
	text, err := json.Marshal(finite(map[string]any{"List": []any{math.Inf(-1), 1.5}}))
	if string(text) != `{"List":["-Inf",1.5]}` {
		t.Errorf("got %s and %v", text, err)
	}
}
