package lobbyrpc

import (
	"fmt"
	"io"
	"net/url"
	"strconv"
	"strings"

	"github.com/tickhall/tickhall/internal/net/transport"
)

// A gRPC-Web body is frames, each after a byte of flags. The last holds the trailers.
const trailerFlag = 0x80

func readWebFrames(body io.Reader, receive func([]byte) error) error {
	for {
		var flags [1]byte
		if _, err := io.ReadFull(body, flags[:]); err != nil {
			return fmt.Errorf("the response was cut short: %w", err)
		}
		frame, err := transport.ReadFrame(body, maxResponseBytes)
		if err != nil {
			return err
		}
		if flags[0]&trailerFlag != 0 {
			return readTrailers(string(frame))
		}
		if err := receive(frame); err != nil {
			return err
		}
	}
}

func readTrailers(text string) error {
	var code, message string
	for line := range strings.Lines(text) {
		if name, value, _ := strings.Cut(line, ":"); strings.EqualFold(name, "grpc-status") {
			code = strings.TrimSpace(value)
		} else if strings.EqualFold(name, "grpc-message") {
			message = strings.TrimSpace(value)
		}
	}
	return webStatus(code, message)
}

func webStatus(code, message string) error {
	number, err := strconv.ParseUint(code, 10, 32)
	if err != nil {
		return fmt.Errorf("the response has the status %.20q, and so is not gRPC-Web", code)
	} else if number == 0 {
		return nil
	}
	if plain, err := url.PathUnescape(message); err == nil {
		message = plain
	}
	return refusal(uint32(number), message)
}
