package level

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"net/url"
	"strings"
)

type gltfBuffer struct {
	URI  string
	data []byte
}

type gltfView struct {
	Buffer                             int
	ByteOffset, ByteLength, ByteStride uint32
}

// gltfSource says where numbers lie, and of what type they are.
type gltfSource struct {
	BufferView    *int
	ByteOffset    uint32
	ComponentType int
	Normalized    bool
}

type gltfAccessor struct {
	gltfSource
	Type   string
	Count  uint32
	Sparse *struct {
		Count           uint32
		Indices, Values gltfSource
	}
}

// gltfComponent is a type of number. A normalized integer is divided by its greatest value.
type gltfComponent struct {
	size     int64
	greatest float64
	read     func([]byte) float64
}

var gltfComponents = map[int]gltfComponent{
	5120: {1, math.MaxInt8, func(b []byte) float64 { return float64(int8(b[0])) }},
	5121: {1, math.MaxUint8, func(b []byte) float64 { return float64(b[0]) }},
	5122: {2, math.MaxInt16, func(b []byte) float64 { return float64(int16(binary.LittleEndian.Uint16(b))) }},
	5123: {2, math.MaxUint16, func(b []byte) float64 { return float64(binary.LittleEndian.Uint16(b)) }},
	5125: {4, math.MaxUint32, func(b []byte) float64 { return float64(binary.LittleEndian.Uint32(b)) }},
	5126: {4, 0, func(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }},
}

var gltfTypes = map[int]string{1: "SCALAR", 3: "VEC3", 4: "VEC4"}

// accessor returns the numbers of an accessor whose elements must have width numbers each.
func (r *gltfReader) accessor(index, width int) ([]float64, error) {
	a, err := at(r.Accessors, "accessor", index)
	if err != nil {
		return nil, err
	}
	if a.Type != gltfTypes[width] {
		return nil, fmt.Errorf("accessor %d has the type %.20q where %s is needed", index, a.Type, gltfTypes[width])
	}
	if numbers, ok := r.numbers[index]; ok {
		return numbers, nil
	}
	numbers, err := r.decode(a.gltfSource, a.Count, width)
	if err == nil && a.Sparse != nil {
		err = r.applySparse(a, numbers, width)
	}
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", index, err)
	}
	r.numbers[index] = numbers
	return numbers, nil
}

func (r *gltfReader) applySparse(a *gltfAccessor, numbers []float64, width int) error {
	source := a.Sparse.Values
	source.ComponentType, source.Normalized = a.ComponentType, a.Normalized
	indices, indexErr := r.decode(a.Sparse.Indices, a.Sparse.Count, 1)
	values, valueErr := r.decode(source, a.Sparse.Count, width)
	if err := cmp.Or(indexErr, valueErr); err != nil {
		return fmt.Errorf("its sparse part: %w", err)
	}
	for i, index := range indices {
		if !isIndex(index, int(a.Count)) {
			return fmt.Errorf("its sparse part changes element %v, and it has %d", index, a.Count)
		}
		copy(numbers[int(index)*width:], values[i*width:][:width])
	}
	return nil
}

func isIndex(x float64, count int) bool { return x >= 0 && x < float64(count) && x == math.Floor(x) }

// spend counts numbers against the limit before they are worked on. Accessors can share their bytes, or have none.
func (r *gltfReader) spend(numbers int64) error {
	if numbers > int64(maxDecoded-r.decoded) {
		return fmt.Errorf("the meshes have more than %d numbers; export a simpler mesh for collision", maxDecoded)
	}
	r.decoded += int(numbers)
	return nil
}

// decode reads count elements. Without a buffer view, they are zeros.
func (r *gltfReader) decode(source gltfSource, count uint32, width int) ([]float64, error) {
	component, ok := gltfComponents[source.ComponentType]
	if !ok {
		return nil, fmt.Errorf("%d is not a componentType of glTF", source.ComponentType)
	}
	if err := r.spend(int64(count) * int64(width)); err != nil {
		return nil, err
	}
	if source.BufferView == nil || count == 0 {
		return make([]float64, int(count)*width), nil
	}
	data, stride, err := r.view(*source.BufferView)
	if err != nil {
		return nil, err
	}
	size := component.size * int64(width)
	stride = cmp.Or(stride, size)
	if stride < size {
		return nil, fmt.Errorf("its elements have %d bytes, and buffer view %d has a stride of %d", size, *source.BufferView, stride)
	}
	if end := int64(source.ByteOffset) + int64(count-1)*stride + size; end > int64(len(data)) {
		return nil, fmt.Errorf("it needs %d bytes of buffer view %d, which has %d", end, *source.BufferView, len(data))
	}
	numbers := make([]float64, 0, int(count)*width)
	for i := range int64(count) {
		element := data[int64(source.ByteOffset)+i*stride:]
		for j := range int64(width) {
			x := component.read(element[j*component.size:])
			if source.Normalized && component.greatest != 0 {
				x = max(x/component.greatest, -1)
			}
			numbers = append(numbers, x)
		}
	}
	return numbers, nil
}

func (r *gltfReader) view(index int) (data []byte, stride int64, err error) {
	view, err := at(r.BufferViews, "buffer view", index)
	if err != nil {
		return nil, 0, err
	}
	buffer, err := at(r.Buffers, "buffer", view.Buffer)
	if err != nil {
		return nil, 0, err
	}
	if buffer.data == nil {
		buffer.data, err = r.loadBuffer(view.Buffer, buffer.URI)
		if err != nil {
			return nil, 0, fmt.Errorf("buffer %d (%.80q): %w", view.Buffer, buffer.URI, err)
		}
	}
	end := int64(view.ByteOffset) + int64(view.ByteLength)
	if end > int64(len(buffer.data)) {
		return nil, 0, fmt.Errorf("buffer %d is cut short: buffer view %d needs %d bytes, and it has %d", view.Buffer, index, end, len(buffer.data))
	}
	return buffer.data[view.ByteOffset:end], int64(view.ByteStride), nil
}

func (r *gltfReader) loadBuffer(index int, uri string) ([]byte, error) {
	switch {
	case uri == "" && index == 0 && r.binary != nil:
		return r.binary, nil
	case uri == "":
		return nil, errors.New("it has no uri, and is not the binary chunk of a GLB")
	case strings.HasPrefix(uri, "data:"):
		_, encoded, ok := strings.Cut(uri, ";base64,")
		if !ok {
			return nil, errors.New("a data URI must be in base64")
		}
		return base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	}
	// Some exporters do not escape a name, so one that cannot be unescaped stands for itself.
	if unescaped, err := url.PathUnescape(uri); err == nil {
		uri = unescaped
	}
	name, err := reference(".", uri)
	if err != nil {
		return nil, err
	}
	return r.dir.follow(name)
}
