// Recast and Detour, behind the few calls that the benchmark makes.
#ifdef __cplusplus
extern "C" {
#endif

typedef struct Peer Peer;
typedef struct { float radius, height, step, slope_degrees, cell; } PeerAgent;

// peer_build returns NULL if Recast cannot build the level as one tile.
Peer* peer_build(const float* vertices, int vertex_count, const int* triangles, int triangle_count, PeerAgent agent);
int peer_polygons(const Peer* peer);
// peer_paths finds a path for each six numbers, and gives its length, or -1 if it is not complete.
void peer_paths(Peer* peer, const float* ends, int count, float* lengths);
void peer_free(Peer* peer);

#ifdef __cplusplus
}
#endif
