package level

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// gltfFile has the parts of glTF 2.0 that bear on collision.
type gltfFile struct {
	ExtensionsRequired []string
	Scene              int
	Scenes             []struct{ Nodes []int }
	Nodes              []gltfNode
	Meshes             []struct{ Primitives []gltfPrimitive }
	Accessors          []gltfAccessor
	BufferViews        []gltfView
	Buffers            []gltfBuffer
}

type gltfNode struct {
	Name                                 string
	Children                             []int
	Mesh, Skin                           *int
	Matrix, Translation, Rotation, Scale []float64
	Extras                               json.RawMessage
	Extensions                           struct {
		Instancing *struct{ Attributes map[string]int } `json:"EXT_mesh_gpu_instancing"`
	}
}

type gltfPrimitive struct {
	Attributes struct{ Position *int }
	Indices    *int
	Mode       *int
	Extensions struct {
		Draco *struct{} `json:"KHR_draco_mesh_compression"`
	}
}

// gltfReader loads buffers and decodes meshes only when the scene needs them, and once.
type gltfReader struct {
	*builder
	gltfFile
	dir     *folder
	binary  []byte // the second chunk of a GLB
	decoded int
	numbers map[int][]float64
	meshes  map[int]*gltfMesh
	visited map[int]bool
}

func readGLTF(b *builder, dir *folder, data []byte) error {
	r := gltfReader{builder: b, dir: dir, numbers: map[int][]float64{}, meshes: map[int]*gltfMesh{}, visited: map[int]bool{}}
	var err error
	if bytes.HasPrefix(data, []byte("glTF")) {
		data, r.binary, err = splitGLB(data)
	} else {
		data, err = asText(data)
	}
	if err != nil {
		return err
	}
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return errors.New("it is not glTF: it begins with neither a GLB header nor a JSON object")
	}
	// The version comes first, since the rest of glTF 1 has other types.
	var head struct {
		Asset struct{ Version, MinVersion string }
	}
	if err := decodeJSON(data, &head); err != nil {
		return err
	}
	if !strings.HasPrefix(head.Asset.Version, "2.") {
		return fmt.Errorf("its asset.version is %.20q; export it as glTF 2.0", head.Asset.Version)
	}
	if cmp.Or(head.Asset.MinVersion, "2.0") != "2.0" {
		return fmt.Errorf("its asset.minVersion is %.20q; export it as glTF 2.0", head.Asset.MinVersion)
	}
	if err := decodeJSON(data, &r.gltfFile); err != nil {
		return err
	}
	for _, name := range r.ExtensionsRequired {
		if err := checkExtension(name); err != nil {
			return err
		}
	}
	return r.addScene()
}

var errDraco = errors.New("it is compressed with Draco (KHR_draco_mesh_compression), which is not supported; export it without compression")

// checkExtension passes the extensions that are read here, and those that change only how a level looks.
func checkExtension(name string) error {
	_, subject, _ := strings.Cut(name, "_")
	switch subject {
	case "draco_mesh_compression":
		return errDraco
	case "meshopt_compression":
		return fmt.Errorf("it is compressed with meshopt (%.60s), which is not supported; export it without compression", name)
	case "mesh_quantization", "mesh_gpu_instancing", "node_visibility":
		return nil
	}
	for _, looks := range []string{"texture", "material", "light", "technique", "animation"} {
		if strings.HasPrefix(subject, looks) {
			return nil
		}
	}
	return fmt.Errorf("it requires the extension %.60q, which is not supported; export it without", name)
}

// splitGLB returns the JSON and the binary chunk. After a header of 12 bytes, each chunk has its length and its type.
func splitGLB(data []byte) (text, bin []byte, err error) {
	le := binary.LittleEndian
	if len(data) < 12 {
		return nil, nil, errors.New("it is cut short within its GLB header")
	}
	version, length := le.Uint32(data[4:]), int64(le.Uint32(data[8:]))
	if version != 2 {
		return nil, nil, fmt.Errorf("it is GLB version %d; export it as glTF 2.0", version)
	}
	if length > int64(len(data)) {
		return nil, nil, fmt.Errorf("it is cut short: its header says %d bytes, and it has %d", length, len(data))
	}
	for rest := data[min(12, length):length]; len(rest) >= 8; {
		size, kind := int64(le.Uint32(rest)), string(rest[4:8])
		rest = rest[8:]
		if size > int64(len(rest)) {
			return nil, nil, fmt.Errorf("it is cut short: a chunk says %d bytes, and %d are left", size, len(rest))
		}
		switch {
		case kind == "JSON" && text == nil:
			text = bytes.TrimRight(rest[:size], "\x00")
		case kind == "BIN\x00" && bin == nil:
			bin = rest[:size]
		}
		rest = rest[size:]
	}
	if text == nil {
		return nil, nil, errors.New("the GLB has no JSON chunk")
	}
	return text, bin, nil
}
