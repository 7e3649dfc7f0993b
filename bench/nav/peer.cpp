//go:build recast

#include "peer.h"

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

struct Peer {
	dtNavMesh mesh;
	dtNavMeshQuery query;
	int polygons;
};

namespace {

constexpr float cellHeight = 0.05f;
constexpr int maxVisited = 4096;

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

}  // namespace

// The steps and their settings are those that Recast's documentation gives for a mesh of one tile, with watershed regions.
Peer* peer_build(const float* vertices, int vertex_count, const int* triangles, int triangle_count, PeerAgent agent) {
	rcContext context(false);
	const int height = std::ceil(agent.height / cellHeight), climb = std::lround(agent.step / cellHeight);
	const int radius = std::ceil(agent.radius / agent.cell);
	float lo[3], hi[3];
	int width, depth;
	rcCalcBounds(vertices, vertex_count, lo, hi);
	rcCalcGridSize(lo, hi, agent.cell, &width, &depth);
	if (double(width) * depth > 1 << 24) return nullptr;

	Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
	std::vector<unsigned char> areas(triangle_count);
	rcMarkWalkableTriangles(&context, agent.slope_degrees, vertices, vertex_count, triangles, triangle_count, areas.data());
	if (!rcCreateHeightfield(&context, *field, width, depth, lo, hi, agent.cell, cellHeight) ||
	    !rcRasterizeTriangles(&context, vertices, vertex_count, triangles, areas.data(), triangle_count, *field, climb)) {
		return nullptr;
	}
	rcFilterLowHangingWalkableObstacles(&context, climb, *field);
	rcFilterLedgeSpans(&context, height, climb, *field);
	rcFilterWalkableLowHeightSpans(&context, height, *field);

	Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
	Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
	Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
	Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
	const bool built = rcBuildCompactHeightfield(&context, height, climb, *field, *open) &&
	                   rcErodeWalkableArea(&context, radius, *open) && rcBuildDistanceField(&context, *open) &&
	                   rcBuildRegions(&context, *open, 0, 9, 400) &&
	                   rcBuildContours(&context, *open, 1.3f, 12 / agent.cell, *contours) &&
	                   rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons) &&
	                   rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * agent.cell, 0.2f, *detail);
	if (!built) return nullptr;
	std::fill_n(polygons->flags, polygons->npolys, 1);

	dtNavMeshCreateParams params{};
	params.verts = polygons->verts;
	params.vertCount = polygons->nverts;
	params.polys = polygons->polys;
	params.polyAreas = polygons->areas;
	params.polyFlags = polygons->flags;
	params.polyCount = polygons->npolys;
	params.nvp = polygons->nvp;
	params.detailMeshes = detail->meshes;
	params.detailVerts = detail->verts;
	params.detailVertsCount = detail->nverts;
	params.detailTris = detail->tris;
	params.detailTriCount = detail->ntris;
	params.walkableHeight = agent.height;
	params.walkableRadius = agent.radius;
	params.walkableClimb = agent.step;
	params.cs = agent.cell;
	params.ch = cellHeight;
	params.buildBvTree = true;
	dtVcopy(params.bmin, polygons->bmin);
	dtVcopy(params.bmax, polygons->bmax);

	auto peer = std::make_unique<Peer>();
	peer->polygons = polygons->npolys;
	unsigned char* data;
	int size;
	if (!dtCreateNavMeshData(&params, &data, &size) || dtStatusFailed(peer->mesh.init(data, size, DT_TILE_FREE_DATA)) ||
	    dtStatusFailed(peer->query.init(&peer->mesh, maxVisited))) {
		return nullptr;
	}
	return peer.release();
}

int peer_polygons(const Peer* peer) { return peer->polygons; }

void peer_free(Peer* peer) { delete peer; }

static float pathLength(const dtNavMeshQuery& query, const float* from, const float* to) {
	static dtPolyRef corridor[maxVisited];
	static float corners[3 * maxVisited];
	const dtQueryFilter filter;
	const float reach[3] = {1, 1, 1};
	dtPolyRef first = 0, last = 0;
	float start[3], end[3];
	int polygons = 0, count = 0;
	query.findNearestPoly(from, reach, &filter, &first, start);
	query.findNearestPoly(to, reach, &filter, &last, end);
	if (!first || !last) return -1;
	query.findPath(first, last, start, end, &filter, corridor, &polygons, maxVisited);
	if (polygons == 0 || corridor[polygons - 1] != last) return -1;
	query.findStraightPath(start, end, corridor, polygons, corners, nullptr, nullptr, &count, maxVisited);
	float length = 0;
	for (int i = 1; i < count; i++) length += dtVdist2D(&corners[3 * i - 3], &corners[3 * i]);
	return length;
}

void peer_paths(Peer* peer, const float* ends, int count, float* lengths) {
	for (int i = 0; i < count; i++) lengths[i] = pathLength(peer->query, &ends[6 * i], &ends[6 * i + 3]);
}
