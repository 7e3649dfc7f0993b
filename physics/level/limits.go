package level

// These bound the time and the memory that any file can take. docs/limits.md lists them.
const (
	maxBytes      = 256 << 20 // of all of a level's files
	maxFiles      = 1024
	maxLinks      = 8       // symbolic links on the way to one file
	maxElements   = 1 << 20 // JSON values or XML tags in one file
	maxDepth      = 256     // of nodes, or of groups of layers
	maxTriangles  = 1 << 21
	maxVertices   = 1 << 22
	maxMarkers    = 1 << 16
	maxMarkerText = 16 << 20 // bytes of all markers' names and properties
	maxCoordinate = 100_000  // metres from the origin
	maxCorners    = 4096     // of one polygon
	maxEarTests   = 1 << 27  // comparisons of corners, to cut all concave polygons into triangles
	maxDecoded    = 1 << 25  // numbers taken from glTF accessors
	maxTiles      = 1 << 24  // cells of all tile layers
	maxPlaced     = 1 << 23  // objects, corners and properties, each time that a tile or a template places them
)
