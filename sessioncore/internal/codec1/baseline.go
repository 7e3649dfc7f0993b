package codec1

import "github.com/tickhall/tickhall/sessioncore/internal/pack"

// BaselineFormat wraps a Baseline message for the reliable stream.
var BaselineFormat = pack.Format{Name: "baseline", Magic: "THBL", Version: 1, MaxBytes: 32 << 20}
